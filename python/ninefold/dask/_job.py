"""A folder of part files that is filled exactly once, however often its tasks run.

A part's content depends only on the job's settings, and the part appears under its name only when it is whole.
So Dask may run a task twice, and a second run of the job need only make the parts that are missing.
"""

import json
import os
import posixpath
import uuid
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Literal, TypeAlias

import dask
import fsspec
import pyarrow as pa
import pyarrow.parquet as pq

from .._errors import Error, InvalidError
from .._native import VERSION

Format: TypeAlias = Literal["parquet", "jsonl"]

# Readers of Parquet folders pass over names that start with an underscore.
_SETTINGS = "_job.json"
_DONE = "_SUCCESS"
_UNFINISHED = "_unfinished-"


class Job:
    def __init__(self, location: str | os.PathLike[str], format: Format, settings: Mapping[str, object]) -> None:
        if format not in ("parquet", "jsonl"):
            raise ValueError(f"unknown format {format!r}; use parquet or jsonl")
        self._files, self._folder = fsspec.url_to_fs(os.fspath(location))
        self._format = format
        self._settings = {"format_version": 1, "ninefold": VERSION, "format": format, **settings}

    def run(self, parts: Iterable[Callable[[], pa.Table]]) -> list[str]:
        makers = {f"part-{index:08}.{self._format}": make for index, make in enumerate(parts)}
        self._claim_folder()
        present = self._names()
        tasks = [
            dask.delayed(partial(_write_part, self._files, self._path(name), make, VERSION), name=_key(name))()
            for name, make in makers.items()
            if name not in present
        ]
        dask.compute(*tasks, optimize_graph=False)
        present = self._names()
        if not makers.keys() <= present:
            raise Error(f"{self._folder}: the workers' parts are not here; use a folder that all machines share")
        for name in present:
            if name.startswith(_UNFINISHED):
                self._files.rm_file(self._path(name))
        self._files.pipe_file(self._path(_DONE), b"")
        return [self._path(name) for name in makers]

    def _claim_folder(self) -> None:
        self._files.makedirs(self._folder, exist_ok=True)
        names = {name for name in self._names() if not name.startswith(_UNFINISHED)}
        if _SETTINGS in names:
            earlier = json.loads(self._files.cat_file(self._path(_SETTINGS)))
            if changed := [key for key, value in self._settings.items() if earlier.get(key) != value]:
                raise InvalidError(f"{self._folder}: holds a job with another {', '.join(changed)}; name a new folder")
        elif names:
            raise InvalidError(f"{self._folder}: holds other files; name a new folder")
        else:
            _write_whole(self._files, self._path(_SETTINGS), json.dumps(self._settings, indent=2).encode())

    def _names(self) -> set[str]:
        self._files.invalidate_cache()
        found = self._files.ls(self._folder, detail=False) if self._files.exists(self._folder) else []
        return {posixpath.basename(path) for path in found}

    def _path(self, name: str) -> str:
        return posixpath.join(self._folder, name)


def _key(name: str) -> str:
    return f"ninefold-{uuid.uuid4().hex}-{name}"


def _write_part(files: Any, path: str, make: Callable[[], pa.Table], version: str) -> None:
    if version != VERSION:
        raise Error(f"a worker has ninefold {VERSION} and the client {version}; install one release on all machines")
    if not files.exists(path):
        table = make()
        _write_whole(files, path, _as_parquet(table) if path.endswith(".parquet") else _as_json_lines(table))


def _as_parquet(table: pa.Table) -> bytes:
    buffer = pa.BufferOutputStream()
    pq.write_table(table, buffer, compression="zstd")
    return bytes(buffer.getvalue())


def _as_json_lines(table: pa.Table) -> bytes:
    return "".join(f"{json.dumps(row, default=str)}\n" for row in table.to_pylist()).encode()


def _write_whole(files: Any, path: str, content: bytes) -> None:
    unfinished = posixpath.join(posixpath.dirname(path), f"{_UNFINISHED}{uuid.uuid4().hex}")
    with files.open(unfinished, "wb") as file:
        file.write(content)
        if "file" in files.protocol:
            # Or else a power cut could leave an empty part under its final name.
            file.flush()
            os.fsync(file.fileno())
    files.mv(unfinished, path)
