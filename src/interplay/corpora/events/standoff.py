"""The standoff format of the BioNLP shared tasks: a text, with entities (.a1) and nested events (.a2) beside it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from interplay.corpora.files import read_members
from interplay.records import Span


@dataclass(frozen=True, slots=True)
class Entity:
    type: str
    span: Span
    text: str


@dataclass(eq=False, slots=True)
class Event:
    type: str
    trigger: Entity
    #: (role, argument), with the number taken off repeated roles such as Theme2.
    arguments: list[tuple[str, "Entity | Event"]] = field(default_factory=list)
    negated: bool = False
    speculated: bool = False

    def under(self, *roles: str) -> list["Entity | Event"]:
        return [argument for role, argument in self.arguments if role in roles]


Node = Entity | Event


@dataclass(slots=True)
class Standoff:
    text: str = ""
    #: Everything bound to the text, the events' triggers included.
    entities: list[Entity] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    #: Groups of mentions that name one thing in one place, such as a name and its abbreviation.
    equivalents: list[list[Entity]] = field(default_factory=list)


def parse_standoff(parts: Iterable[tuple[str, str]]) -> Standoff:
    """Joins (text, annotation lines) parts, such as the sections of a paper, each starting on a new line."""
    standoff = Standoff()
    for text, annotations in parts:
        _add_annotations(standoff, text, annotations)
        standoff.text += text if text.endswith("\n") else text + "\n"
    return standoff


def _add_annotations(standoff: Standoff, text: str, annotations: str) -> None:
    offset = len(standoff.text)
    rows = [(line.split("\t")[0], line.split("\t")[1].split()) for line in annotations.split("\n") if "\t" in line]
    entities = {}
    for name, fields in rows:
        if name.startswith("T"):
            start, end = int(fields[1]), int(fields[-1])
            entities[name] = Entity(fields[0], (offset + start, offset + end), text[start:end])
    links = {name: [item.split(":") for item in fields] for name, fields in rows if name.startswith("E")}
    events = {name: Event(items[0][0], entities[items[0][1]]) for name, items in links.items()}
    nodes: dict[str, Node] = {**entities, **events}
    for name, items in links.items():
        events[name].arguments = [(role.rstrip("0123456789"), nodes[argument]) for role, argument in items[1:]]
    for _, (kind, *members) in rows:
        if kind == "Negation" and members[0] in events:
            events[members[0]].negated = True
        elif kind == "Speculation" and members[0] in events:
            events[members[0]].speculated = True
        elif kind == "Equiv":
            standoff.equivalents.append([entities[member] for member in members])
    standoff.entities += entities.values()
    standoff.events += events.values()


def read_archives(archives: Iterable[Path], folder_word: str) -> Iterator[tuple[str, str, str]]:
    """(name, text, annotation lines), by name, for each text in a folder whose name holds `folder_word`."""
    files = {
        PurePosixPath(path).name: text
        for archive in archives
        for path, text in read_members(archive, ".txt", ".a1", ".a2").items()
        if folder_word in PurePosixPath(path).parent.name
    }
    for name in sorted(file.removesuffix(".a2") for file in files if file.endswith(".a2")):
        yield name, files[f"{name}.txt"], files[f"{name}.a1"] + "\n" + files[f"{name}.a2"]
