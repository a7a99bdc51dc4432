"""Trains the cell reader. README.md has the commands, and docs/scanning.md the sources and their licences."""

import argparse
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from cells import FOLDS, PATCH, Cells, drawn_cells, photo_cells
from network import CLASSES, MARKED, UPRIGHT, Network
from sheets import HANDWRITTEN, NOTES

BATCH, FIRST_STEPS, SECOND_STEPS = 128, 9000, 500
# So many patches of a batch are turned or mirrored, to learn which way is up.
TURNED = 14

Y, X = torch.cartesian_prod(*[torch.linspace(-1, 1, PATCH)] * 2).T
BULGE = (1 - X * X) * (1 - Y * Y)
# Ways to move a patch's pixels. Those with a bulge leave the cell's lines where they are.
WARPS = torch.stack([X**0, X, Y, BULGE, BULGE * X, BULGE * Y, BULGE * X * Y, BULGE * Y * Y, BULGE * X * X])
# Their standard deviations in pixels, for print and for handwriting.
SPREADS = torch.tensor([[0.7, 0.45, 0.45, 0.6, 1.2, 0.7, 0, 0, 0], [0.7, 0.45, 0.45, 1.2, 2.4, 2.6, 5, 4, 4]])


def distorted(cells: Cells) -> Tensor:
    """Moves each patch a little, bends handwriting, and varies the weight of the ink."""
    count = len(cells.classes)
    spreads = SPREADS[((cells.classes > HANDWRITTEN) & (cells.classes < NOTES)).long()]
    places = (torch.randn(count, 2, len(WARPS)) * spreads[:, None] * (2 / PATCH)) @ WARPS + torch.stack([X, Y])
    places = places.view(count, 2, PATCH, PATCH).permute(0, 2, 3, 1)
    ink = functional.grid_sample(cells.patches[:, None] / 255, places, padding_mode="border", align_corners=True)[:, 0]
    gain, gamma = torch.rand(2, count, 1, 1)
    patches = ((0.8 + 0.4 * gain) * ink * (1 + (1.6 * gamma - 0.8) * (1 - ink))).clamp_(max=1)
    # Small digits are cut out and read with no lines around them.
    bare = (torch.rand(count) < 0.12) & ~cells.marked
    patches[bare] *= functional.pad(torch.ones(PATCH - 8, PATCH - 8), [4] * 4)
    return patches


def loss_of(network: Network, cells: Cells) -> Tensor:
    patches = distorted(cells)
    for index in range(TURNED):
        turn = 1 + index % 7
        patches[index] = (patches[index].T if turn > 3 else patches[index]).rot90(turn).clone()
    outputs, is_upright = network.forward(patches), torch.arange(BATCH) >= TURNED
    say = ((cells.classes > 0) & (cells.classes < NOTES)) * torch.where(is_upright, 0.1, 0.8)
    return (
        functional.cross_entropy(outputs[TURNED:, :CLASSES], cells.classes[TURNED:])
        + functional.binary_cross_entropy_with_logits(outputs[:, UPRIGHT], is_upright.float(), say)
        + functional.binary_cross_entropy_with_logits(outputs[:, MARKED], cells.marked.float())
    )


def train(network: Network, cells: Cells, shares: Tensor, steps: int, rate: float) -> None:
    """Draws each cell as often as its share says. The rate rises briefly, and then falls to nothing."""
    optimisers = network.optimisers(rate)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 50, 1 - step / steps))
        for optimiser in optimisers
    ]
    recent = 0.0
    for step, batch in enumerate(torch.multinomial(shares, steps * BATCH, replacement=True).view(steps, BATCH), 1):
        loss = loss_of(network, cells.pick(batch))
        loss.backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        recent += loss.item() / 200
        if step % 200 == 0:
            print(f"step {step} of {steps}: loss {recent:.3f}", flush=True)
            recent = 0.0


def pretrain(exporter: Path, fonts: Path, out: Path) -> None:
    drawn, network = drawn_cells(exporter, fonts), Network()
    train(network, drawn, torch.ones(len(drawn.classes)), FIRST_STEPS, 0.012)
    torch.save((drawn, network), out / "pretrained.pt")
    network.save(out / "no-photos.bin")


def tune_without(held_out: int | None, photos: list[tuple[int, Cells]], out: Path) -> None:
    drawn, network = torch.load(out / "pretrained.pt", weights_only=False)
    seen = Cells.join([cells for fold, cells in photos if fold != held_out])
    # Most cells of the photos are empty, and teach little.
    worth = torch.where(seen.classes > HANDWRITTEN, 6.0, torch.where(seen.classes > 0, 2.0, 1.0))
    shares = torch.cat([torch.full([len(drawn.classes)], 0.6 / len(drawn.classes)), 0.4 * worth / worth.sum()])
    torch.manual_seed(2)
    train(network, Cells.join([drawn, seen]), shares, SECOND_STEPS, 0.003)
    network.save(out / ("weights.bin" if held_out is None else f"fold-{held_out}.bin"))


def tune(exporter: Path, folder: Path, out: Path) -> None:
    photos = photo_cells(exporter, folder)
    for held_out in [None, *range(FOLDS)]:
        tune_without(held_out, photos, out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=["pretrain", "tune"], help="first on drawings, then on photos too")
    parser.add_argument("source", type=Path, help="the folder of fonts, or the folder with the photos' labels.tsv")
    parser.add_argument("--exporter", type=Path, required=True, help="the built example `patches`")
    parser.add_argument("--out", type=Path, required=True, help="a folder for the weights, the same in both stages")
    arguments = parser.parse_args()
    arguments.out.mkdir(exist_ok=True)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    (pretrain if arguments.stage == "pretrain" else tune)(arguments.exporter, arguments.source, arguments.out)


if __name__ == "__main__":
    main()
