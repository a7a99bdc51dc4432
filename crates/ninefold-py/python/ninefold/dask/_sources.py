"""Input files, cut into parts that workers read for themselves."""

import json
import os
import posixpath
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import fsspec
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq

from .._errors import InvalidError


class Source:
    """Parquet files, with a part for each row group, or text files of one puzzle a line."""

    def __init__(
        self, location: str | os.PathLike[str], output: str | os.PathLike[str], column: str, part_bytes: int
    ) -> None:
        if part_bytes < 1:
            raise ValueError("part_bytes: give at least 1")
        self._files, path = fsspec.url_to_fs(os.fspath(location))
        self._column, self._part_bytes = column, part_bytes
        self._root = path if self._files.isdir(path) else None
        matches = [path] if self._root else self._files.glob(path)
        own_parts = posixpath.join(fsspec.url_to_fs(os.fspath(output))[1], "")
        self._paths = sorted(
            {name for match in matches for name in self._under(match) if not name.startswith(own_parts)}
        )
        if not self._paths:
            raise FileNotFoundError(f"{location}: no input files")

    def settings(self) -> dict[str, object]:
        """What must stay the same for a job to be resumed."""
        files = [[path, self._files.size(path), str(self._files.modified(path))] for path in self._paths]
        return {"input": files, "column": self._column, "part_bytes": self._part_bytes}

    def parts(self) -> Iterator[Callable[[], pa.Table]]:
        keys = dict.fromkeys(key for path in self._paths for key in re.findall("/([^/=]+)=", self._folders(path)))
        partitioning = ds.HivePartitioning(pa.schema((key, pa.string()) for key in keys))
        for path in self._paths:
            with self._files.open(path, "rb") as file:
                start = file.read(4)
                parquet = pq.ParquetFile(file) if start == b"PAR1" else None
            if parquet is None:
                if start.startswith((b"\x1f\x8b", b"PK", b"\xff\xfe", b"\xfe\xff", b"\x28\xb5\x2f\xfd")):
                    raise InvalidError(f"{path}: text must be uncompressed UTF-8, so that it can be cut into parts")
                for first in range(0, self._files.size(path), self._part_bytes):
                    yield partial(_read_lines, self._files, path, first, first + self._part_bytes, self._column)
            elif self._column in (names := parquet.schema_arrow.names):
                partition = dict.fromkeys(keys) | ds.get_partition_keys(partitioning.parse(self._folders(path)))
                for group in range(parquet.num_row_groups):
                    yield partial(_read_group, self._files, path, group, partition)
            else:
                raise InvalidError(f"{path}: no column {self._column!r}; set column= to one of {', '.join(names)}")

    def _under(self, path: str) -> list[str]:
        # Given a schema, pyarrow opens no file, so it finds text files too.
        return list(ds.dataset(path, schema=pa.schema([]), filesystem=self._files).files)

    def _folders(self, path: str) -> str:
        """The folders between the input folder and a file, whose names may hold columns, as `/level=easy/` does."""
        return f"{posixpath.dirname(path).removeprefix(self._root)}/" if self._root else "/"


def _read_group(files: Any, path: str, group: int, partition: dict[str, str | None]) -> pa.Table:
    with files.open(path, "rb") as file:
        table = pq.ParquetFile(file).read_row_group(group)
    for key, value in partition.items():
        # A file outside the partitions may hold the column itself, and all parts need one schema.
        values = (
            table[key].cast(pa.string()) if key in table.column_names else pa.array([value] * len(table), pa.string())
        )
        table = table.select([name for name in table.column_names if name != key]).append_column(key, values)
    return table


def _read_lines(files: Any, path: str, start: int, end: int, column: str) -> pa.Table:
    """The lines that start from byte `start` up to `end`."""
    with files.open(path, "rb") as file:
        if start > 0:
            file.seek(start - 1)
            file.readline()
        block = file.read(max(0, end - file.tell()))
        if block and not block.endswith(b"\n"):
            block += file.readline()
    lines = (line.strip() for line in block.decode("utf-8-sig", "replace").split("\n"))
    records = [_unwrapped(line, column) for line in lines if line and not line.startswith("#")]
    names, puzzles = ([record[at] for record in records] for at in (0, 1))
    return pa.table({"name": pa.array(names, pa.string()), column: pa.array(puzzles, pa.string())})


def _unwrapped(line: str, column: str) -> tuple[str | None, str]:
    """The name and the puzzle of a JSON record. Any other line, damaged ones too, is left for the reader to judge."""
    if not line.startswith("{"):
        return None, line
    try:
        record = json.loads(line, object_pairs_hook=_without_repeats)
        name, puzzle = record.get("name"), record[column]
        text = puzzle if isinstance(puzzle, str) else json.dumps(puzzle)
        # Half a surrogate pair, which JSON can spell, would fail the whole part.
        f"{name}{text}".encode()
    except (ValueError, KeyError, RecursionError):
        return None, line
    return (None if name is None else str(name)), text


def _without_repeats(members: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(members)
    if len(record) < len(members):
        raise ValueError("a key is repeated")
    return record
