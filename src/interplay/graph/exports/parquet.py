"""One typed table, with the text exactly as it is stored."""

from itertools import islice
from pathlib import Path

import pyarrow
import pyarrow.parquet

from interplay.graph.rows import Table

_ROWS_PER_GROUP = 20_000
_TYPES = {str: pyarrow.string(), int: pyarrow.int64(), float: pyarrow.float64(), bool: pyarrow.bool_()}


def write(table: Table, path: Path) -> None:
    schema = pyarrow.schema([(name, _TYPES[kind]) for name, kind in table.columns.items()])
    with pyarrow.parquet.ParquetWriter(path, schema, compression="zstd") as writer:
        while group := list(islice(table.rows, _ROWS_PER_GROUP)):
            writer.write_batch(pyarrow.record_batch(list(zip(*group, strict=True)), schema=schema))
