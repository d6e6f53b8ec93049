"""JSON too large to build in memory."""

import json
from collections.abc import Iterable
from typing import Any, TextIO


def write_array(file: TextIO, items: Iterable[Any]) -> None:
    """One item a line."""
    file.write("[")
    for position, item in enumerate(items):
        file.write(f"{',' if position else ''}\n{json.dumps(item)}")
    file.write("]")
