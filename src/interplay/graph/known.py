"""A curated map of interactions, as a table, SIF or MITAB, to subtract from the graph."""

import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, islice, product
from os import PathLike
from typing import NamedTuple

from interplay.errors import InterplayError
from interplay.graph.lists import SAMPLED_ROWS, name_columns, table_rows
from interplay.graph.names import NameFinder, shortlist
from interplay.records import RELATIONS

_END = r"(?:official|preferred|interactor|entity|gene|protein|node|drug|chemical|participant|molecule|symbol|name|id)"
_SOURCE = re.compile(rf"{_END}*(?:source|from|subject|regulator|upstream|tf|kinase|enzyme|bait|a|1){_END}*")
_TARGET = re.compile(rf"{_END}*(?:target|to|object|regulated|downstream|substrate|prey|b|2){_END}*")
_DESCRIPTION = re.compile(r"(?:edge)?(?:relation(?:ship)?|interaction|effect|sign|predicate|type|mode|mor)(?:type)?")
_LOWERS = re.compile(r"down.?regul|inhibit|inactivat|deactivat|repress|suppress|decreas|negative|antagonis|-\||^-1?$")
_RAISES = re.compile(r"up.?regul|activat|stimulat|induc|increas|positive|agonis|->|^\+1?$|^1$")
_MITAB_FIELD = re.compile(r'(?:^|\|)([^:|"]+):(?:"((?:[^"\\]|\\.)*)"|([^|(]*))')
_MITAB_PREFIXES = {
    "uniprotkb": "",
    "entrez gene/locuslink": "NCBIGene:",
    "hgnc": "HGNC:",
    "mesh": "MESH:",
    "famplex": "FPLX:",
}
_MITAB_WIDTH, _MITAB_NEGATIVE, _MITAB_CAUSAL = 15, 35, 45
_SIF_IDENTIFIER = re.compile(r".* \[(.+:.+)\]")


class _Claim(NamedTuple):
    """Each end as the names that the map gives it, the most exact first."""

    source: list[str]
    target: list[str]
    description: str


class KnownMap:
    """A row covers the edges between its two nodes, but for those against a direction or a sign that it states."""

    def __init__(self, path: str | PathLike[str], names: NameFinder) -> None:
        self._signs: dict[tuple[int, int], set[int]] = defaultdict(set)
        unknown: dict[str, None] = {}
        understood = 0
        for claim in _claims(path, names):
            ends = [next(filter(names.is_name, given), None) for given in (claim.source, claim.target)]
            for given, name in zip((claim.source, claim.target), ends, strict=True):
                if name is None:
                    unknown[given[0]] = None
            if None in ends:
                continue
            understood += 1
            directed, sign = _meaning(claim.description)
            for source, target in product(*map(names.find, ends)):
                self._signs[source, target].add(sign)
                if not directed:
                    self._signs[target, source].add(sign)
        if not understood:
            raise InterplayError(
                f"{path}: no row names two known genes, drugs or diseases. "
                "Give SIF, MITAB, or a table with the columns source and target."
            )
        if unknown:
            warnings.warn(
                f"{path}: rows with unknown names hide nothing: {shortlist([*unknown])}.",
                stacklevel=2,
            )

    def covers(self, source: int, target: int, directed: bool, sign: int) -> bool:
        pairs = [(source, target)] if directed else [(source, target), (target, source)]
        return any(known * sign >= 0 for pair in pairs for known in self._signs.get(pair, ()))


@lru_cache(1000)
def _meaning(description: str) -> tuple[bool, int]:
    """Whether the words state a direction, and which sign."""
    words = description.lower().split("\t")
    signs = {-1 if _LOWERS.search(word) else 1 for word in words if _LOWERS.search(word) or _RAISES.search(word)}
    relations = [RELATIONS[name] for word in words if (name := word.partition(":")[0]) in RELATIONS]
    if "undirected" in description or any(relation.directed is False for relation in relations):
        directed = False
    else:
        directed = bool(signs) or any(relation.directed for relation in relations)
    return directed, sum(signs)


def _claims(path: str | PathLike[str], names: NameFinder) -> Iterator[_Claim]:
    rows = table_rows(path)
    sample = list(islice(rows, SAMPLED_ROWS))
    skipped, parse = _layout(sample, str(path).lower(), names)
    for row in chain(sample[skipped:], rows):
        if not row[0].startswith("#"):
            yield from parse(row)


def _layout(
    sample: list[list[str]], filename: str, names: NameFinder
) -> tuple[int, Callable[[list[str]], Iterable[_Claim]]]:
    """How many rows come before the data, and how to read one."""
    for position, row in enumerate(sample):
        if len(row) >= _MITAB_WIDTH and all(map(_MITAB_FIELD.match, (row[0], row[1], row[6]))):
            return position, _mitab_claims
    for position, row in enumerate(sample):
        header = [re.sub(r"[\W_]", "", cell.lower()) for cell in row]
        sources, targets, descriptions = (
            # Identifiers are more exact than names.
            sorted(
                (at for at, cell in enumerate(header) if form.fullmatch(cell)), key=lambda at: "id" not in header[at]
            )
            for form in (_SOURCE, _TARGET, _DESCRIPTION)
        )
        if sources and targets and not all(header[at].isdigit() or names.find(row[at]) for at in sources + targets):
            directed = header.index("directed") if "directed" in header else None
            return position + 1, partial(_table_claims, sources, targets, descriptions, directed)
    columns = sorted(name_columns(sample, names)[:2])
    if ".sif" in filename or len(columns) < 2 or (columns == [0, 2] and _looks_like_sif(sample, names)):
        return 0, _sif_claims
    descriptions = [column for column in range(max(map(len, sample))) if column not in columns]
    has_header = not any(map(names.is_name, sample[0]))
    return int(has_header), partial(_table_claims, columns[:1], columns[1:], descriptions[:1], None)


def _looks_like_sif(sample: list[list[str]], names: NameFinder) -> bool:
    """What follows the third cell is further targets, and not a table's scores or references."""
    further = [cell for row in sample for cell in row[3:] if cell]
    return 2 * sum(not cell.isdecimal() and names.is_name(cell) for cell in further) >= len(further)


def _table_claims(
    sources: list[int], targets: list[int], descriptions: list[int], directed: int | None, row: list[str]
) -> Iterator[_Claim]:
    def cells(columns: Iterable[int]) -> list[str]:
        return [row[column] for column in columns if column < len(row) and row[column]]

    description = cells(descriptions)
    if directed is not None and [cell.lower() for cell in cells([directed])] in (["false"], ["0"], ["no"]):
        description.append("undirected")
    if cells(sources) and cells(targets):
        # Beside a name, a bare number is more often the database's own id than a gene's.
        ends = [sorted(cells(columns), key=str.isdecimal) for columns in (sources, targets)]
        yield _Claim(ends[0], ends[1], "\t".join(description))


def _sif_claims(row: list[str]) -> Iterator[_Claim]:
    """A line may have several targets, or be one node alone. Without tabs, spaces separate."""
    cells = [cell for cell in (row[0].split() if len(row) == 1 else row) if cell]
    names = [[found[1], cell] if (found := _SIF_IDENTIFIER.fullmatch(cell)) else [cell] for cell in cells]
    if len(cells) == 2:
        yield _Claim(names[0], names[1], "")
    for target in names[2:]:
        yield _Claim(names[0], target, cells[1])


def _mitab_claims(row: list[str]) -> Iterator[_Claim]:
    cell = dict(enumerate(row)).get
    source, target = (_mitab_names(row[side:6:2]) for side in (0, 1))
    if source and target and cell(_MITAB_NEGATIVE, "").lower() != "true":
        yield _Claim(source, target, cell(_MITAB_CAUSAL, "").strip("-"))


def _mitab_names(cells: list[str]) -> list[str]:
    """From one interactor's id, other ids and aliases."""
    identifiers, aliases = [], []
    for database, quoted, bare in chain.from_iterable(map(_MITAB_FIELD.findall, cells)):
        value = (quoted or bare).replace('\\"', '"')
        prefix = _MITAB_PREFIXES.get(database.lower())
        if prefix is not None and (value.isdecimal() or prefix != "NCBIGene:"):
            identifiers.append(prefix + value.removeprefix(prefix))
        elif not value.isdecimal():
            aliases.append(value)
    return identifiers + aliases
