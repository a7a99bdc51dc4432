"""Makes harder cases of the labelled photos, each kind in a folder like theirs, with random orientation tags."""

import argparse
from pathlib import Path
from random import Random

from PIL import ExifTags, Image, ImageChops

FRAME = (1600, 1200)
# The columns of text under one photo's puzzle.
TEXT = ("printed/image1087.jpg", (0, 1060, 540, 1280))


class Spoiler:
    def __init__(self, photos: Path) -> None:
        self.random = Random(1)
        self.text = Image.open(photos / TEXT[0]).crop(TEXT[1])

    def turned(self, photo: Image.Image) -> Image.Image:
        angle = self.random.choice([90, 180, 270]) + self.random.choice([0, self.random.uniform(-45, 45)])
        return photo.rotate(angle, Image.Resampling.BILINEAR, expand=True, fillcolor=(70, 50, 40))

    def wide(self, photo: Image.Image) -> Image.Image:
        """Small, among print. A cell is then about 20 to 40 pixels wide."""
        random = self.random
        scale = random.uniform(290, 420) / min(photo.size)
        photo = photo.resize((round(photo.width * scale), round(photo.height * scale)), Image.Resampling.BILINEAR)
        frame = Image.new("RGB", FRAME, tuple(random.randint(20, 220) for _ in "rgb"))
        for piece in [self.text] * 12 + [photo]:
            frame.paste(piece, (random.randint(0, FRAME[0] - piece.width), random.randint(0, FRAME[1] - piece.height)))
        return frame

    def large(self, photo: Image.Image) -> Image.Image:
        """12 megapixels, with a sensor's grain."""
        scale = (12e6 / photo.width / photo.height) ** 0.5
        size = (round(photo.width * scale), round(photo.height * scale))
        grain = Image.frombytes("L", size, self.random.randbytes(size[0] * size[1])).point(lambda level: level // 18)
        return ImageChops.add(photo.resize(size, Image.Resampling.BILINEAR), grain.convert("RGB"), offset=-7)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="the folder with labels.tsv")
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    labels, spoiler = (arguments.photos / "labels.tsv").read_text(), Spoiler(arguments.photos)
    files = [row.split("\t")[0] for row in labels.splitlines()[1:]]
    for spoil, chosen in [(spoiler.turned, files[::3]), (spoiler.wide, files[1::3]), (spoiler.large, files[2::9])]:
        folder = arguments.out / spoil.__name__
        for file in chosen:
            tags = Image.Exif()
            tags[ExifTags.Base.Orientation] = spoiler.random.randint(1, 8)
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            spoil(Image.open(arguments.photos / file)).save(folder / file, quality=88, exif=tags)
        # All the labels, so that each photo keeps its fold.
        (folder / "labels.tsv").write_text(labels)


if __name__ == "__main__":
    main()
