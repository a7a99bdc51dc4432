"""Print-ready books."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from typing import TypedDict, Unpack

from . import _native
from ._errors import InvalidError, UnsupportedError, not_unique
from ._fonts import FontFiles, font_files, printed
from ._puzzle import Puzzle, Puzzles, puzzle_texts


class BookOptions(TypedDict, total=False):
    """How a book looks. The keys mean what the flags of `ninefold book` do, and `cover` asks for one."""

    title: str
    subtitle: str
    author: str
    notice: str
    per_page: int
    paper: str
    gutter: str
    large_print: bool
    color: bool
    symbols: str
    keep_order: bool
    heading: Mapping[str, str]
    language: str | PathLike[str]
    hints: bool
    cover: bool
    blurb: str
    cover_color: str
    spine: str


@dataclass(frozen=True, repr=False)
class Book:
    """The content of a book's PDF and of its cover's, and the puzzles in it."""

    pdf: bytes
    cover: bytes | None
    puzzles: list[Puzzle]


Book.__module__ = "ninefold"


def book(
    puzzles: Puzzles,
    *,
    skip_bad: bool = False,
    font: FontFiles = None,
    timeout: float | None = None,
    threads: int | None = None,
    **options: Unpack[BookOptions],
) -> Book:
    """A book of these puzzles and their solutions. One that repeats or is not unique raises, unless `skip_bad`."""
    numbered = dict(_without_repeats(map(Puzzle, puzzle_texts(puzzles)), skip_bad))
    texts, flags = puzzle_texts(numbered.values()), list(_flags(options))
    files, statuses = _native.book_of_puzzles(texts, skip_bad, flags, font_files(font), (timeout, threads))
    unfit = {number: status for number, status in zip(numbered, statuses, strict=True) if status != "unique"}
    if files is None:
        number = min(unfit)
        error = not_unique(unfit[number], numbered[number].unread)
        error.args = (f"puzzle {number}: {error}",)
        raise error
    kept = [puzzle for number, puzzle in numbered.items() if number not in unfit]
    return Book(printed(files[0]), files[1] and printed(files[1]), kept)


def book_from_recipe(
    recipe: str | PathLike[str],
    *,
    exclude: Puzzles = (),
    font: FontFiles = None,
    timeout: float | None = None,
    threads: int | None = None,
    **options: Unpack[BookOptions],
) -> Book:
    """Makes the puzzles and the book that a TOML file describes. The options override the file's."""
    asked = puzzle_texts(exclude), list(_flags(options)), font_files(font)
    (pages, cover), made = _native.book_of_recipe(recipe, *asked, (timeout, threads))
    return Book(printed(pages), cover and printed(cover), [Puzzle._of_document(document) for document in made])


def _flags(options: Mapping[str, object]) -> Iterator[str]:
    """The command line's own parser reads the options, so that they mean the same and fail alike."""
    for key, value in options.items():
        flag = f"--{key.replace('_', '-')}"
        if isinstance(value, Mapping):
            yield from (f"{flag}={name}={text}" for name, text in value.items())
        elif value is True:
            yield flag
        elif value is not False and value is not None:
            yield f"{flag}={value}"


def _without_repeats(puzzles: Iterator[Puzzle], skips: bool) -> Iterator[tuple[int, Puzzle]]:
    exact: dict[str, int] = {}
    essential: dict[str, int] = {}
    for number, puzzle in enumerate(puzzles, 1):
        if (first := exact.setdefault(puzzle.fingerprint(), number)) != number:
            if skips:
                continue
            raise InvalidError(f"puzzle {number}: it repeats puzzle {first}")
        with suppress(UnsupportedError):
            if (first := essential.setdefault(puzzle.fingerprint(essential=True), number)) != number:
                warnings.warn(f"puzzle {number}: it repeats puzzle {first} in disguise", stacklevel=3)
        yield number, puzzle
