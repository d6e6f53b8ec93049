"""The index while it is being gathered."""

import re
from collections import defaultdict
from pathlib import Path

from interplay.linking.index import Candidates, Entry, Rank, name_key
from interplay.linking.spelling import loose_key
from interplay.linking.tables import write_table
from interplay.records import MENTION_TYPES, MentionType

#: Longer names are systematic ones, which texts hardly ever spell as the table does.
_LONGEST_KEY: dict[MentionType, int] = {"protein": 70, "chemical": 40, "disease": 60}
_INVERTED = re.compile(r"[a-z]{4}, [A-Z][a-z]{3}")


class Draft:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        #: A gene's NCBI Gene and UniProt ids.
        self.cross_references: dict[str, tuple[str, str]] = {}
        self.equivalents: dict[str, set[str]] = defaultdict(set)
        self.namesakes: dict[str, set[str]] = defaultdict(set)
        self._names: dict[MentionType, dict[str, Candidates]] = {kind: {} for kind in MENTION_TYPES}

    def claim(self, name: str, mention_type: MentionType, identifier: str, rank: Rank, *, loose: bool = True) -> None:
        keys = [name_key(name, mention_type)]
        if loose and (key := loose_key(name, mention_type)):
            # MeSH's inversions, such as "Acid, Acetylsalicylic", matter only as words.
            keys = [f"~{key}"] if _INVERTED.search(name) and rank != Rank.CURATED else [*keys, f"~{key}"]
        for key in keys:
            if 0 < len(key) <= _LONGEST_KEY[mention_type]:
                candidates = self._names[mention_type].setdefault(key, {})
                candidates[identifier] = min(rank, candidates.get(identifier, rank))

    def candidates(self, name: str, mention_type: MentionType) -> Candidates:
        return self._names[mention_type].get(name_key(name, mention_type), {})

    def best(self, name: str, mention_type: MentionType, worst: Rank = Rank.RARE) -> str | None:
        """The name's one meaning so far, if that ranks no lower than `worst`."""
        candidates = self.candidates(name, mention_type)
        best = [id_ for id_, rank in candidates.items() if rank == min(*candidates.values(), worst)]
        return best[0] if len(best) == 1 else None

    def count_names(self) -> int:
        return sum(not key.startswith("~") for names in self._names.values() for key in names)

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        named: set[str] = set()
        for mention_type, names in self._names.items():
            rows = {key: sorted(f"{rank:d} {id_}" for id_, rank in found.items()) for key, found in names.items()}
            write_table(folder, f"{mention_type}s", rows)
            named.update(id_ for found in names.values() for id_ in found)
        self.entries = {id_: entry for id_, entry in self.entries.items() if id_ in named}
        entries = {
            id_: [entry.type, entry.name, entry.description, *self.cross_references.get(id_, ())]
            for id_, entry in self.entries.items()
        }
        write_table(folder, "entries", entries)
        write_table(folder, "equivalents", {key: [*ids] for key, ids in self.equivalents.items() if len(ids) == 1})
        write_table(folder, "namesakes", {key: sorted(found) for key, found in self.namesakes.items()})
