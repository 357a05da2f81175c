"""What every finder returns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Face:
    """One face in a picture, in that picture's pixels, (x, y) from the top left.

    Attributes:
        box: (x, y, width, height) from brow to chin. A tilted face has the same size about the same centre.
        eyes: Shape (2, 2). The first is the eye on the left of the picture when the face is upright.
        score: The finder's confidence. Higher is surer; scores of different finders do not compare.
    """

    box: tuple[float, float, float, float]
    eyes: NDArray[np.float64]
    score: float

    @property
    def centre(self) -> tuple[float, float]:
        x, y, width, height = self.box
        return x + width / 2, y + height / 2
