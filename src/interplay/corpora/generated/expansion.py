"""Derives one sentence from the grammar, with the facts that its phrases state."""

from dataclasses import dataclass, field
from math import prod
from random import Random

from interplay.corpora.generated.english import CLOSE, OPEN, inflect, tidy
from interplay.corpora.generated.grammar import Choice, Command, Grammar, Name, Phrase, Settings, Word
from interplay.records import MENTION_TYPES, MentionType

SIGNS = {"+": 1, "-": -1, "0": 0}
_SIGN_SYMBOLS = {sign: symbol for symbol, sign in SIGNS.items()}
_ROLE_TYPES = {kind + ending: kind for kind in MENTION_TYPES for ending in ("", "s")}


@dataclass(eq=False)
class Role:
    """A part in a statement. All its names share its facts, be they a list or a long and a short form."""

    type: MentionType
    plural: bool = False
    #: Indexes into the draft's names.
    names: list[int] = field(default_factory=list)
    #: The same entity when it is named again, with facts of its own.
    echo: "Role | None" = None

    def __str__(self) -> str:
        return self.type


Scope = dict[str, str | Role]


@dataclass(frozen=True)
class Fact:
    source: Role
    predicate: str
    target: Role
    scope: Scope


@dataclass
class Draft:
    #: Each name stands between OPEN and CLOSE.
    text: str = ""
    names: list[tuple[str, MentionType]] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    #: The index of the name that is not in the text: a drug label's own product.
    implied: int | None = None


def expand(grammar: Grammar, start: str, random: Random) -> Draft:
    derivation = _Derivation(grammar, random)
    derivation.draft.text = tidy(derivation.call(start, {}))
    return derivation.draft


class _Derivation:
    def __init__(self, grammar: Grammar, random: Random) -> None:
        self.grammar = grammar
        self.random = random
        self.draft = Draft()

    def call(self, name: str, scope: Scope) -> str:
        rule = self.grammar[name]
        values = tuple([str(scope.get(variable)) for variable in rule.guarded])
        phrases = rule.allowed(values)
        if not phrases:
            raise ValueError(f"No phrase of the rule {name} fits {rule.guarded} = {values}")
        return self.write(self.random.choice(phrases), scope)

    def write(self, phrase: Phrase, scope: Scope) -> str:
        text = ""
        for item in phrase:
            if isinstance(item, str):
                text += item
            elif isinstance(item, Command):
                text += self.obey(item, scope)
            elif isinstance(item, Choice):
                text += self.write(self.random.choice(item.options), scope)
            elif isinstance(item, Word):
                text += inflect(str(scope[item.variable]), item.form)
            else:
                text += self.mention(item, scope)
        return text

    def obey(self, command: Command, scope: Scope) -> str:
        changes = self.evaluate(command.settings, scope)
        if not command.words:
            scope.update(changes)
            return ""
        inner = scope | changes
        if len(command.words) == 1:
            return self.call(str(self.value(command.words[0], inner)), inner)
        source, predicate, target = command.words
        self.draft.facts.append(Fact(_role(source, inner), predicate, _role(target, inner), inner))
        return ""

    def evaluate(self, settings: Settings, scope: Scope) -> Scope:
        return {
            name: self.value(values[0] if len(values) == 1 else self.random.choice(values), scope)
            for name, values in settings
        }

    def value(self, text: str, scope: Scope) -> str | Role:
        if "*" in text:
            return _SIGN_SYMBOLS[prod(SIGNS[str(self.value(factor, scope))] for factor in text.split("*"))]
        if text[0] == "$":
            return scope[text[1:]]
        if text[0] == "#":
            return "many" if _role(text[1:], scope).plural else "one"
        if text[0].isupper():
            return _role(text, scope)
        if text in _ROLE_TYPES:
            return Role(_ROLE_TYPES[text], plural=text.endswith("s"))
        if text == "implied":
            self.draft.implied = len(self.draft.names)
            self.draft.names.append((self.new_name("chemical"), "chemical"))
            return Role("chemical", names=[self.draft.implied])
        return text

    def mention(self, name: Name, scope: Scope) -> str:
        role, first = _role(name.role, scope), _role(name.role[0], scope)
        text = self.new_name(role.type) if role is first else self.draft.names[first.names[-1]][0]
        role.names.append(len(self.draft.names))
        self.draft.names.append((text, role.type))
        return OPEN + text + CLOSE

    def new_name(self, kind: MentionType) -> str:
        while (text := self.call(f"{kind}-name", {}), kind) in self.draft.names:
            pass
        return text


def _role(name: str, scope: Scope) -> Role:
    role = scope[name[0]]
    if not isinstance(role, Role):
        raise ValueError(f"{name} is {role!r}, not a role")
    if not name.endswith("'"):
        return role
    role.echo = role.echo or Role(role.type)
    return role.echo
