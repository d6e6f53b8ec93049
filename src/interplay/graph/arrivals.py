"""Remembers the input's order, and its mentions, while documents are away being extracted."""

from dataclasses import replace

from interplay.graph.papers import Entry


class Arrivals:
    """Workers return documents in any order and with new mentions. This matches them to what was sent out."""

    def __init__(self) -> None:
        self._awaited: dict[str, list[Entry]] = {}
        #: Readings that are still away, though a later one of the same id has come back.
        self._overtaken: dict[str, list[Entry]] = {}

    def expect(self, entry: Entry) -> None:
        self._awaited.setdefault(entry.name, []).append(entry)

    def contested(self, entry: Entry) -> bool:
        """Whether a different reading of this id is on its way, and will change what is stored."""
        return any(other != entry for other in self._awaited.get(entry.name, ()))

    def receive(self, entry: Entry) -> tuple[Entry, bool]:
        """The entry as it was sent out, and whether it was overtaken."""
        for queues in (self._awaited, self._overtaken):
            if taken := _take(queues, entry):
                *earlier, sent = taken
                if earlier:
                    self._overtaken.setdefault(entry.name, []).extend(earlier)
                return sent, queues is self._overtaken
        return entry, False


def _take(queues: dict[str, list[Entry]], entry: Entry) -> list[Entry]:
    """Remove and return the id's queue, up to the first entry that differs from this one in its mentions at most."""
    queue = queues.get(entry.name, [])
    for count, sent in enumerate(queue, 1):
        if replace(entry, mentions=sent.mentions) == sent:
            taken, queue[:] = queue[:count], queue[count:]
            if not queue:
                del queues[entry.name]
            return taken
    return []
