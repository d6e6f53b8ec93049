"""Files, folders, archives and strings as Documents. Each module here reads one format."""

from interplay.reading.document_json import to_json
from interplay.reading.lists import read_rows
from interplay.reading.plain_text import from_text
from interplay.reading.skips import OnSkip, Skipped
from interplay.reading.sources.walking import read, read_stream

__all__ = ["OnSkip", "Skipped", "from_text", "read", "read_rows", "read_stream", "to_json"]
