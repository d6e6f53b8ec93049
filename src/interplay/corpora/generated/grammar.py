"""Reads the rules in `phrases/`. Their notation is described at the top of `phrases/sentences.txt`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

Settings = tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True, slots=True)
class Command:
    """What stands in braces. No words: set variables. One: call a rule. Three: state a fact."""

    words: tuple[str, ...]
    settings: Settings


@dataclass(frozen=True, slots=True)
class Choice:
    options: tuple["Phrase", ...]


@dataclass(frozen=True, slots=True)
class Name:
    role: str


@dataclass(frozen=True, slots=True)
class Word:
    variable: str
    form: str


Phrase = tuple[str | Command | Choice | Name | Word, ...]


@dataclass
class Rule:
    """Phrases, each with the values that it needs of some variables. A phrase is listed once per unit of weight."""

    alternatives: list[tuple[Settings, Phrase]] = field(default_factory=list)
    guarded: tuple[str, ...] = ()
    _allowed: dict[tuple[str, ...], list[Phrase]] = field(default_factory=dict)

    def add(self, guards: Settings, phrase: Phrase, weight: int) -> None:
        self.alternatives += [(guards, phrase)] * weight
        self.guarded = tuple(sorted({*self.guarded, *dict(guards)}))

    def allowed(self, values: tuple[str, ...]) -> list[Phrase]:
        """The phrases that fit these values of the `guarded` variables."""
        if values not in self._allowed:
            value_of = dict(zip(self.guarded, values, strict=True))
            self._allowed[values] = [
                phrase for guards, phrase in self.alternatives if all(value_of[name] in ok for name, ok in guards)
            ]
        return self._allowed[values]


Grammar = dict[str, Rule]

_TOKEN = re.compile(r"(\{[^{}]*\}|[\[\]|]|@[A-Z]'?|~[a-z-]+|\$[a-z]+(?:\.[a-z]+)?)")


@cache
def read_phrases() -> Grammar:
    paths = sorted((files(__package__) / "phrases").iterdir(), key=lambda path: path.name)
    return parse_grammar("\n".join(path.read_text(encoding="utf-8") for path in paths))


def parse_grammar(text: str) -> Grammar:
    grammar: Grammar = {}
    for line in text.splitlines():
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if not line.startswith(" "):
            name = line.removesuffix(":")
            if name in grammar:
                raise ValueError(f"The rule {name} is defined twice")
            rule = grammar[name] = Rule()
            continue
        head, _, body = line.rpartition("::")
        conditions = _parse_command(head)
        phrase, closer = _parse_phrase(iter(_TOKEN.split(body.strip())))
        if closer:
            raise ValueError(f"Stray {closer} in: {line}")
        rule.add(conditions.settings, phrase, int(conditions.words[0]) if conditions.words else 1)
    return grammar


def _parse_command(text: str) -> Command:
    parts = [part.partition("=") for part in text.split()]
    return Command(
        words=tuple(word for word, equals, _ in parts if not equals),
        settings=tuple((name, tuple(values.split(","))) for name, equals, values in parts if equals),
    )


def _parse_phrase(tokens: Iterator[str]) -> tuple[Phrase, str]:
    """Reads up to a bar, a closing bracket or the end, and says which of them stopped it."""
    items: list[str | Command | Choice | Name | Word] = []
    for token in filter(None, tokens):
        if token in ("|", "]"):
            return tuple(items), token
        if token == "[":
            items.append(_parse_choice(tokens))
        elif re.fullmatch(r"\{[A-Z]\}", token):
            items.append(_parse_command(f"names N={token[1]} n=#{token[1]}"))
        elif token[0] == "{":
            items.append(_parse_command(token[1:-1]))
        elif token[0] == "~":
            items.append(_parse_command(f"verb v={token[1:]}"))
        elif token[0] == "@":
            items.append(Name(token[1:]))
        elif token[0] == "$":
            variable, _, form = token[1:].partition(".")
            items.append(Word(variable, form))
        else:
            items.append(token)
    return tuple(items), ""


def _parse_choice(tokens: Iterator[str]) -> Choice:
    options = []
    closer = "|"
    while closer == "|":
        option, closer = _parse_phrase(tokens)
        options.append(option)
    if not closer:
        raise ValueError(f"Unclosed choice: {options}")
    return Choice(tuple(options))
