"""A network's weights on disk, as 16-bit floats together with the version of their layout."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wasserspiele.search.lanes import WIDTH, Matrix, matrix


@dataclass(frozen=True)
class WeightFiles:
    """A folder with one file for each set of weights. The sets all have the same layout, of so many rows."""

    folder: Path
    layout_version: int
    rows: int

    def load(self, name: str) -> Matrix:
        """Raises `ValueError` for weights of another layout, which would otherwise play nonsense."""
        path = self.folder / f"{name}.npz"
        with np.load(path) as file:
            version = int(file["layout_version"])
            stored = file["weights"]
        if (version, stored.shape) != (self.layout_version, (self.rows, WIDTH)):
            raise ValueError(
                f"{path} holds weights of layout {version} with {len(stored)} rows, but the network has layout "
                f"{self.layout_version} with {self.rows} rows. Train it again."
            )
        weights = matrix(self.rows)
        weights[:] = stored
        return weights

    def save(self, name: str, weights: Matrix) -> Path:
        """Replaces the file in one step, since a running server may be reading it."""
        draft = self.folder / f"{name}.draft.npz"
        np.savez(draft, layout_version=self.layout_version, weights=weights.astype(np.float16))
        return draft.replace(self.folder / f"{name}.npz")
