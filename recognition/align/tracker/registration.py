"""Registering a face against known views of it, by inverse compositional alignment (Baker and Matthews 2004)."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from recognition.align.tracker.grid import PATCH, Grid, distortion, movement, warp
from recognition.arrays import Array, unit_length
from recognition.lighting import to_grey

UPPER = Grid(PATCH.unit, width=52, height=44, top=-0.75)
"""Brows, eyes and nose: the part that a moving jaw leaves alone."""
AROUND = Grid(PATCH.unit, width=64, height=56, top=-1.0)
"""The same with room to move in."""
COARSE = Grid(unit=8, width=18, height=22, top=-0.875)
"""The whole face at a size that is cheap to look for."""

UPPER_WEIGHTS = np.minimum(1, 1.6 * UPPER.window((0, 0.12), (0.62, 0.52)) ** 1.5)

_STIFFNESS = 0.3  # how strongly stretch and shear are pulled back to zero
_STEPS = 8
_CONVERGED = 0.006  # eye distances


def texture(picture: Array, unit: int) -> Array:
    """The pattern of a face with `unit` pixels between the eyes, whatever the light and the tone of the skin.

    Log brightness is band-passed and divided by its own local strength, so a shadowed cheek counts like a lit one.
    """
    grey = to_grey(picture).astype(np.float32)
    logarithm = cv2.log(grey + (0.1 * cv2.mean(grey)[0] + 1))
    reach = (unit // 2 | 1,) * 2
    detail = cv2.GaussianBlur(logarithm, (3, 3), unit / 24) - cv2.blur(logarithm, reach)
    power = cv2.blur(detail * detail, reach)
    pattern: Array = detail / cv2.sqrt(power + (0.3 * cv2.mean(power)[0] + 1e-9))
    return pattern


class View:
    """One appearance of a face, ready to be registered against.

    Args:
        patch: The face on the `PATCH` grid.
        weights: On the `UPPER` grid, how much each pixel counts.
    """

    def __init__(self, patch: Array, weights: Array = UPPER_WEIGHTS) -> None:
        self.patch = patch
        self.root_weights = np.sqrt(weights, dtype=np.float32).ravel()
        self._pattern = UPPER.cut(texture(patch[: AROUND.height], PATCH.unit), PATCH.pose)
        self.vector = unit_length(self._pattern.ravel() * self.root_weights)

    @cached_property
    def coarse(self) -> Array:
        return texture(COARSE.cut(self.patch, PATCH.pose), COARSE.unit)

    @cached_property
    def solver(self) -> tuple[Array, Array]:
        """The matrices that turn an error picture, and the present distortion, into a step of six parameters."""
        down, across = np.gradient(self._pattern, 1 / UPPER.unit)
        x, y = UPPER.coordinates
        moves = [
            across,
            down,
            x * across + y * down,
            x * down - y * across,
            x * across - y * down,
            y * across + x * down,
        ]
        jacobian = np.reshape(moves, (6, -1)) * self.root_weights
        jacobian /= np.linalg.norm(self._pattern.ravel() * self.root_weights) + 1e-9
        jacobian -= np.outer(jacobian @ self.vector, self.vector)
        prior = np.diag([1e-6] * 4 + [_STIFFNESS * float(np.mean(jacobian[4:] ** 2)) * jacobian.shape[1] + 1e-6] * 2)
        inverse = np.linalg.inv(jacobian @ jacobian.T + prior)
        return (inverse @ jacobian).astype(np.float32), (inverse @ prior)[:, 4:]


def register(picture: Array, pose: Array, views: Sequence[View]) -> tuple[Array, float]:
    """Improve a pose that is within about a sixth of an eye distance, against whichever view it most resembles.

    Returns:
        The pose, and the likeness there: a correlation that is 1 for the view itself. The views share their weights.
    """
    pattern = texture(AROUND.cut(picture, pose), AROUND.unit)
    vectors = np.array([view.vector for view in views])
    change, best = np.eye(3), (pose, -1.0)
    for _ in range(_STEPS):
        seen = warp(pattern, AROUND.pose @ change @ UPPER.to_face, (UPPER.width, UPPER.height)).ravel()
        seen *= views[0].root_weights
        likenesses = vectors @ seen / (np.sqrt(seen @ seen) + 1e-9)
        nearest = int(likenesses.argmax())
        likeness, moved = float(likenesses[nearest]), pose @ change
        if likeness < best[1] - 0.01:
            break
        best = moved, likeness
        from_error, from_distortion = views[nearest].solver
        bent = distortion(moved)
        step = from_error @ seen / (np.sqrt(seen @ seen) * max(likeness, 0.4) ** 2 + 1e-9)
        dx, dy, grow, turn, stretch, shear = step = (step + from_distortion @ (bent.real, bent.imag)).tolist()
        change = change @ np.array(
            [[1 - grow - stretch, turn - shear, -dx], [-turn - shear, 1 - grow + stretch, -dy], [0, 0, 1]]
        )
        if max(map(abs, step)) < _CONVERGED:
            return pose @ change, likeness
    return best


def locate(picture: Array, pose: Array, template: Array, reach: float) -> tuple[Array, float]:
    """Shift a pose by up to `reach` eye distances to where a `COARSE` texture fits best, and say how well it does."""
    margin = round(reach * COARSE.unit)
    area = Grid(COARSE.unit, COARSE.width + 2 * margin, COARSE.height + 2 * margin, COARSE.top - margin / COARSE.unit)
    fits = cv2.matchTemplate(texture(area.cut(picture, pose), area.unit), template, cv2.TM_CCORR_NORMED)
    _, fit, _, (x, y) = cv2.minMaxLoc(fits)
    return pose @ movement((x - margin) / area.unit, (y - margin) / area.unit), fit


def settle(picture: Array, rough: Array, views: Sequence[View]) -> tuple[Array, float]:
    """Register from a finder's pose, which may be out by 20 degrees, a fifth in size and half an eye distance."""
    starts = [rough @ movement(degrees=turn, scale=size) for turn in (0, -13, 13) for size in (0.92, 1.08)]
    pose, _ = max((locate(picture, start, views[0].coarse, 0.5) for start in starts), key=lambda found: found[1])
    tries = [register(picture, register(picture, start, views)[0], views) for start in (pose, rough)]
    return max(tries, key=lambda found: found[1])
