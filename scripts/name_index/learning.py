"""Names that the training corpora link, and what they usually mean by an ambiguous one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from interplay.corpora.corpus import share_of
from interplay.corpora.held_out import HeldOut, training_items
from interplay.linking import Linker
from interplay.linking.given import given_identifier
from interplay.linking.index import NameIndex, Rank, name_key, open_index
from interplay.linking.matching import Matcher
from interplay.linking.spelling import normalise, tokens
from interplay.records import MENTION_TYPES, Document, Mention, MentionType
from interplay.text.abbreviations import find_abbreviations
from name_index.draft import Draft
from name_index.mesh import is_abbreviation

#: Corpora whose mentions carry ids.
LINKED = ("gnormplus", "nlm-gene", "biored", "bc5cdr", "ncbi-disease")
#: Corpora that are read only for the abbreviations that their texts define.
UNLINKED = ("drugprot", "chemdner", "bc6pm", "jnlpba")
#: The share of each training split that `--development` keeps back. benchmarks/linking.py scores it.
DEVELOPMENT_SHARE = 0.25
#: A name is learned only if this share of the documents that use it agree.
_AGREEMENT = 0.75
_SHORT_AGREEMENT = 0.9


class Vote(NamedTuple):
    """What one document means by a name. None is something without an entry."""

    document: str
    name: str
    type: MentionType
    identifier: str | None
    #: False where the meaning may hold in that document alone.
    general: bool


def training_documents(root: Path, development: bool) -> list[Document]:
    held_out = HeldOut(root)
    documents = [item.document for name in LINKED + UNLINKED for item in training_items(name, root, held_out)]
    return [document for document in documents if not development or share_of(document.id) >= DEVELOPMENT_SHARE]


def add(draft: Draft, documents: list[Document], tables_only: Path) -> None:
    """`tables_only` holds the index as it stands without any corpus."""
    index = open_index(tables_only)
    labelled = [document for document in documents if any(mention.id for mention in document.mentions)]
    seen = {document.id for document in labelled}
    ballots: dict[tuple[str, MentionType], list[Vote]] = defaultdict(list)
    for vote in (
        *_labels(draft, labelled, Linker(index=tables_only), index),
        *_definitions([document for document in documents if document.id not in seen], Matcher(index)),
    ):
        ballots[name_key(vote.name, vote.type), vote.type].append(vote)
    for votes in ballots.values():
        _count(draft, votes)


def _labels(draft: Draft, documents: list[Document], linker: Linker, index: NameIndex) -> Iterator[Vote]:
    gold = [[given_identifier(m.id or "", m.type, index) for m in document.mentions] for document in documents]
    guesses = [mention for document in documents for mention in linker.link(_without_ids(document)).mentions]
    successors = _successors(draft, [identifier for ids in gold for identifier in ids], guesses)
    for document, ids in zip(documents, gold, strict=True):
        words_by_id = defaultdict(list)
        for mention, identifier in zip(document.mentions, ids, strict=True):
            words_by_id[identifier].append(set(tokens(mention.text)))
        for mention, written in zip(document.mentions, ids, strict=True):
            identifier = successors.get(written or "", written)
            if identifier and identifier.startswith("NCBIGene:") and "," not in identifier:
                continue  # another species' gene says nothing about the human name
            # "vasospasm" may be short for the "cerebral vasospasm" of a sentence before.
            shortened = any(set(tokens(mention.text)) < words for words in words_by_id[written])
            general = not shortened or not mention.text[1:].islower()
            yield Vote(
                document.id, mention.text, mention.type, identifier if identifier in draft.entries else None, general
            )


def _definitions(documents: list[Document], matcher: Matcher) -> Iterator[Vote]:
    for document in documents:
        for found in find_abbreviations(document.text):
            short, long = (document.text[start:end] for start, end in (found.short, found.long))
            matches = {kind: match for kind in MENTION_TYPES if (match := matcher.match(long, kind)).best}
            if not matches and matcher.match(short, "protein").best and any(map(str.isdigit, short)):
                continue  # more likely an unknown wording of that gene's name than another meaning
            # A meaning of another type is no rival, since each mention comes with its type.
            for kind in matches or MENTION_TYPES:
                best = matches[kind].best if matches else ()
                yield Vote(document.id, short, kind, best[0] if len(best) == 1 else None, general=False)


def _without_ids(document: Document) -> Document:
    return replace(document, mentions=tuple(replace(m, id=None, name=None, taxon=None) for m in document.mentions))


def _successors(draft: Draft, gold: list[str | None], guesses: list[Mention]) -> dict[str, str]:
    """For a rodent's gene or a retired MeSH record, the entry whose own name the corpora use for it."""
    found = defaultdict(set)
    for identifier, guess in zip(gold, guesses, strict=True):
        if identifier and "," not in identifier and identifier not in draft.entries and guess.id:
            is_own_name = normalise(guess.text) == normalise(guess.name or "")
            if guess.id.startswith("MESH:") or (guess.id.startswith("HGNC:") and is_own_name):
                found[identifier].add(guess.id)
    return {identifier: entries.pop() for identifier, entries in found.items() if len(entries) == 1}


def _count(draft: Draft, votes: list[Vote]) -> None:
    name, kind = votes[0].name, votes[0].type
    tally = Counter(identifier for _, identifier in dict.fromkeys((vote.document, vote.identifier) for vote in votes))
    identifier, documents = tally.most_common(1)[0]
    known = dict(draft.candidates(name, kind))
    if kind == "protein" and any(id_.startswith("FPLX:") and rank <= Rank.OFFICIAL for id_, rank in known.items()):
        return  # the corpora have no ids for families, so they name a member instead
    if kind == "chemical" and known and identifier not in known and name[1:].islower() and len(name) > 4:
        return  # a word that the tables know, such as "statins", keeps its meaning whichever statin a paper used
    if kind == "protein" and _is_fusion(draft, name, identifier):
        return
    if identifier and documents >= (_AGREEMENT if len(normalise(name)) > 2 else _SHORT_AGREEMENT) * tally.total():
        rank = _rank(name, kind, documents, any(vote.general for vote in votes), known, identifier)
        if rank is not None:
            draft.claim(name, kind, identifier, rank)
        return
    # Where the corpora disagree, a mere synonym must not win for want of a rival.
    if known and min(known.values()) >= Rank.SYNONYM:
        for rival, documents in tally.items():
            if rival and documents >= tally.total() / 4 and (kind != "protein" or rival in known or documents > 1):
                draft.claim(name, kind, rival, Rank(min(known.values())), loose=False)


def _is_fusion(draft: Draft, name: str, identifier: str | None) -> bool:
    """Corpora label "BCR-ABL" with one of its two genes."""
    parts = [draft.best(part, "protein") for part in re.split("[-/]", name) if len(part) > 2 and " " not in part]
    return len(set(parts)) > 1 and all(parts) and identifier in parts


def _rank(
    name: str, kind: MentionType, documents: int, general: bool, known: dict[str, int], identifier: str
) -> Rank | None:
    """The more documents agree, the more a name may override. None if they are too few to learn it at all."""
    overrides_symbol = any(rank == Rank.OFFICIAL for rival, rank in known.items() if rival != identifier)
    is_short = len(normalise(name)) <= 2
    if documents >= (3 if overrides_symbol or is_short else 2):
        return Rank.USUAL if len(normalise(name)) > 1 or identifier in known else None
    if not general or is_short:
        return None
    if kind != "protein":
        return None if is_abbreviation(name) and not name.islower() else Rank.SYNONYM
    is_description = name.islower() and len(name.split()) < 3 and not any(map(str.isdigit, name))
    return None if is_description else Rank.RARE
