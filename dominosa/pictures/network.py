"""Running the small convolutional networks that scripts/train_networks.py writes."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from dominosa.pictures.lattice import Array


class Layer(NamedTuple):
    """`weights` has rows, columns, inputs and outputs. With a stride of 1 the size is kept."""

    weights: Array
    biases: Array
    stride: int

    @property
    def padding(self) -> int:
        return len(self.weights) // 2 if self.stride == 1 else 0

    def patches(self, values: Array) -> Array:
        """What each output sees of some pictures, which have rows, columns and channels."""
        if self.padding:
            values = np.pad(values, [(0, 0), *[(self.padding, self.padding)] * 2, (0, 0)])
        views = sliding_window_view(values, self.weights.shape[:3], axis=(1, 2, 3))
        views = views[:, :: self.stride, :: self.stride]
        return np.asarray(views.reshape(*views.shape[:3], -1))

    def apply(self, patches: Array) -> Array:
        sums = np.tensordot(patches, self.weights.reshape(-1, len(self.biases)), axes=1)
        return np.asarray(sums + self.biases)


def classify(name: str, pictures: Array) -> Array:
    """The logarithm of each class's chance, at each place in each picture."""
    first, *rest = _load(name)
    values = first.apply(first.patches(pictures.astype(np.float32)))
    for layer in rest:
        values = layer.apply(layer.patches(np.maximum(values, 0)))
    return log_softmax(values)


def log_softmax(values: Array) -> Array:
    values = values - values.max(axis=-1, keepdims=True)
    return np.asarray(values - np.log(np.exp(values).sum(axis=-1, keepdims=True)))


def save(name: str, layers: Sequence[Layer]) -> None:
    arrays = (np.array(part, np.float16) for layer in layers for part in layer)
    np.savez_compressed(Path(__file__).with_name(f"{name}.npz"), *arrays)


@cache
def _load(name: str) -> list[Layer]:
    with np.load(Path(__file__).with_name(f"{name}.npz")) as stored:
        parts = [stored[key].astype(np.float32) for key in stored.files]
    return list(map(Layer, parts[::3], parts[1::3], map(int, parts[2::3])))
