"""The convolutional network of src/network.rs, with batch normalisation that is folded away when it is saved."""

from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import BatchNorm2d, Linear, functional

CLASSES = 21
UPRIGHT, MARKED = CLASSES, CLASSES + 1
# Kernel side, stride and output channels of the hidden layers. Each is followed by a ReLU.
LAYERS = [(6, 2, 32), (4, 2, 64), (3, 1, 64), (4, 1, 128)]
# Weights are stored as 16-bit multiples of 1 / FIXED_POINT.
FIXED_POINT = 2048


class Network:
    def __init__(self) -> None:
        channels = pairwise([1, *(outputs for _, _, outputs in LAYERS)])
        # Muon takes matrices, so a kernel is kept as a row for each output.
        self.kernels = [
            Linear(side * side * inputs, outputs, bias=False).weight
            for (side, _, _), (inputs, outputs) in zip(LAYERS, channels, strict=True)
        ]
        self.norms = [BatchNorm2d(outputs, momentum=0.03) for _, _, outputs in LAYERS]
        self.head = Linear(LAYERS[-1][2], CLASSES + 2)

    def forward(self, patches: Tensor) -> Tensor:
        values = patches[..., None].bfloat16()
        for index, (side, stride, outputs) in enumerate(LAYERS):
            kernel = self.kernels[index].bfloat16()
            # A plain product is quicker where there is one channel, or one place for the kernel.
            if index == 0:
                values = values.unfold(1, side, stride).unfold(2, side, stride).flatten(3) @ kernel.T
            elif side == values.shape[1]:
                values = (values.flatten(1) @ kernel.T)[:, None, None]
            else:
                kernel = kernel.view(outputs, side, side, -1).permute(0, 3, 1, 2)
                values = functional.conv2d(values.permute(0, 3, 1, 2), kernel, stride=stride).permute(0, 2, 3, 1)
            values = self.norms[index](values.permute(0, 3, 1, 2)).relu_().permute(0, 2, 3, 1)
        return self.head(values.flatten(1).float())

    def optimisers(self, rate: float) -> list[torch.optim.Optimizer]:
        others = [weights for layer in [*self.norms, self.head] for weights in layer.parameters()]
        return [
            torch.optim.Muon(self.kernels, rate, weight_decay=0.03, momentum=0.9, ns_steps=3),
            torch.optim.AdamW(others, rate / 3, weight_decay=0.01, fused=True),
        ]

    def save(self, path: Path) -> None:
        """For each layer, a row for each input of its kernel, and a last row of biases."""
        parts = []
        for kernel, norm in zip(self.kernels, self.norms, strict=True):
            scale = norm.weight / (norm.running_var + norm.eps).sqrt()
            parts += [kernel.T * scale, norm.bias - norm.running_mean * scale]
        scaled = torch.cat([part.flatten() for part in [*parts, self.head.weight.T, self.head.bias]]) * FIXED_POINT
        if scaled.abs().max() > 32767:
            raise OverflowError("a weight is too large for FIXED_POINT")
        path.write_bytes(scaled.detach().round().numpy().astype("<i2").tobytes())
