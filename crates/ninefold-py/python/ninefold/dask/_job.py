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
from typing import Literal, TypeAlias, TypeVar

import dask
import fsspec
import pyarrow as pa

from .._errors import Error, InvalidError
from .._native import VERSION
from ._part import UNFINISHED, Part, write_whole

Format: TypeAlias = Literal["parquet", "jsonl"]
T = TypeVar("T")

# Readers of Parquet folders pass over names that start with an underscore.
_SETTINGS = "_job.json"
_DONE = "_SUCCESS"


class Job:
    def __init__(self, location: str | os.PathLike[str], format: Format, settings: Mapping[str, object]) -> None:
        if format not in ("parquet", "jsonl"):
            raise ValueError(f"unknown format {format!r}; use parquet or jsonl")
        self._files, self._folder = fsspec.url_to_fs(os.fspath(location))
        self._format = format
        self._settings = {"format_version": 1, "ninefold": VERSION, "format": format, **settings}
        self._parts: list[Part] = []

    def run(self, makers: Iterable[Callable[[], pa.Table]]) -> list[str]:
        self.add(makers)
        return self.finish()

    def add(self, makers: Iterable[Callable[[], pa.Table]]) -> list[Part]:
        """Appends a part for each, and has the workers make those that an earlier run did not."""
        named = {f"part-{index:08}.{self._format}": make for index, make in enumerate(makers, len(self._parts))}
        parts = {name: Part(self._files, self._path(name)) for name in named}
        self._claim_folder()
        present = self._names()
        on_workers(partial(_make, parts[name], make, VERSION) for name, make in named.items() if name not in present)
        if not named.keys() <= self._names():
            raise Error(f"{self._folder}: the workers' parts are not here; use a folder that all machines share")
        self._parts += parts.values()
        return list(parts.values())

    def finish(self) -> list[str]:
        self._claim_folder()
        for name in self._names():
            if name.startswith(UNFINISHED):
                self._files.rm_file(self._path(name))
        self._files.pipe_file(self._path(_DONE), b"")
        return [part.path for part in self._parts]

    def _claim_folder(self) -> None:
        self._files.makedirs(self._folder, exist_ok=True)
        names = {name for name in self._names() if not name.startswith(UNFINISHED)}
        if _SETTINGS in names:
            earlier = json.loads(self._files.cat_file(self._path(_SETTINGS)))
            if changed := [key for key, value in self._settings.items() if earlier.get(key) != value]:
                raise InvalidError(f"{self._folder}: holds a job with another {', '.join(changed)}; name a new folder")
        elif names:
            raise InvalidError(f"{self._folder}: holds other files; name a new folder")
        else:
            write_whole(self._files, self._path(_SETTINGS), json.dumps(self._settings, indent=2).encode())

    def _names(self) -> set[str]:
        self._files.invalidate_cache()
        found = self._files.ls(self._folder, detail=False) if self._files.exists(self._folder) else []
        return {posixpath.basename(path) for path in found}

    def _path(self, name: str) -> str:
        return posixpath.join(self._folder, name)


def on_workers(tasks: Iterable[Callable[[], T]]) -> tuple[T, ...]:
    delayed = [dask.delayed(task, name=f"ninefold-{uuid.uuid4().hex}")() for task in tasks]
    return tuple(dask.compute(*delayed, optimize_graph=False))


def _make(part: Part, make: Callable[[], pa.Table], version: str) -> None:
    if version != VERSION:
        raise Error(f"a worker has ninefold {VERSION} and the client {version}; install one release on all machines")
    part.create(make)
