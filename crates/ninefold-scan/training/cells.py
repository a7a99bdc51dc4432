"""Labelled cells to train on, cut by the very code that reads puzzles."""

import csv
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from sheets import HANDWRITTEN, Artist

PATCH, FOLDS, SHEETS = 32, 3, 1200


@dataclass
class Cells:
    patches: Tensor
    classes: Tensor
    marked: Tensor

    def pick(self, indexes: Tensor) -> "Cells":
        return Cells(self.patches[indexes], self.classes[indexes], self.marked[indexes])

    @staticmethod
    def join(parts: list["Cells"]) -> "Cells":
        return Cells(*(torch.cat([getattr(part, key) for part in parts]) for key in Cells.__annotations__))


def cut(exporter: list[str], images: list[Path]) -> list[Tensor]:
    """The patches of each image, which must be upright."""
    paths = "".join(f"{image}\n" for image in images).encode()
    written = subprocess.run(exporter, input=paths, capture_output=True, check=True).stdout
    output, grids = torch.frombuffer(bytearray(written), dtype=torch.uint8), []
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
            picture.save(image, quality=artist.random.randint(50, 98))
            labels.append((torch.tensor(classes), torch.tensor(marked)))
        grids = cut([str(exporter), "--cropped"], images)
    return Cells.join([Cells(grid, *label) for grid, label in zip(grids, labels, strict=True)])


def photo_cells(exporter: Path, photos: Path) -> list[tuple[int, Cells]]:
    """Each photo's fold and cells. examples/measure.rs deals the puzzles into folds in the same way."""
    with (photos / "labels.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    puzzles, found = sorted({row["givens"] for row in rows}), []
    for row, grid in zip(rows, cut([str(exporter)], [photos / row["file"] for row in rows]), strict=True):
        entries = [0] * 81 if row["filled"] == "-" else [HANDWRITTEN + int(digit) for digit in row["filled"]]
        classes = [entry if given == "." else int(given) for given, entry in zip(row["givens"], entries, strict=True)]
        if len(grid) == 81:
            cells = Cells(grid, torch.tensor(classes), torch.zeros(81, dtype=torch.bool))
            found.append((puzzles.index(row["givens"]) % FOLDS, cells))
    return found
