"""Penn Treebank brackets and CoNLL-U, and the sentences that they describe."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from interplay.corpora.annotations import ParsedSentence
from interplay.errors import InterplayError
from interplay.records import Span

Bracket = tuple[int, int, str]

# Only ASCII white space separates: CRAFT has tokens with thin spaces in them.
_PIECE = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)|\(\s*([^\s()]*)|(\))|\S+", re.ASCII)
_FUNCTION_TAGS = re.compile(r"(?<=.)[-=].*")
_WRAPPERS = frozenset(("", "ROOT", "TOP", "S1"))
#: CRAFT's marks for a sentence's place in the article. They are wrappers too where they hold a single phrase.
_PLACES = frozenset(("TITLE", "HEADING", "CAPTION", "CIT"))
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "``": '"'}
_ESCAPE = re.compile("|".join(_ESCAPES) + "|^''$")
_CLOSING = re.compile(r"[.,;:?!%)\]}]|\.\.\.|'s|n't|'re|'ve|'ll")
_CONLLU_COLUMNS = 10
_NOT_A_WORD = re.compile(r"\d+[-.]\d+")


@dataclass(slots=True)
class ConstituencyTree:
    words: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    #: (first word, last word + 1, label), outermost first.
    brackets: list[Bracket] = field(default_factory=list)


@dataclass(slots=True)
class DependencyTree:
    words: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    #: Each word's head, -1 for the root.
    heads: list[int] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    space_after: list[bool] = field(default_factory=list)


def parse_brackets(text: str, source: str = "brackets") -> Iterator[ConstituencyTree]:
    """Reads trees laid out in any way. Leaves out empty elements, wrappers, function tags and repeated brackets."""
    tree = ConstituencyTree()
    open_nodes: list[tuple[int, str]] = []
    for piece in _PIECE.finditer(text):
        tag, word, label, closing = piece.groups()
        if word is not None:
            if tag != "-NONE-":
                tree.words.append(_ESCAPE.sub(lambda escape: _ESCAPES.get(escape[0], '"'), word))
                tree.tags.append(tag)
        elif label is not None:
            open_nodes.append((len(tree.words), _FUNCTION_TAGS.sub("", label)))
        elif closing and open_nodes:
            start, label = open_nodes.pop()
            span = (start, len(tree.words))
            wraps = label in _WRAPPERS or (label in _PLACES and tree.brackets and tree.brackets[-1][:2] == span)
            if start < len(tree.words) and not wraps:
                tree.brackets.append((*span, label))
        else:
            line = text.count("\n", 0, piece.start()) + 1
            raise InterplayError(f"{source}, line {line}: {piece[0][:40]!r} is out of place in a bracketed tree")
        if not open_nodes:
            # Nodes close from the inside, so the reverse order puts the outer of two equal spans first.
            tree.brackets = sorted(dict.fromkeys(reversed(tree.brackets)), key=lambda node: (node[0], -node[1]))
            if tree.words:
                yield tree
            tree = ConstituencyTree()
    if open_nodes:
        raise InterplayError(f"{source}: the last tree is not closed")


def parse_conllu(lines: Iterable[str], source: str = "CoNLL-U") -> Iterator[DependencyTree]:
    """Reads the syntactic words; multiword ranges and empty nodes are passed over. Tags are XPOS, else UPOS."""
    tree = DependencyTree()
    for number, line in enumerate(chain(lines, [""]), 1):
        if not line.strip():
            if tree.words:
                if not _is_forest(tree.heads):
                    raise InterplayError(f"{source}: the heads of the sentence before line {number} form no tree")
                yield tree
                tree = DependencyTree()
        elif not line.startswith("#"):
            columns = line.rstrip("\r\n").split("\t")
            if _NOT_A_WORD.fullmatch(columns[0]):
                continue
            if len(columns) != _CONLLU_COLUMNS or columns[0] != str(len(tree.words) + 1) or not columns[6].isdecimal():
                raise InterplayError(
                    f"{source}, line {number}: expected word {len(tree.words) + 1} in ten columns, with a head"
                )
            _, word, _, universal_tag, tag, _, head, label, _, notes = columns
            tree.words.append(word)
            tree.tags.append(universal_tag if tag == "_" else tag)
            tree.heads.append(int(head) - 1)
            tree.labels.append(label)
            tree.space_after.append("SpaceAfter=No" not in notes)


def _is_forest(heads: Sequence[int]) -> bool:
    rooted = {-1}
    for word in range(len(heads)):
        path = set()
        while word not in rooted:
            if word in path or word >= len(heads):
                return False
            path.add(word)
            word = heads[word]
        rooted |= path
    return True


def parsed_sentence(
    document: str, tree: ConstituencyTree, dependencies: DependencyTree | None = None
) -> ParsedSentence:
    """Joins the trees of one sentence. Spelling and spacing are the dependency tree's, where there is one."""
    if dependencies is None:
        text, words = _join(tree.words, _guess_spaces(tree.words, tree.tags))
        return ParsedSentence(document, text, words, tuple(tree.tags), tuple(tree.brackets))
    text, words = _join(dependencies.words, dependencies.space_after)
    if len(words) != len(tree.words):
        raise InterplayError(
            f"{document}: the two trees of {text[:60]!r} have {len(tree.words)} and {len(words)} words"
        )
    heads, labels = tuple(dependencies.heads), tuple(dependencies.labels)
    return ParsedSentence(document, text, words, tuple(tree.tags), tuple(tree.brackets), heads, labels)


def _guess_spaces(words: Sequence[str], tags: Sequence[str]) -> list[bool]:
    def opens(index: int) -> bool:
        return words[index] in ("(", "[", "{", "/") or tags[index] in ("``", "HYPH")

    def closes(index: int) -> bool:
        return tags[index] in ("''", "HYPH", "POS") or words[index] == "/" or bool(_CLOSING.fullmatch(words[index]))

    return [index + 1 < len(words) and not opens(index) and not closes(index + 1) for index in range(len(words))]


def _join(words: Sequence[str], space_after: Sequence[bool]) -> tuple[str, tuple[Span, ...]]:
    spans = []
    offset = 0
    for word, space in zip(words, space_after, strict=True):
        spans.append((offset, offset + len(word)))
        offset += len(word) + space
    text = "".join(word + " " * space for word, space in zip(words, space_after, strict=True))
    return text[: spans[-1][1]], tuple(spans)
