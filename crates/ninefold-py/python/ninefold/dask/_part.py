"""One file of a job's output, in Parquet or JSON Lines. It appears under its name only when it is whole."""

import json
import os
import posixpath
import uuid
from collections.abc import Callable, Set
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

UNFINISHED = "_unfinished-"


class Part:
    def __init__(self, files: Any, path: str) -> None:
        self._files, self.path = files, path
        self._is_parquet = path.endswith(".parquet")

    def create(self, make: Callable[[], pa.Table]) -> None:
        if self._files.exists(self.path):
            return
        table = make()
        # A worker that Dask took for dead may finish late, and must not overwrite a part that has been
        # deduplicated.
        if not self._files.exists(self.path):
            self._write(table)

    def read(self) -> pa.Table:
        with self._files.open(self.path, "rb") as file:
            return pq.read_table(file) if self._is_parquet else pa.Table.from_pylist(list(map(json.loads, file)))

    def keep(self, numbers: Set[int]) -> None:
        """Drops the rows of all other numbers."""
        if table := self.read():
            self._write(table.filter([number in numbers for number in table["number"].to_pylist()]))

    def _write(self, table: pa.Table) -> None:
        write_whole(self._files, self.path, _as_parquet(table) if self._is_parquet else _as_json_lines(table))


def _as_parquet(table: pa.Table) -> bytes:
    buffer = pa.BufferOutputStream()
    pq.write_table(table, buffer, compression="zstd")
    return bytes(buffer.getvalue())


def _as_json_lines(table: pa.Table) -> bytes:
    return "".join(f"{json.dumps(row, default=str)}\n" for row in table.to_pylist()).encode()


def write_whole(files: Any, path: str, content: bytes) -> None:
    unfinished = posixpath.join(posixpath.dirname(path), f"{UNFINISHED}{uuid.uuid4().hex}")
    with files.open(unfinished, "wb") as file:
        file.write(content)
        if "file" in files.protocol:
            # Or else a power cut could leave an empty part under its final name.
            file.flush()
            os.fsync(file.fileno())
    files.mv(unfinished, path)
