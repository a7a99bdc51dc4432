"""One puzzle, and the puzzles of a file."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast

from . import _api, _native
from ._batch import Field, grade_many
from .results import Analysis, Check, Count, Description, Grade, Hint, Outcome, Step

if TYPE_CHECKING:
    from numpy.typing import NDArray

GridLike: TypeAlias = "str | Sequence[int | None] | Sequence[Sequence[int | None]] | NDArray[Any]"
Target: TypeAlias = Literal[
    "json", "line", "grid", "csv", "link", "fpuzzles", "sudokupad", "sudokupad-picture", "iss", "ipuz"
]


class Puzzle:
    """A valid puzzle, which never changes. It need not have a solution.

    Every `timeout` is in seconds. `threads` lets one long search use several cores, by default all.
    `as_read` asks for the verdict on the rules that were read, whatever is `unread`.
    """

    __slots__ = ("_json",)
    _json: str

    def __init__(self, source: GridLike | Mapping[str, Any] | bytes) -> None:
        """Reads text in any format that holds one puzzle, a document, a list or array of cells, or an image's bytes."""
        self._json, notes = _native.scan(source)[0] if isinstance(source, bytes) else _native.parse(_text(source))
        _warn(notes)

    @classmethod
    def parse(cls, text: str) -> Puzzle:
        """Reads text in any format that holds one puzzle."""
        return cls(text)

    @classmethod
    def _of_document(cls, document: str) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._json = document
        return puzzle

    @property
    def document(self) -> dict[str, Any]:
        """A copy of the `sudoku-puzzle` document."""
        return cast("dict[str, Any]", json.loads(self._json))

    @property
    def assumed(self) -> list[str]:
        """The rules that were taken from the source's drawings and words, such as "green lines: German whispers"."""
        return cast("list[str]", self._call("describe").get("assumed", []))

    @property
    def unread(self) -> list[str]:
        """The drawings and words of the source that were not read as rules."""
        return cast("list[str]", self._call("describe").get("unread", []))

    def solve(
        self, *, first: bool = False, as_read: bool = False, timeout: float | None = None, threads: int | None = None
    ) -> Outcome:
        """Finds the solution and, unless `first`, proves that there is no other."""
        return cast(Outcome, self._call("solve", first=first, as_read=as_read, timeout=timeout, threads=threads))

    def count(
        self,
        limit: int | None = None,
        *,
        as_read: bool = False,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> Count:
        """Counts the solutions, up to `limit`."""
        return cast(Count, self._call("count", limit=limit, as_read=as_read, timeout=timeout, threads=threads))

    def check(self, answer: GridLike | None = None, *, as_read: bool = False, timeout: float | None = None) -> Check:
        """Checks an answer or, without one, that the puzzle has one solution and stores no other."""
        return cast(Check, self._call("check", answer=answer, as_read=as_read, timeout=timeout))

    def analyze(self, *, as_read: bool = False, timeout: float | None = None, threads: int | None = None) -> Analysis:
        """The setter's view: true candidates, and spare clues, a conflict or the cells in doubt."""
        return cast(Analysis, self._call("analyze", as_read=as_read, timeout=timeout, threads=threads))

    def hint(self, progress: GridLike | None = None, *, as_read: bool = False, timeout: float | None = None) -> Hint:
        """The easiest way to the next digit, from a player's position or from the givens."""
        reply = self._call("hint", progress=progress, as_read=as_read, timeout=timeout)
        return cast(Hint, _api.require_unique(reply))

    def explain(self, *, as_read: bool = False, timeout: float | None = None) -> list[Step]:
        """The whole solve by logic."""
        return cast("list[Step]", _api.require_unique(self._call("explain", as_read=as_read, timeout=timeout))["steps"])

    def grade(self, *, fields: Iterable[Field] = (), as_read: bool = False, timeout: float | None = None) -> Grade:
        """The grade card, with these further fields. Its figures hold within a release."""
        [card] = grade_many([self], fields=fields, as_read=as_read, timeout=timeout, threads=1)
        return cast(Grade, _api.require_unique(card))

    def describe(self) -> Description:
        """The variant's name and its rules in words."""
        return cast(Description, self._call("describe"))

    def fingerprint(self, *, essential: bool = False) -> str:
        """Identifies the puzzle. With `essential`, it is the same for all the disguises of a classic."""
        return cast(str, self._call("fingerprint", essential=essential)["fingerprint"])

    def convert(self, to: Target, *, base_url: str | None = None, solution: bool = True) -> str:
        """The puzzle in another format. A rule that the format cannot hold raises `UnsupportedError`.

        With `solution=False`, no format carries the stored solution.
        """
        return cast(str, self._call("convert", to=to, base_url=base_url, solution=solution)["text"])

    def draw(
        self,
        format: Literal["svg", "png", "pdf", "html"] = "svg",
        *,
        solution: bool = False,
        symbols: Literal["digits", "letters", "colors"] = "digits",
        dpi: int = 150,
        font: str | PathLike[str] | None = None,
    ) -> bytes:
        """The content of a picture file. `font` supplies the characters that the embedded font lacks."""
        entries = _text(_api.require_unique(self.solve())["solution"]) if solution else None
        fallback = None if font is None else Path(font).read_bytes()
        content, missing = _native.draw(self._json, format, entries, symbols, dpi, fallback)
        _warn([f"the font lacks {missing!r}; name one that has them with font="] if missing else [])
        return content

    def _call(self, op: str, **members: Any) -> Any:
        return _api.call(op, puzzle=self._json, **members)

    def _repr_svg_(self) -> str:
        return cast(str, self._call("draw")["svg"])

    def __repr__(self) -> str:
        return f"<Puzzle: {self.describe()['type']}, {self.fingerprint()[:15]}>"

    def __str__(self) -> str:
        return self._json

    def __eq__(self, other: object) -> bool:
        return self._json == other._json if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._json)

    def __reduce__(self) -> tuple[type[Puzzle], tuple[str]]:
        # A document is all that later releases promise to read.
        return type(self), (self._json,)


Puzzle.__module__ = "ninefold"


def read(path: str | PathLike[str]) -> Iterator[Puzzle]:
    """Streams the puzzles of a file in any format. A bad record raises, and the iterator can go on after it."""
    reader = _native.Reader(path)

    def puzzle(record: tuple[str, list[str]]) -> Puzzle:
        _warn(record[1])
        return Puzzle._of_document(record[0])

    return map(puzzle, iter(reader.next_record, None))


def _text(source: object) -> str:
    return source if isinstance(source, str) else _api.to_json(source)


def _warn(notes: list[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=3)
