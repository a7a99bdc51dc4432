"""One puzzle, and the puzzles of a file."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast

from . import _api, _native
from ._batch import Field, grade_many
from ._errors import InvalidError
from ._fonts import FontFiles, font_files, printed
from .results import Analysis, Check, Count, Description, Estimate, Grade, Hint, Judgement, Outcome, Step, Summary

if TYPE_CHECKING:
    from numpy.typing import NDArray

GridLike: TypeAlias = "str | Sequence[int | None] | Sequence[Sequence[int | None]] | NDArray[Any]"
PositionLike: TypeAlias = "GridLike | Sequence[int | Sequence[int] | None]"
"""A grid, in which a list of digits in a cell's place is that cell's notes."""
Puzzles: TypeAlias = "Iterable[Puzzle | str]"
Target: TypeAlias = Literal[
    "json",
    "line",
    "grid",
    "prose",
    "csv",
    "link",
    "fpuzzles",
    "sudokupad",
    "sudokupad-picture",
    "iss",
    "ipuz",
    "pencilmark",
]


class Puzzle:
    """A valid puzzle, which never changes. It need not have a solution.

    Every `timeout` is in seconds. `threads` lets one long search use several cores, by default all.
    `as_read` asks for the verdict on the rules that were read, whatever is `unread`.
    """

    __slots__ = ("_json",)
    _json: str

    def __init__(
        self, source: GridLike | Mapping[str, Any] | bytes, *, assume: Iterable[str] = (), rules: Iterable[str] = ()
    ) -> None:
        """Reads text in any format that holds one puzzle, a document, a list or array of cells, or an image's bytes.

        `assume` gives groups of a link's drawings a rule, as in "green lines: renban". `rules` adds rules that need no
        cells, such as "antiknight".
        """
        added = additions(assume, rules)
        self._json, notes = (
            _native.scan(source, added)[0] if isinstance(source, bytes) else _native.parse(_text(source), added)
        )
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

    def estimate(
        self,
        samples: int | None = None,
        *,
        seed: int = 0,
        as_read: bool = False,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> Estimate:
        """Counts the solutions if they are few, and otherwise estimates how many there are."""
        found, timed_out = _native.estimate(self._json, samples, seed, as_read, (timeout, threads))
        return cast(Estimate, json.loads(found) | {"timed_out": timed_out})

    def check(self, answer: GridLike | None = None, *, as_read: bool = False, timeout: float | None = None) -> Check:
        """Checks an answer or, without one, that the puzzle has one solution and stores no other."""
        return cast(Check, self._call("check", answer=answer, as_read=as_read, timeout=timeout))

    def analyze(self, *, as_read: bool = False, timeout: float | None = None, threads: int | None = None) -> Analysis:
        """The setter's view: true candidates, and spare clues, a conflict or the cells in doubt."""
        return cast(Analysis, self._call("analyze", as_read=as_read, timeout=timeout, threads=threads))

    def hint(
        self,
        progress: PositionLike | None = None,
        *,
        technique: str | None = None,
        assume_unique: bool = False,
        as_read: bool = False,
        timeout: float | None = None,
    ) -> Hint:
        """The easiest way to the next digit, from a player's position or from the givens.

        With a `technique`'s code, its `steps` are all that technique's instances, and `assume_unique` lets uniqueness
        techniques run unproved.
        """
        asked = {"progress": progress, "technique": technique, "assume_unique": assume_unique}
        return cast(Hint, _api.require_unique(self._call("hint", **asked, as_read=as_read, timeout=timeout)))

    def judge(
        self, move: str, progress: PositionLike | None = None, *, as_read: bool = False, timeout: float | None = None
    ) -> Judgement:
        """Judges a placement such as `r2c8=3`, or an elimination such as `r4c5#7`, in a position."""
        reply = self._call("judge", move=move, progress=progress, as_read=as_read, timeout=timeout)
        return cast(Judgement, _api.require_unique(reply))

    def explain(
        self, progress: PositionLike | None = None, *, as_read: bool = False, timeout: float | None = None
    ) -> list[Step]:
        """The solve by logic, from the givens or from a position. A position with a mistake raises `InvalidError`."""
        return cast("list[Step]", self._explanation(progress, as_read=as_read, timeout=timeout)["steps"])

    def summary(
        self, progress: PositionLike | None = None, *, as_read: bool = False, timeout: float | None = None
    ) -> Summary:
        """The break-in of that solve, and the few steps that matter."""
        return cast(Summary, self._explanation(progress, as_read=as_read, timeout=timeout)["summary"])

    def grade(
        self,
        *,
        fields: Iterable[Field] = (),
        quality: Mapping[str, float | bool] | None = None,
        as_read: bool = False,
        timeout: float | None = None,
    ) -> Grade:
        """The grade card, with further `fields`, and checks that `quality` tunes. Its figures hold within a release."""
        [card] = grade_many([self], fields=fields, quality=quality, as_read=as_read, timeout=timeout, threads=1)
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
        progress: PositionLike | None = None,
        hint: Literal[1, 2, 3] | None = None,
        symbols: Literal["digits", "letters", "colors"] = "digits",
        captions: Literal["needed", "all", "none"] = "needed",
        coordinates: bool = False,
        greyscale: bool = False,
        large_print: bool = False,
        dpi: int = 150,
        font: FontFiles = None,
        timeout: float | None = None,
    ) -> bytes:
        """The content of a picture file: with the `solution`, or a player's `progress` and so many degrees of a `hint`.

        `font` supplies the characters that the embedded font lacks.
        """
        if solution and (progress is not None or hint is not None):
            raise InvalidError("a picture with the solution has no room for progress or a hint")
        content = {"solution": solution, "progress": None if progress is None else _text(progress), "hint": hint}
        look = {"symbols": symbols, "captions": captions, "coordinates": coordinates, "greyscale": greyscale}
        picture = {"format": format, "dpi": dpi, "large_print": large_print, **content, **look}
        return printed(_native.draw(self._json, picture, font_files(font), (timeout, 1)))

    def walkthrough(
        self,
        format: Literal["html", "pdf"] = "html",
        *,
        paper: str = "a4",
        font: FontFiles = None,
        timeout: float | None = None,
    ) -> bytes:
        """The content of a page or a PDF that illustrates each step of the solve."""
        if format not in ("html", "pdf"):
            raise InvalidError(f"unknown format {format!r}; use html or pdf")
        sheet = paper if format == "pdf" else None
        return printed(_native.walkthrough(self._json, sheet, font_files(font), (timeout, 1)))

    def _call(self, op: str, **members: Any) -> Any:
        return _api.call(op, puzzle=self._json, **members)

    def _explanation(self, progress: PositionLike | None, **limits: Any) -> Any:
        reply = _api.require_unique(self._call("explain", progress=progress, **limits))
        if reply.get("mistakes"):
            raise InvalidError(reply["summary"]["text"])
        return reply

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


def read(path: str | PathLike[str], *, assume: Iterable[str] = (), rules: Iterable[str] = ()) -> Iterator[Puzzle]:
    """Streams the puzzles of a file in any format. A bad record raises, and the iterator can go on after it."""
    reader, added = _native.Reader(path), additions(assume, rules)

    def puzzle(record: tuple[str, list[str]]) -> Puzzle:
        _warn(record[1])
        return Puzzle._of_document(record[0])

    return map(puzzle, iter(lambda: reader.next_record(added), None))


def additions(assume: Iterable[str] = (), rules: Iterable[str] = ()) -> _native.Additions:
    return _native.Additions(_api.listed(assume), _api.listed(rules))


def puzzle_texts(puzzles: Puzzles) -> list[str]:
    if isinstance(puzzles, str):
        raise TypeError("give a list of puzzles, not one text; ninefold.read() gives those of a file")
    return [str(puzzle) for puzzle in puzzles]


def _text(source: object) -> str:
    return source if isinstance(source, str) else _api.to_json(source)


def _warn(notes: list[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=3)
