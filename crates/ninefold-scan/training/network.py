"""The convolutional network of src/network.rs, with its gradients and Adam."""

from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]

CLASSES = 21
UPRIGHT, MARKED = CLASSES, CLASSES + 1
# Kernel side, stride and output channels. Every layer but the last is followed by a ReLU.
LAYERS = [(6, 2, 24), (4, 2, 48), (3, 1, 64), (4, 1, 128), (1, 1, CLASSES + 2)]
# Weights are stored as 16-bit multiples of 1 / FIXED_POINT.
FIXED_POINT = 4096


class Network:
    def __init__(self, random: np.random.Generator) -> None:
        # A row for each input of the kernel, and a last row of biases.
        self.weights: list[Floats] = []
        channels = 1
        for kernel, _, outputs in LAYERS:
            inputs = kernel * kernel * channels
            weights = random.normal(0, (1.5 / inputs) ** 0.5, (inputs + 1, outputs)).astype(np.float32)
            weights[-1] = 0
            self.weights.append(weights)
            channels = outputs
        self.moments = [(np.zeros_like(weights), np.zeros_like(weights)) for weights in self.weights]
        self.trace: list[tuple[Floats, Floats]] = []

    def forward(self, patches: Floats) -> Floats:
        values, self.trace = patches[..., None], []
        for (kernel, stride, outputs), weights in zip(LAYERS, self.weights, strict=True):
            if self.trace:
                np.maximum(values, 0, out=values)
            windows = sliding_window_view(values, (kernel, kernel, values.shape[3]), (1, 2, 3))[:, ::stride, ::stride]
            columns = windows.reshape(-1, len(weights) - 1)
            self.trace.append((values, columns))
            values = (columns @ weights[:-1]).reshape(*windows.shape[:3], outputs)
            values += weights[-1]
        return values.reshape(len(patches), -1)

    def learn(self, slope: Floats, rate: float) -> None:
        """One step, given the loss's slope at the outputs of the last `forward`."""
        for index in reversed(range(len(LAYERS))):
            (kernel, stride, outputs), (values, columns), weights = (
                LAYERS[index],
                self.trace[index],
                self.weights[index],
            )
            slope = slope.reshape(-1, outputs)
            gradient = np.vstack([columns.T @ slope, slope.sum(0)])
            if index:
                side = (values.shape[1] - kernel) // stride + 1
                before, taps = np.zeros_like(values), weights[:-1].reshape(kernel, kernel, -1, outputs)
                for y, x in np.ndindex(kernel, kernel):
                    spread = (slope @ taps[y, x].T).reshape(len(values), side, side, -1)
                    before[:, y : y + side * stride : stride, x : x + side * stride : stride] += spread
                slope = before * (values > 0)
            mean, square = self.moments[index]
            mean += 0.1 * (gradient - mean)
            # The constant keeps the squares of dead units from becoming subnormal, and slow.
            square += 0.01 * (gradient * gradient + 1e-14 - square)
            mean += 1e-20
            weights -= rate * (mean / np.sqrt(square) + 0.05 * weights)

    def save(self, path: Path) -> None:
        scaled = np.concatenate([weights.ravel() for weights in self.weights]) * FIXED_POINT
        path.write_bytes(np.clip(scaled.round(), -32767, 32767).astype("<i2").tobytes())
