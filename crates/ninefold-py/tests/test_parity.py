"""Python does what the command line does."""

import inspect
import re
import typing

import pytest

import ninefold
from ninefold import Puzzle
from ninefold.__main__ import with_wildcards

MINI = "1.3..4.22..3.3.1"
# What does each command's work. Any command's puzzle is read by `Puzzle`.
COUNTERPARTS = {
    "solve": [Puzzle.solve],
    "count": [Puzzle.count, Puzzle.estimate],
    "check": [Puzzle.check],
    "analyze": [Puzzle.analyze],
    "hint": [Puzzle.hint, Puzzle.draw],
    "explain": [Puzzle.explain, Puzzle.walkthrough],
    "grade": [Puzzle.grade],
    "techniques": [ninefold.techniques, ninefold.example],
    "generate": [ninefold.generate_many],
    "daily": [ninefold.daily],
    "describe": [Puzzle.describe],
    "fingerprint": [Puzzle.fingerprint],
    "convert": [Puzzle.convert],
    "scan": [ninefold.scan],
    "draw": [Puzzle.draw],
    "book": [ninefold.book, ninefold.book_from_recipe],
}
SHELL_COMMANDS = {"mine", "serve", "completions", "man", "help"}
# Flags about files, output and threads, and `--as-read`, which every command takes whether it searches or not.
SHELL_FLAGS = {"help", "json", "output", "threads", "timeout", "as_read"}
RENAMED = {"rule": "rules", "no_solution": "solution", "hint degree": "hint", "draw to": "format"}
DONE_OTHERWISE = {
    "count estimate": "Puzzle.estimate",
    "daily days": "a loop",
    "convert compact": "str(puzzle)",
    "convert play_only": "the target sudokupad-picture",
    "book save_puzzles": "Book.puzzles",
    "book show_language": "the command itself",
}


def keywords(function):
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            yield from typing.get_args(parameter.annotation)[0].__annotations__
        else:
            yield name


def test_every_command_and_flag_has_a_counterpart(command):
    listed = command("--help").stdout.split("Commands:")[1].split("Options:")[0]
    assert set(re.findall(r"^  (\w+)", listed, re.M)) == COUNTERPARTS.keys() | SHELL_COMMANDS
    missing = set()
    for name, functions in COUNTERPARTS.items():
        known = {keyword for function in [Puzzle, *functions] for keyword in keywords(function)} | SHELL_FLAGS
        for flag in re.findall(r"^ {2,6}(?:-\w, )?--([\w-]+)", command(name, "--help").stdout, re.M):
            key = flag.replace("-", "_")
            if RENAMED.get(f"{name} {key}", RENAMED.get(key, key)) not in known:
                missing.add(f"{name} {key}")
    assert missing == DONE_OTHERWISE.keys()
    targets = re.findall(r"^ +- (\w+):", command("convert", "--help").stdout, re.M)
    assert {*targets, "sudokupad-picture"} == set(typing.get_args(ninefold._puzzle.Target))


def test_exclude_drops_the_same_puzzles_even_in_disguise(command, classics):
    disguised = [line[::-1] for line in classics[:3]]
    made = command("generate", "--seed", 1, "--count", 4, "--exclude", "-", input="\n".join(disguised)).stdout
    assert ninefold.generate_lines(4, seed=1, exclude=disguised) == made.split() == classics[3:7]
    assert "solution" not in ninefold.generate(seed=1, solution=False).document


def test_hints_by_technique_and_from_notes_are_the_same(records):
    puzzle, notes = Puzzle(MINI), [1, [4], 3, 0, 0, 4, 0, 2, 2, 0, 0, 3, 0, 3, 0, 1]
    assert puzzle.hint(technique="NSI")["steps"] == records("hint", MINI, "--technique", "NSI")[0]["steps"] != []
    assert puzzle.hint(notes)["struck"] == records("hint", MINI, "--progress", notes)[0]["struck"] == ["r1c2=2"]


def test_a_solve_from_a_position_is_the_same(records):
    puzzle, position = Puzzle(MINI), "123..4.22..3.3.1"
    [record] = records("explain", MINI, "--progress", position)
    assert (puzzle.explain(position), puzzle.summary(position)) == (record["steps"], record["summary"])
    with pytest.raises(ninefold.InvalidError, match="r1c2"):
        puzzle.explain("143..4.22..3.3.1")


def test_pictures_walkthroughs_and_books_are_the_same_files(command, examples, classics, tmp_path):
    def written(ending, *arguments):
        path = tmp_path / f"file.{ending}"
        assert command(*arguments, "-o", path).returncode == 0
        return path.read_bytes()

    puzzle, position = Puzzle(MINI), "123..4.22..3.3.1"
    assert puzzle.draw(solution=True, coordinates=True) == written("svg", "draw", MINI, "--solution", "--coordinates")
    assert puzzle.draw(progress=position, hint=3) == written("svg", "hint", MINI, "--progress", position)
    assert puzzle.draw(progress=position) != puzzle.draw()
    assert puzzle.walkthrough("pdf", paper="a5") == written("pdf", "explain", MINI, "--paper", "a5")
    book = ninefold.book(classics[:3], title="Drei", language="de", hints=True, heading={"solutions": "So"})
    flags = ["--title=Drei", "--language=de", "--hints", "--heading=solutions=So"]
    assert (book.pdf, book.cover) == (written("pdf", "book", *classics[:3], *flags), None)
    recipe = tmp_path / "recipe.toml"
    recipe.write_text("seed = 7\n[[chapter]]\nsize = 6\ncount = 2")
    first = ninefold.book_from_recipe(recipe, paper="a5", cover=True)
    assert first.pdf == written("pdf", "book", "--recipe", recipe, "--paper=a5", "--cover", tmp_path / "cover.pdf")
    assert first.cover == (tmp_path / "cover.pdf").read_bytes()
    assert not set(first.puzzles) & set(ninefold.book_from_recipe(recipe, exclude=first.puzzles).puzzles)


def test_a_book_refuses_or_skips_unfit_puzzles_and_bad_options(command):
    with pytest.raises(ninefold.NotUniqueError, match=r"puzzle 2: .* more than one"):
        ninefold.book([MINI, "1234............"])
    with pytest.raises(ninefold.InvalidError, match="puzzle 2: it repeats puzzle 1"):
        ninefold.book([MINI, MINI])
    assert ninefold.book([MINI, MINI, "1234............"], skip_bad=True).puzzles == [Puzzle(MINI)]
    with pytest.raises(ninefold.InvalidError, match="a9") as raised:
        ninefold.book([MINI], paper="a9")
    assert str(raised.value) in " ".join(command("book", MINI, "--paper", "a9").stderr.split())


def test_added_rules_estimates_and_quality_are_the_same(records, classics):
    empty = Puzzle("." * 16, rules=["diagonals"])
    assert empty.estimate()["count"] == records("count", "." * 16, "--rule", "diagonals")[0]["count"] == 48
    ours, theirs = (
        Puzzle("." * 81).estimate(20, seed=3),
        records("count", "." * 81, "--estimate", "--samples=20", "--seed=3"),
    )
    assert ours["log10"] == theirs[0]["log10"]
    assert "trivial" in [issue["code"] for issue in Puzzle(classics[0]).grade(quality={"trivial": 0.1})["issues"]]
    assert ninefold.example(ninefold.techniques()[5]["code"])["step"]["code"] == ninefold.techniques()[5]["code"]


def test_wildcards_expand_as_a_unix_shell_would(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.txt", "a[1].txt", "c.json"):
        (tmp_path / name).touch()
    assert with_wildcards(["solve", "*.txt", "a[1]*", "1*3*"]) == ["solve", "a[1].txt", "b.txt", "a[1].txt", "1*3*"]
