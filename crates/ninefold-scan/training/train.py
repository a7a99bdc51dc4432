"""Trains the cell reader. docs/scanning.md has the command, the sources and their licences."""

import argparse
import copy
import csv
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from network import CLASSES, MARKED, UPRIGHT, Floats, Network
from sheets import HANDWRITTEN, NOTES, Artist

PATCH, BATCH, FOLDS = 32, 96, 3
SHEETS, FIRST_STEPS, SECOND_STEPS = 600, 4000, 1000

Bytes = NDArray[np.uint8]


@dataclass
class Cells:
    patches: Bytes
    classes: NDArray[np.int64]
    marked: NDArray[np.bool_]

    def pick(self, indexes: NDArray[np.int64]) -> "Cells":
        return Cells(self.patches[indexes], self.classes[indexes], self.marked[indexes])

    @staticmethod
    def join(parts: list["Cells"]) -> "Cells":
        return Cells(*(np.concatenate([getattr(part, key) for part in parts]) for key in Cells.__annotations__))


def cut(exporter: Path, images: list[Path]) -> list[Bytes]:
    """The patches of each image, from the very code that reads puzzles. Each image must be upright."""
    paths = "".join(f"{image}\n" for image in images).encode()
    output = np.frombuffer(subprocess.run(exporter, input=paths, capture_output=True, check=True).stdout, np.uint8)
    grids = []
    for _ in images:
        end = 1 + int(output[0]) * PATCH * PATCH
        grids.append(output[1:end].reshape(-1, PATCH, PATCH))
        output = output[end:]
    return grids


def drawn_cells(exporter: Path, fonts: Path) -> Cells:
    artist, labels = Artist(fonts, seed=1), []
    with tempfile.TemporaryDirectory() as folder:
        images = [Path(folder, f"{number}.jpg") for number in range(SHEETS)]
        for image in images:
            picture, classes, marked = artist.sheet()
            picture.save(image, quality=artist.random.randint(55, 98))
            labels.append((np.array(classes), np.array(marked)))
        grids = cut(exporter, images)
    return Cells.join([Cells(grid, *label) for grid, label in zip(grids, labels, strict=True) if len(grid) == 81])


def photo_cells(exporter: Path, photos: Path) -> list[tuple[int, Cells]]:
    """Each photo's fold and cells. examples/measure.rs deals the puzzles into folds in the same way."""
    with (photos / "labels.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    puzzles, found = sorted({row["givens"] for row in rows}), []
    for row, grid in zip(rows, cut(exporter, [photos / row["file"] for row in rows]), strict=True):
        entries = [0] * 81 if row["filled"] == "-" else [HANDWRITTEN + int(digit) for digit in row["filled"]]
        classes = [entry if given == "." else int(given) for given, entry in zip(row["givens"], entries, strict=True)]
        if len(grid) == 81:
            found.append((puzzles.index(row["givens"]) % FOLDS, Cells(grid, np.array(classes), np.zeros(81, bool))))
    return found


def distorted(cells: Cells, random: np.random.Generator) -> Floats:
    """Moves each patch a little, bends handwriting, and varies the weight of the ink."""
    count = len(cells.classes)
    y, x = np.mgrid[:PATCH, :PATCH].reshape(2, -1).astype(np.float32) / (PATCH - 1) * 2 - 1
    bulge = (1 - x * x) * (1 - y * y)
    basis = np.stack([np.ones_like(x), x, y, bulge, bulge * x, bulge * y, bulge * x * y, bulge * y * y])
    spread = np.tile(np.array([0.6, 0.4, 0.4, 0.5, 1.2, 0.5, 0, 0]), (count, 1))
    spread[(cells.classes > HANDWRITTEN) & (cells.classes < NOTES), 3:] = [1, 2, 2.5, 4, 3]
    moves = (random.standard_normal((2, count, len(basis))) * spread).astype(np.float32) @ basis
    across, down = np.clip(moves + (np.stack([x, y])[:, None] + 1) * ((PATCH - 1) / 2), 0, PATCH - 1.001)
    left, top = np.floor(across), np.floor(down)
    corner = (top * PATCH + left).astype(np.intp) + np.arange(count)[:, None] * PATCH * PATCH
    ink = cells.patches.ravel().astype(np.float32) / 255
    a, b, c, d = (ink[offset:].take(corner) for offset in (0, 1, PATCH, PATCH + 1))
    upper, lower = a + (b - a) * (across - left), c + (d - c) * (across - left)
    moved = upper + (lower - upper) * (down - top)
    gain, gamma = random.uniform([0.85, -0.7], [1.2, 0.7], (count, 1, 2)).astype(np.float32).transpose(2, 0, 1)
    patches: Floats = np.minimum(gain * moved * (1 + gamma * (1 - moved)), 1).reshape(count, PATCH, PATCH)
    # Small digits are cut out and read with no lines around them.
    bare = (random.random(count) < 0.12) & ~cells.marked
    patches[bare] *= np.pad(np.ones((PATCH - 8, PATCH - 8), np.float32), 4)
    return patches


def train(network: Network, sources: list[Cells], steps: int, peak_rate: float, random: np.random.Generator) -> None:
    for step in range(steps):
        size = BATCH // len(sources)
        cells = Cells.join([source.pick(random.integers(len(source.classes), size=size)) for source in sources])
        patches, is_upright = distorted(cells, random), np.arange(BATCH) % 8 > 0
        for index in np.flatnonzero(~is_upright):
            turn = int(random.integers(1, 8))
            patches[index] = np.rot90(patches[index].T if turn > 3 else patches[index], turn).copy()
        outputs = network.forward(patches)
        slope = np.exp(np.maximum(outputs - outputs[:, :CLASSES].max(1, keepdims=True), -25).clip(max=0))
        slope /= slope[:, :CLASSES].sum(1, keepdims=True)
        slope[np.arange(BATCH), cells.classes] -= 1
        slope[~is_upright] = 0
        chances = 1 / (1 + np.exp(-outputs.clip(-25, 25)))
        is_digit = (cells.classes > 0) & (cells.classes < NOTES)
        slope[:, UPRIGHT] = (chances[:, UPRIGHT] - is_upright) * is_digit * np.where(is_upright, 0.1, 0.7)
        slope[:, MARKED] = chances[:, MARKED] - cells.marked
        network.learn(slope / BATCH, peak_rate * min((step + 1) / 100, 1) * (1 - step / steps))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--exporter", type=Path, required=True, help="the built example `patches`")
    parser.add_argument("--photos", type=Path, required=True, help="the folder with labels.tsv")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--out", type=Path, required=True, help="a folder for weights.bin and the validation weights")
    arguments = parser.parse_args()
    arguments.out.mkdir(exist_ok=True)
    random = np.random.default_rng(1)
    drawn, photos = drawn_cells(arguments.exporter, arguments.fonts), photo_cells(arguments.exporter, arguments.photos)
    base = Network(random)
    train(base, [drawn], FIRST_STEPS, 2.5e-3, random)
    base.save(arguments.out / "no-photos.bin")
    for held_out in [None, *range(FOLDS)]:
        network, seen = copy.deepcopy(base), Cells.join([cells for fold, cells in photos if fold != held_out])
        train(network, [drawn, drawn, seen], SECOND_STEPS, 1e-3, random)
        network.save(arguments.out / ("weights.bin" if held_out is None else f"fold-{held_out}.bin"))


if __name__ == "__main__":
    main()
