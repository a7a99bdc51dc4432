import datetime
import json
import pickle
import signal
import subprocess
import sys
import threading
import time
from xml.etree import ElementTree

import numpy as np
import pytest

import ninefold
from ninefold import Puzzle

MINI = "1.3..4.22..3.3.1"
MINI_SOLUTION = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]
EMPTY = "." * 81


def test_results_are_those_of_the_command(examples, records):
    path = examples / "killer.json"
    [puzzle] = ninefold.read(path)
    results = {
        "solve": puzzle.solve(),
        "check": puzzle.check(),
        "analyze": puzzle.analyze(),
        "grade": puzzle.grade(),
        "explain": {"steps": puzzle.explain()},
        "hint": {"steps": puzzle.hint()["steps"]},
        "describe": puzzle.describe(),
        "fingerprint": {"fingerprint": puzzle.fingerprint()},
    }
    for name, result in results.items():
        [record] = records(name, path)
        assert result == {key: record.get(key) for key in result}, name


def test_a_puzzle_is_read_from_text_lists_arrays_and_documents():
    cells = [0 if cell == "." else int(cell) for cell in MINI]
    puzzle = Puzzle.parse(MINI)
    sources = [cells, np.array(cells).reshape(4, 4), puzzle.document, puzzle.convert("link"), str(puzzle)]
    floats = np.array(cells, float).reshape(4, 4)
    sources += [floats, floats.ravel(), np.where(floats == 0, np.nan, floats)]
    assert {Puzzle(source) for source in sources} == {puzzle}


def test_counts_and_answers():
    assert Puzzle("." * 16).count()["count"] == 288
    assert Puzzle(EMPTY).count(7) == {"count": 7, "exact": False, "timed_out": False}
    assert Puzzle(MINI).check(np.array(MINI_SOLUTION))["status"] == "solved"
    assert Puzzle(MINI).check("1.33.4.22..3.3.1")["conflicts"][0]["cells"] == ["r1c3", "r1c4"]
    assert Puzzle(MINI).hint("143..4.22..3.3.1")["mistakes"] == ["r1c2"]


def test_a_wrong_stored_solution_fails_the_check():
    document = Puzzle(MINI).document | {"solution": [1, 4, *MINI_SOLUTION[2:]]}
    assert Puzzle(document).check() == {"status": "wrong", "differences": ["r1c2"]}


def test_pictures():
    puzzle = Puzzle(Puzzle(MINI).document | {"meta": {"title": "<script>&"}})
    assert puzzle.draw("png").startswith(b"\x89PNG")
    assert puzzle.draw("pdf").startswith(b"%PDF")
    assert puzzle.draw(solution=True) != puzzle.draw()
    assert not any("script" in element.tag for element in ElementTree.fromstring(puzzle._repr_svg_()).iter())
    with pytest.warns(UserWarning, match="数"):
        Puzzle(puzzle.document | {"meta": {"title": "数"}}).draw("png")


def test_puzzles_and_errors_pickle(examples):
    [puzzle] = ninefold.read(examples / "samurai.json")
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    error = pickle.loads(pickle.dumps(ninefold.InvalidError("message", 3, "rules[0]", "fix")))
    assert (str(error), error.line, error.path, error.fix) == ("message", 3, "rules[0]", "fix")


def test_bad_input_raises_the_commands_message(command):
    document = Puzzle(MINI).document
    document["rules"].append({"type": "cgae"})
    for text in [json.dumps(document), "1" * 80, "{"]:
        with pytest.raises(ninefold.Error) as raised:
            Puzzle(text)
        assert str(raised.value) in command("solve", input=text).stderr


def test_fog_that_leaves_no_way_in_raises():
    document = Puzzle(MINI).document | {"format_version": 2}
    document["rules"].append({"type": "fog", "lit": ["r1c1"]})
    puzzle = Puzzle(document)
    for call in [puzzle.hint, puzzle.explain, puzzle.summary, puzzle.grade, lambda: puzzle.walkthrough("html")]:
        with pytest.raises(ninefold.NotUniqueError, match="the fog leaves lit") as raised:
            call()
        assert raised.value.status == "fog"


def test_each_failure_has_its_class(examples):
    with pytest.raises(ninefold.NotUniqueError) as raised:
        Puzzle(EMPTY).grade()
    assert raised.value.status == "multiple"
    with pytest.raises(ninefold.UnsupportedError, match="cage"):
        next(ninefold.read(examples / "killer.json")).convert("line")
    with pytest.raises(ninefold.Error, match="17"):
        ninefold.generate(givens=16)
    with pytest.raises(ninefold.InvalidError, match="seed"):
        ninefold.generate(seed=-1)
    with pytest.raises(ninefold.InvalidError, match='did you mean "steps"'):
        Puzzle(MINI).grade(fields=["step"])
    with pytest.raises(ValueError, match="timeout"):
        Puzzle(MINI).solve(timeout=-1)
    with pytest.raises(FileNotFoundError, match="absent"):
        ninefold.read(examples / "absent")


def test_reading_goes_on_after_a_bad_record(tmp_path, classics):
    path = tmp_path / "three.txt"
    path.write_text(f"{classics[0]}\n{classics[1][:-1]}\n{classics[2]}\n")
    puzzles = ninefold.read(path)
    assert next(puzzles) == Puzzle(classics[0])
    with pytest.raises(ninefold.InvalidError) as raised:
        next(puzzles)
    assert raised.value.line == 2
    assert list(puzzles) == [Puzzle(classics[2])]


def test_seeds_and_dates_give_the_commands_puzzles(records):
    made = records("generate", "--variant", "killer", "--size", 6, "--givens", "0-4", "--seed", 5, "--count", 2)
    assert ninefold.generate(variant="killer", size=6, givens=(0, 4), seed=5, number=1) == Puzzle(made[1]["puzzle"])
    for size in (4, 9):
        [daily] = records("daily", "--date", "2028-02-29", "--size", size, "--seed", "my-site")
        assert ninefold.daily(datetime.date(2028, 2, 29), size=size, seed="my-site") == Puzzle(daily["puzzle"])


def test_a_long_call_lets_other_threads_run():
    counted = []
    counter = threading.Thread(target=lambda: counted.append(Puzzle(EMPTY).count(timeout=1, threads=1)))
    counter.start()
    turns = 0
    while counter.is_alive():
        turns += 1
        time.sleep(0.001)
    assert counted[0]["timed_out"]
    # With the GIL held there would be a turn or two.
    assert turns > 5


@pytest.mark.parametrize("call", [f"Puzzle('{EMPTY}').count()", "generate_lines(10**8, level='hard')"])
def test_ctrl_c_stops_an_endless_call(call):
    script = f"""if True:
        import signal, threading, ninefold
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
        ninefold.{call}"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert "KeyboardInterrupt" in ended.stderr
    assert ended.returncode == -signal.SIGINT


def test_the_command_has_its_exit_codes(command):
    assert [command("solve", text).returncode for text in (MINI, EMPTY, "--nothing")] == [0, 1, 2]


def test_an_unread_rule_leaves_no_verdict(partly_read):
    assert partly_read.unread == ["a grey line"]
    assert partly_read.solve() == partly_read.count() == {"status": "unread", "unread": ["a grey line"]}
    assert partly_read.count(as_read=True)["count"] == 12
    for call in partly_read.hint, partly_read.explain, partly_read.grade:
        with pytest.raises(ninefold.NotUniqueError, match="a grey line"):
            call()
        with pytest.raises(ninefold.NotUniqueError, match="more than one"):
            call(as_read=True)
    with pytest.raises(ninefold.UnsupportedError, match="a grey line"):
        ninefold.generate(spec=partly_read.document)


def test_an_export_can_leave_the_solution_out():
    puzzle = ninefold.generate(size=4, seed=1)
    for target in "json", "fpuzzles", "ipuz":
        assert '"solution"' in puzzle.convert(target)
        assert '"solution"' not in puzzle.convert(target, solution=False)


def test_a_solution_has_its_regions_and_may_have_a_zero():
    puzzle = ninefold.Puzzle(".Shape~3x3~0-2.NoBoxes.ChaosConstruction.~R1C1_0")
    outcome = puzzle.solve(first=True)
    assert puzzle.document["givens"][:2] == [0, -1]
    assert sorted(outcome["solution"]) == [0, 0, 0, 1, 1, 1, 2, 2, 2]
    assert sorted(outcome["hidden"]["regions"]) == [1, 1, 1, 2, 2, 2, 3, 3, 3]
    assert "pencilmark-puzzle" in ninefold.Puzzle("1" + "." * 15).convert("pencilmark")
