import pytest

import ninefold

CLASSIC = "...6...97.7....48.6...7.2..31....6..96.1.3.48..8....35..1.2...4.36....7.45...8..."


def test_an_image_is_taken_wherever_a_source_is(tmp_path):
    puzzle = ninefold.Puzzle(CLASSIC)
    image, path = puzzle.draw("png"), tmp_path / "puzzle.png"
    path.write_bytes(image)
    found = [ninefold.Puzzle(image), *ninefold.read(path), ninefold.scan(path).puzzle]
    assert [each.convert("line").strip() for each in found] == [CLASSIC] * 3


def test_a_players_digits_are_progress():
    puzzle = ninefold.Puzzle(CLASSIC)
    scan = ninefold.scan(puzzle.draw("png", solution=True))
    assert scan.puzzle.fingerprint() == puzzle.fingerprint()
    assert (scan.progress, scan.notes, scan.unsure) == (puzzle.solve()["solution"], {}, [])


def test_unsure_cells_warn():
    with pytest.warns(UserWarning, match="unsure of r"):
        assert ninefold.scan(ninefold.Puzzle(CLASSIC[:45] + "." * 36).draw("png")).unsure


def test_a_bad_image_is_refused(tmp_path):
    with pytest.raises(ninefold.InvalidError, match="not a JPEG"):
        ninefold.scan(CLASSIC.encode())
    (tmp_path / "cut.png").write_bytes(ninefold.Puzzle(CLASSIC).draw("png")[:200])
    with pytest.raises(ninefold.InvalidError, match=r"cut\.png: the image is damaged"):
        ninefold.read(tmp_path / "cut.png")
