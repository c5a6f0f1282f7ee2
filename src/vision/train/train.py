"""Trains the network of judge/network.c, and writes its weights to the file that is named. `make model` runs it."""
import sys
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from samples import Floats, Sampler

SEED, SAMPLES, HELD_OUT, EPOCHS, BATCH, RATE, DECAY = 1, 192_000, 4_000, 7, 128, 3e-3, 0.05
# Each is (window, stride, outputs), as in judge/network.c. The last gives "no digit", the nine digits, and "by hand".
LAYERS = [(6, 2, 24), (4, 2, 40), (4, 1, 64), (1, 1, 11)]
# A weight is stored as one signed byte, in units of 1 / UNIT.
UNIT = 127


class Layer:
    """A convolution. Its weights have a row for each input in the window, and a last one for the biases."""

    def __init__(self, random: np.random.Generator, inputs: int, window: int, stride: int, outputs: int) -> None:
        self.window, self.stride = window, stride
        fan_in = window * window * inputs
        self.weights = random.normal(0, (2 / fan_in) ** 0.5, (fan_in + 1, outputs)).astype(np.float32)
        self.weights[-1] = 0
        self.momentum, self.spread = np.zeros_like(self.weights), np.zeros_like(self.weights)

    def forward(self, planes: Floats) -> Floats:
        windows = sliding_window_view(planes, (self.window, self.window), (1, 2))[:, ::self.stride, ::self.stride]  # type: ignore[call-overload]
        self.planes, self.rows = planes, windows.transpose(0, 1, 2, 4, 5, 3).reshape(-1, len(self.weights) - 1)
        sums: Floats = (self.rows @ self.weights[:-1] + self.weights[-1]).reshape(*windows.shape[:3], -1)
        return sums

    def backward(self, slope: Floats) -> Floats:
        """The loss's slope at the sums of the layer before."""
        count, side, _, outputs = slope.shape
        windows = (slope.reshape(-1, outputs) @ self.weights[:-1].T).reshape(count, side, side, self.window, self.window, -1)
        before, reach = np.zeros_like(self.planes), side * self.stride
        for y, x in np.ndindex(self.window, self.window):
            before[:, y:y + reach:self.stride, x:x + reach:self.stride] += windows[:, :, :, y, x]
        return before * (self.planes > 0)

    def learn(self, slope: Floats, rate: float) -> None:
        """One step of AdamW."""
        flat = slope.reshape(len(self.rows), -1)
        gradient = np.vstack([self.rows.T @ flat, flat.sum(0)]) + 1e-12
        self.momentum += 0.1 * (gradient - self.momentum)
        self.spread += 0.01 * (gradient * gradient - self.spread)
        self.weights -= rate * (self.momentum / (np.sqrt(self.spread) + 1e-7) + DECAY * self.weights)
        np.clip(self.weights, -1, 1, out=self.weights)


def predict(layers: list[Layer], glyphs: Floats) -> Floats:
    planes = layers[0].forward(glyphs[..., None])
    for layer in layers[1:]:
        planes = layer.forward(np.maximum(planes, 0))
    scores = planes.reshape(len(glyphs), -1)
    odds = np.exp(np.maximum(scores[:, :-1] - scores[:, :-1].max(1, keepdims=True), -30))
    return np.hstack([odds / odds.sum(1, keepdims=True), 1 / (1 + np.exp(-scores[:, -1:].clip(-30, 30)))])


def step(layers: list[Layer], glyphs: Floats, truth: Floats, rate: float) -> None:
    slope = ((predict(layers, glyphs) - truth) / len(glyphs))[:, None, None, :]
    for layer in reversed(layers[1:]):
        before = layer.backward(slope)
        layer.learn(slope, rate)
        slope = before
    layers[0].learn(slope, rate)


def draw_samples(sampler: Sampler, count: int) -> tuple[Floats, Floats]:
    samples = [sampler.sample() for _ in range(count)]
    truth = np.eye(LAYERS[-1][2], dtype=np.float32)[[sample.digit for sample in samples]]
    truth[:, -1] = [sample.by_hand for sample in samples]
    return np.array([sample.glyph for sample in samples]), truth


def report(layers: list[Layer], glyphs: Floats, truth: Floats) -> None:
    said, by_hand = predict(layers, glyphs), truth[:, -1] == 1
    right = said[:, :-1].argmax(1) == truth[:, :-1].argmax(1)
    print(f"print read rightly: {right[~by_hand].mean():.2%}; taken for handwriting: {(said[~by_hand, -1] > 0.5).mean():.2%};"
          f" handwriting known: {(said[by_hand, -1] > 0.5).mean():.2%}", flush=True)


def main(output: Path) -> None:
    random = np.random.default_rng(SEED)
    sampler = Sampler(random)
    (glyphs, truth), held_out = draw_samples(sampler, SAMPLES), draw_samples(sampler, HELD_OUT)
    inputs = [1] + [outputs for _, _, outputs in LAYERS]
    layers = [Layer(random, count, *shape) for count, shape in zip(inputs, LAYERS)]
    for epoch in range(EPOCHS):
        batches: NDArray[np.int64] = random.permutation(SAMPLES).reshape(-1, BATCH)
        for number, batch in enumerate(batches):
            progress = (epoch + number / len(batches)) / EPOCHS
            step(layers, glyphs[batch], truth[batch], RATE * min(progress * 30, 1 - progress))
        report(layers, *held_out)
    output.write_bytes(b"".join(np.rint(layer.weights * UNIT).astype(np.int8).tobytes() for layer in layers))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
