"""Train a network of the picture reader, and write it to dominosa/pictures/NAME.npz.

    python scripts/train_networks.py digits
    python scripts/train_networks.py dominoes

The made-up pictures and the progress are kept in the --work folder, so a run that is stopped goes
on where it was. Empty that folder after changing anything. The fonts are listed in fonts.py.
"""

import argparse
import itertools
import pickle
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import scenes
from fonts import families_in

from dominosa.pictures import network
from dominosa.pictures.network import Layer

PICTURES_PER_SHARD = 500
USUAL, HARD, SPARSE = list(range(24)), range(24, 30), range(30, 34)
RATE, DECAY = 2e-3, 0.03


class Plan(NamedTuple):
    """A layer is the rows and columns that it sees, its stride and its outputs.

    A course is the shards of pictures to learn from, in order. `unit` is an input that counts as 1.
    """

    layers: list[tuple[int, int, int, int]]
    courses: list[list[int]]
    unit: int
    batch: int


def interleaved(*kinds):
    """Each usual shard, followed by one of each other kind."""
    return [
        shard for row in zip(USUAL, *map(itertools.cycle, kinds), strict=False) for shard in row
    ]


PLANS = {
    "digits": Plan(
        [(5, 5, 2, 32), (3, 3, 2, 64), (3, 3, 2, 96), (2, 3, 2, 160), (1, 1, 1, 52)],
        [USUAL * 4],
        unit=64,
        batch=128,
    ),
    "dominoes": Plan(
        [(4, 4, 2, 24), (3, 3, 2, 40), (5, 5, 3, 64), (3, 3, 1, 64), (3, 3, 1, 48), (1, 1, 1, 5)],
        [USUAL * 8, interleaved(HARD) * 2, interleaved(SPARSE, HARD)],
        unit=128,
        batch=8,
    ),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("name", choices=PLANS)
    parser.add_argument("--fonts", type=Path, default="/usr/share/fonts")
    parser.add_argument("--work", type=Path, default="build/training")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)  # the pictures are too small to gain by more
    families = families_in(options.fonts)
    for shard in sorted(set().union(*PLANS[options.name].courses)):
        if not (options.work / f"{options.name}-{shard}").exists():
            make_shard(shard, families, options.work)
    network.save(options.name, train(options.name, options.work))


def make_shard(shard, families, work):
    seeds = range(shard * PICTURES_PER_SHARD, (shard + 1) * PICTURES_PER_SHARD)
    made = [scenes.examples(seed, families, shard in HARD, shard in SPARSE) for seed in seeds]
    for name in PLANS:
        inputs, classes = zip(*(examples[name] for examples in made), strict=True)
        store(work / f"{name}-{shard}", (np.concatenate(inputs), np.concatenate(classes)))


def train(name, work):
    """Adam with weight decay, at a rate that falls to nothing in each course."""
    plan, state = PLANS[name], work / f"{name}-state"
    if not state.exists():
        layers = list(first_layers(plan, channels=load(work / f"{name}-0")[0].shape[-1]))
        moments = [np.zeros((2, *part.shape), np.float32) for part in parameters(layers)]
        store(state, (0, layers, moments))
    done, layers, moments = load(state)
    rounds = [
        (shard, course[:at].count(shard), RATE / number * min((at + 1) / 5, 1 - at / len(course)))
        for number, course in enumerate(plan.courses, 1)
        for at, shard in enumerate(course)
    ]
    for turn, (shard, visits, rate) in list(enumerate(rounds))[done:]:
        inputs, classes = load(work / f"{name}-{shard}")
        if name == "dominoes":
            inputs, classes = mirrored(inputs, classes, shard + visits)
        order, losses = np.random.default_rng(turn).permutation(len(inputs)), []
        for batch in np.array_split(order, len(order) // plan.batch):
            loss, slopes = gradients(layers, inputs[batch] / np.float32(plan.unit), classes[batch])
            losses.append(loss)
            for part, slope, (mean, square) in zip(
                parameters(layers), slopes, moments, strict=True
            ):
                mean += 0.1 * (slope - mean) + 1e-20  # subnormal numbers are slow
                square += 0.01 * (slope * slope - square) + 1e-20
                part -= rate * (mean / (np.sqrt(square) + 1e-7) + DECAY * part)
        store(state, (turn + 1, layers, moments))
        print(f"{turn + 1} of {len(rounds)}: loss {np.mean(losses):.4f}", flush=True)
    return layers


def first_layers(plan, channels):
    random = np.random.default_rng(1)
    for rows, columns, stride, outputs in plan.layers:
        weights = random.standard_normal((rows, columns, channels, outputs), np.float32)
        weights *= (2 / (rows * columns * channels)) ** 0.5
        yield Layer(weights, np.zeros(outputs, np.float32), stride)
        channels = outputs


def parameters(layers):
    return [part for layer in layers for part in (layer.weights, layer.biases)]


def mirrored(inputs, ways, turn):
    """Grids in one of their four mirror images, with each cell's way to its partner."""
    if turn & 1:
        inputs, ways = inputs[:, :, ::-1], np.array([2, 1, 0, 3, 4])[ways[:, :, ::-1]]
    if turn & 2:
        inputs, ways = inputs[:, ::-1], np.array([0, 3, 2, 1, 4])[ways[:, ::-1]]
    return inputs, ways


def gradients(layers, values, classes):
    """The cross-entropy, and its slope for each parameter, by backpropagation."""
    seen = []
    for layer in layers:
        values = np.maximum(values, 0) if seen else values
        seen.append((values, layer.patches(values)))
        values = layer.apply(seen[-1][1])
    logs, is_right = network.log_softmax(values), classes[..., None] == np.arange(values.shape[-1])
    slope, slopes = (np.exp(logs.clip(-30)) - is_right) / classes.size, []
    for layer, (values, patches) in zip(layers[::-1], seen[::-1], strict=True):
        flat = slope.reshape(-1, slope.shape[-1])
        by_weight = patches.reshape(len(flat), -1).T @ flat
        slopes = [by_weight.reshape(layer.weights.shape), flat.sum(axis=0), *slopes]
        if layer is not layers[0]:
            slope = passed_back(layer, slope, values.shape) * (values > 0)
    return -logs[is_right].mean(), slopes


def passed_back(layer, slope, shape):
    """From the slope at a layer's outputs to that at its inputs, which have this shape."""
    count, height, width, channels = shape
    pad, step, (_, rows, columns, outputs) = layer.padding, layer.stride, slope.shape
    total = np.zeros((count, height + 2 * pad, width + 2 * pad, channels), np.float32)
    for y, x in itertools.product(*map(range, layer.weights.shape[:2])):
        share = (slope.reshape(-1, outputs) @ layer.weights[y, x].T).reshape(
            count, rows, columns, -1
        )
        total[:, y : y + step * rows : step, x : x + step * columns : step] += share
    return total[:, pad : pad + height, pad : pad + width]


def store(path, value):
    partial = path.with_suffix(".part")
    partial.write_bytes(pickle.dumps(value))
    partial.replace(path)


def load(path):
    return pickle.loads(path.read_bytes())


if __name__ == "__main__":
    main()
