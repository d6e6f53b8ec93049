"""What a drug label is to Interplay, whether it comes as SPL or from openFDA."""

import re
from collections.abc import Iterable

from interplay.reading.common.draft import Draft
from interplay.reading.common.prose import squeeze
from interplay.records import Mention

INTERACTIONS = "drug interactions"
_APPLICATION = re.compile(r"(?:NDA|ANDA|BLA)[0-9]{6}")
_PRODUCT_CODE = re.compile(r"[0-9]{4,5}-[0-9]{3,4}")


def label_draft(product: str, ingredients: Iterable[str]) -> Draft:
    """Begins a label, with an implied mention for each active ingredient.

    The mention of a lone ingredient has the product's name as its text, which tells what the brand name stands for.
    """
    names = list(dict.fromkeys(squeeze(name).lower() for name in ingredients if name.strip()))
    draft = Draft(squeeze(product) or ", ".join(names))
    if len(names) > 1:
        draft.mentions += (Mention(name, None, None, "chemical", name=name) for name in names)
    elif draft.title:
        draft.mentions.append(Mention(draft.title, None, None, "chemical", name=names[0] if names else None))
    return draft


def add_paragraphs(draft: Draft, section: str, paragraphs: Iterable[str]) -> None:
    for paragraph in paragraphs:
        draft.add(section, paragraph, implies_subject=section == INTERACTIONS)


def label_ids(draft: Draft, set_id: str, applications: Iterable[str], product_codes: Iterable[str]) -> list[str]:
    """A repackager's label has its own set id, but its source's application number and product code.

    A kit carries the numbers of its parts, whose own labels are other sources, so each id names the ingredients too.
    """
    names = sorted({(mention.name or mention.text).lower().split()[0] for mention in draft.mentions})
    ingredients = "+".join(names)
    if not set_id:
        return []
    return [
        f"SPL:{set_id.lower()}",
        *sorted(f"FDA:{number}/{ingredients}" for number in applications if _APPLICATION.fullmatch(number)),
        *sorted(f"NDC:{code}/{ingredients}" for code in product_codes if _PRODUCT_CODE.fullmatch(code)),
    ]
