"""Evidence as a table, TSV or JSON Lines."""

from collections.abc import Iterable

from interplay.cli.output import TableRow, print_jsonl, print_table, print_tsv
from interplay.records import RELATIONS, Evidence, Mention
from interplay.text.cells import Cell

_TABLE_HEADER = ("Source", "Relation", "Target", "Conf.", "Notes")
_MENTION_FIELDS = ("type", "id", "name", "start", "end")
_STATEMENT_FIELDS = ("directed", "sign", "aspect", "assertion", "confidence")
_TSV_HEADER = (
    *("document", "source", "relation", "target", *_STATEMENT_FIELDS, "retracted", "section", "sentence"),
    *(f"{role}_{field}" for role in ("source", "target") for field in _MENTION_FIELDS),
    "key",
)


def print_evidence(output_format: str, rows: Iterable[tuple[Evidence, bool]]) -> None:
    """Print each Evidence, and whether its paper has been retracted."""
    if output_format == "jsonl":
        print_jsonl({**evidence.to_dict(), "retracted": retracted} for evidence, retracted in rows)
    elif output_format == "tsv":
        print_tsv(_TSV_HEADER, (_tsv_row(*row) for row in rows))
    else:
        print_table(_TABLE_HEADER, (_table_row(*row) for row in rows))


def _tsv_row(evidence: Evidence, retracted: bool) -> tuple[Cell, ...]:
    return (
        *(evidence.document, evidence.source.text, evidence.relation, evidence.target.text),
        *(getattr(evidence, field) for field in _STATEMENT_FIELDS),
        *(retracted, evidence.section, evidence.sentence),
        *(getattr(mention, field) for mention in (evidence.source, evidence.target) for field in _MENTION_FIELDS),
        evidence.key,
    )


def _table_row(evidence: Evidence, retracted: bool) -> TableRow:
    warnings = [evidence.assertion.upper()] * (evidence.assertion != "asserted") + ["RETRACTED"] * retracted
    notes = ", ".join([*warnings, *_details(evidence)])
    cells = (_label(evidence.source), evidence.relation, _label(evidence.target), evidence.confidence, notes)
    return TableRow(cells, heading=f"[{evidence.document}] {evidence.sentence}")


def _details(evidence: Evidence) -> list[str]:
    """What the relation's name leaves unsaid."""
    implied = RELATIONS[evidence.relation]
    aspect = evidence.aspect
    if implied.sign is None and evidence.sign:
        if not evidence.directed:
            return ["positive" if evidence.sign > 0 else "negative"]
        return [f"{'raises' if evidence.sign > 0 else 'lowers'} {aspect or 'it'}"]
    if aspect is None or aspect.removesuffix("ion") == evidence.relation.removesuffix("es"):
        return []
    return [aspect]


def _label(mention: Mention) -> str:
    """The name as written, then the standard name where that differs."""
    if mention.name and mention.name.casefold() != mention.text.casefold():
        return f"{mention.text} ({mention.name})"
    return mention.text
