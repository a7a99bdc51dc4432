"""Read, check, solve, explain, grade, generate and draw classic and variant sudoku."""

from ._batch import ArraySolutions, Solutions, grade_many, solve_many
from ._book import Book, BookOptions, book, book_from_recipe
from ._errors import Error, InvalidError, NotUniqueError, OutOfReachError, TimedOutError, UnsupportedError
from ._generate import RequestOptions, daily, generate, generate_lines, generate_many
from ._native import VERSION as __version__
from ._puzzle import Puzzle, read
from ._scan import Scan, scan
from ._techniques import example, techniques

__all__ = [
    "ArraySolutions",
    "Book",
    "BookOptions",
    "Error",
    "InvalidError",
    "NotUniqueError",
    "OutOfReachError",
    "Puzzle",
    "RequestOptions",
    "Scan",
    "Solutions",
    "TimedOutError",
    "UnsupportedError",
    "__version__",
    "book",
    "book_from_recipe",
    "daily",
    "example",
    "generate",
    "generate_lines",
    "generate_many",
    "grade_many",
    "read",
    "scan",
    "solve_many",
    "techniques",
]
