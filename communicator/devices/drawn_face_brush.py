"""Soft-edged shapes for painting the drawn face. Coordinates are (x, y) in pixels from the brush's origin."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Colour = tuple[float, float, float]
"""Blue, green and red, from 0 to 255."""
Outline = NDArray[np.float64]

_FRACTION_BITS = 4


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from the first to the second."""
    blue, green, red = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return blue, green, red


def oval(x: float, y: float, half_width: float, half_height: float) -> Outline:
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    return np.column_stack([x + half_width * np.cos(angles), y + half_height * np.sin(angles)])


def curve(*points: tuple[float, float]) -> Outline:
    """A smooth line from the first point to the last that leans towards the others (Chaikin's corner cutting)."""
    line = np.array(points, dtype=np.float64)
    for _ in range(3):
        cuts = np.stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]], axis=1)
        line = np.concatenate([line[:1], cuts.reshape(-1, 2), line[-1:]])
    return line


def mirrored(*right_half: tuple[float, float]) -> Outline:
    """A curve that is symmetric about x = 0, given from its right end to its middle."""
    return curve(*right_half, *((-x, y) for x, y in reversed(right_half)))


def between(first: Outline, second: Outline) -> Outline:
    """The area between two lines that run the same way."""
    return np.concatenate([first, second[::-1]])


def stroke(line: Outline, width: float) -> Outline:
    """A brush mark along a line, tapering at both ends."""
    along = np.gradient(line, axis=0)
    across = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    half_width = width / 2 * np.sin(np.linspace(0.25, np.pi - 0.25, len(line)))[:, None] ** 0.6
    return between(line + across * half_width, line - across * half_width)


class Brush:
    """Paints on a BGR picture in place, touching only the pixels near each shape."""

    def __init__(self, picture: NDArray[np.uint8], origin: ArrayLike, scale: ArrayLike) -> None:
        self._picture = picture
        self._origin = np.asarray(origin)
        self._scale = np.asarray(scale)

    def paint(
        self, shape: Outline, colour: Colour, opacity: float = 1.0, blur: float = 0.0, inside: Outline | None = None
    ) -> None:
        points = shape * self._scale + self._origin
        left, top = np.maximum(points.min(axis=0) - 3 * blur - 2, 0).astype(int)
        right, bottom = (points.max(axis=0) + 3 * blur + 3).astype(int)
        patch = self._picture[top:bottom, left:right]
        cover = self._mask(shape, left, top, patch.shape[:2])
        if blur:
            cover = np.asarray(cv2.GaussianBlur(cover, (0, 0), blur), np.float32)
        if inside is not None:
            cover *= self._mask(inside, left, top, patch.shape[:2])
        cover *= opacity
        paint = cv2.add(np.zeros_like(patch), np.array([*colour, 0.0]))
        patch[:] = cv2.blendLinear(paint, patch, cover, 1 - cover)

    def _mask(self, shape: Outline, left: int, top: int, size: tuple[int, ...]) -> NDArray[np.float32]:
        mask = np.zeros(size, np.uint8)
        points = (shape * self._scale + self._origin - (left, top)) * (1 << _FRACTION_BITS)
        cv2.fillPoly(mask, [points.round().astype(np.int32)], (255,), cv2.LINE_AA, _FRACTION_BITS)
        return mask.astype(np.float32) / np.float32(255)
