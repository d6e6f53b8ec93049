"""Documents from corpora that come as separate sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from interplay.corpora.annotations import AnnotatedDocument, Statement
from interplay.corpora.mapping import Denials
from interplay.records import Document, Mention, MentionType, Section, Span


@dataclass
class SentenceDocument:
    """Gathers sentences, one a line, with their mentions and labels. The first sentence stands as the title."""

    id: str
    sentences: list[str] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    denied_pairs: dict[tuple[int, int], frozenset[str]] = field(default_factory=dict)
    _length: int = 0

    def add(self, sentence: str, names: Sequence[tuple[Sequence[Span], MentionType]]) -> range:
        """Append a sentence and its names, each in one or more pieces. Returns the indices of the new mentions."""
        sentence = sentence.replace("\r", " ").replace("\n", " ")
        first, origin = len(self.mentions), self._length
        spans = contiguous_spans([pieces for pieces, _ in names])
        for (start, end), (_, kind) in zip(spans, names, strict=True):
            self.mentions.append(Mention(sentence[start:end], origin + start, origin + end, kind))
        self.sentences.append(sentence)
        self._length += len(sentence) + 1
        return range(first, len(self.mentions))

    def deny(self, one: int, other: int, relations: frozenset[str]) -> None:
        self.denied_pairs[min(one, other), max(one, other)] = relations

    def annotated(self, denied: Denials, tagged: frozenset[MentionType] = frozenset()) -> AnnotatedDocument:
        title, *rest = self.sentences or [""]
        document = titled_document(self.id, title, "\n".join(rest), self.mentions)
        if any(mention.span is None for mention in self.mentions):
            heading, body = document.sections
            document = replace(document, sections=(heading, replace(body, name="interactions", implies_subject=True)))
        return AnnotatedDocument(document, tagged, tuple(dict.fromkeys(self.statements)), denied, self.denied_pairs)


def titled_document(document_id: str, title: str, abstract: str, mentions: Sequence[Mention]) -> Document:
    text = f"{title} {abstract}"
    sections = (Section("title", 0, len(title)), Section("abstract", len(title) + 1, len(text)))
    return Document(document_id, title, text, tuple(mentions), sections)


def contiguous_spans(names: Sequence[Sequence[Span]]) -> list[Span]:
    """One span a name. A name in pieces takes its longest piece that no other name shares, else its whole extent.

    In "loop and thiazide diuretics", "loop diuretics" becomes "loop".
    """
    spans = []
    for index, pieces in enumerate(names):
        others = [piece for at, name in enumerate(names) if at != index for piece in name] if len(pieces) > 1 else []
        own = [(start, end) for start, end in pieces if all(end <= left or right <= start for left, right in others)]
        extent = min(start for start, _ in pieces), max(end for _, end in pieces)
        spans.append(max(own, key=lambda span: span[1] - span[0], default=extent))
    return spans
