"""Steps along the gradient, by the method SOAP (Vyas and others, 2024).

The features overlap a great deal, and so do the units. Plain steps then crawl along the directions that tell them
apart. So each axis of a layer is turned until its gradients are uncorrelated, and Adam's step is taken there.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Layer = NDArray[np.float32]

MOMENTUM = 0.9
MEMORY = 0.99
"""The share of the squared gradients, and of their correlations, that is kept from one update to the next."""
MEASURE_EVERY = 2
TURN_EVERY = 60
"""The steps between two updates of the correlations, and of the axes."""
WARM_UP = 120
"""The rate grows from 0 over so many steps."""
DECAY = 0.03
"""At a rate of 1, a step would take this share off each weight. Without that, more and more units fall silent."""
_FLOOR = 1e-3
"""Added to each squared gradient. It keeps rounding errors from moving the weights of features that never occur."""


class Optimiser:
    def __init__(self, layers: Sequence[Layer], gradients: Sequence[Layer]) -> None:
        self._descents = [_Descent(*pair) for pair in zip(layers, gradients, strict=True)]
        self._steps = 0

    def step(self, rate: float) -> None:
        """Change the layers in place, and clear their gradients."""
        for descent in self._descents:
            if self._steps % MEASURE_EVERY == 0:
                descent.measure()
            if self._steps % TURN_EVERY == 0 or self._steps == TURN_EVERY // 4:
                descent.turn()
            descent.step(rate * min(1.0, self._steps / WARM_UP), min(MEMORY, 1 - 1 / (self._steps + 1)))
        self._steps += 1


class _Descent:
    """That of one layer. The means of its gradient and of the gradient's square are kept along the turned axes."""

    def __init__(self, layer: Layer, gradient: Layer) -> None:
        self._layer = layer
        self._gradient = gradient
        self._correlations = [np.zeros((size, size)) for size in layer.shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in layer.shape]
        self._mean = np.zeros_like(layer)
        self._mean_square = np.zeros_like(layer)

    def measure(self) -> None:
        for axis, correlation in enumerate(self._correlations):
            rows = self._gradient.swapaxes(0, axis).reshape(len(correlation), -1)
            correlation *= MEMORY
            correlation += rows @ rows.T

    def turn(self) -> None:
        axes = [np.linalg.eigh(correlation)[1].astype(np.float32) for correlation in self._correlations]
        changes = [old.T @ new for old, new in zip(self._axes, axes, strict=True)]
        self._mean = _turned(self._mean, changes)
        self._mean_square = _turned(self._mean_square, [change**2 for change in changes])
        self._axes = axes

    def step(self, rate: float, memory: float) -> None:
        gradient = _turned(self._gradient, self._axes)
        self._mean += (1 - MOMENTUM) * (gradient - self._mean)
        self._mean_square += (1 - memory) * (gradient * gradient + _FLOOR - self._mean_square)
        step: Layer = np.divide(self._mean, np.sqrt(self._mean_square))
        self._layer *= 1 - rate * DECAY
        self._layer -= rate * _turned(step, [axis.T for axis in self._axes])
        self._gradient[:] = 0


def _turned(layer: Layer, matrices: Sequence[Layer]) -> Layer:
    """The layer with each axis multiplied by its matrix."""
    shape = layer.shape
    for matrix in matrices:
        # Each product takes the first axis, and makes it the last.
        layer = layer.reshape(len(matrix), -1).T @ matrix
    return layer.reshape(shape)
