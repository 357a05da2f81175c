"""From a patch to a vector: take out the light, then look through the Gaussian window."""

from collections.abc import Sequence

import cv2
import numpy as np

from recognition.align.tracker.grid import PATCH
from recognition.arrays import Array, unit_length

SLACK = 3
"""Pixels by which the window may slide. A turn or a nod moves the mouth against the eyes that were aligned."""

FACE = np.minimum(1, 2.5 * PATCH.window((0, 0.65), (0.5, 0.85)) ** 2)
"""Weights that keep the face and leave out hair and background."""

_STRIDE = 2
_REACH = 19  # pixels over which light is taken to be even
_BLUR = 1.1
_EVEN = 1.0
_COLOUR = 0.6  # the weight of redness beside brightness
_WIDEN = 1.6
_FAINT = 0.2
_NARROWEST = 0.33


def has_colour(patch: Array) -> bool:
    """False for a grey or infrared camera, whose channels differ by no more than compression makes them."""
    return bool(cv2.meanStdDev(cv2.subtract(patch[..., 2], patch[..., 1], dtype=cv2.CV_16S))[1].item() > 1.0)


def maps(patch: Array, colour: bool) -> Array:
    """(channels, height, width): log brightness and, with colour, log red over green, each less its surroundings."""
    values = cv2.GaussianBlur(patch.astype(np.float32), (5, 5), _BLUR)
    floor = 0.15 * np.array(cv2.mean(values[20:60, 16:48])[:3], np.float32) + 0.5
    _, green, red = cv2.split(values)
    green, red = cv2.log(green + floor[1]), cv2.log(red + floor[2])
    channels = []
    for channel in (red + green, red - green)[: 1 + colour]:
        detail = channel - cv2.blur(channel, (_REACH, _REACH))
        power = cv2.blur(detail * detail, (_REACH, _REACH))
        channels.append(detail / cv2.sqrt(power + (_EVEN * cv2.mean(power[20:70, 16:48])[0] + 1e-9)))
    return np.array(channels)


def place_window(changes: Sequence[tuple[Array, Array]]) -> Array:
    """A Gaussian over each change, given as the maps before and after it, and the greatest of them."""
    windows = []
    for before, after in changes:
        # What a shift of one pixel explains is misalignment, not expression.
        shifted = (np.roll(after[0], (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
        energy = np.min([cv2.GaussianBlur((moved - before[0]) ** 2, (0, 0), 3) for moved in shifted], axis=0) * FACE
        energy = np.maximum(energy - _FAINT * energy.max(), 0) + 1e-12
        centre = (PATCH.coordinates * energy).sum(axis=(1, 2)) / energy.sum()
        spread = np.sqrt(((PATCH.coordinates - centre[:, None, None]) ** 2 * energy).sum(axis=(1, 2)) / energy.sum())
        across, down = np.clip(_WIDEN * spread, _NARROWEST, 0.7)
        windows.append(PATCH.window(tuple(centre), (across, down)))
    window: Array = np.max(windows, axis=0)
    return window


class Sampler:
    """Turns maps into vectors of length 1, whose dot products are correlations within the window."""

    def __init__(self, window: Array, colour: bool) -> None:
        self.colour = colour
        inside = np.zeros(window.shape, bool)
        inside[SLACK:-SLACK:_STRIDE, SLACK:-SLACK:_STRIDE] = True
        self._pixels = np.flatnonzero(inside & (window > 0.12))
        self._weights = window.ravel()[self._pixels]
        steps = range(-SLACK, SLACK + 1)
        self._slides = np.array([self._pixels + dy * PATCH.width + dx for dy in steps for dx in steps])
        self._shares = unit_length(np.array([1, _COLOUR][: 1 + colour], np.float32))

    def vector(self, patch_maps: Array) -> Array:
        """(d,) with the window in its place."""
        return self._sample(patch_maps, self._pixels[None])[0]

    def slid(self, patch_maps: Array) -> Array:
        """(n, d) with the window at every position within `SLACK`."""
        return self._sample(patch_maps, self._slides)

    def picture(self, vector: Array) -> Array:
        """The brightness part of a vector, laid out on the patch again."""
        canvas = np.zeros(PATCH.height * PATCH.width, np.float32)
        canvas[self._pixels] = vector[: len(self._pixels)]
        return cv2.GaussianBlur(canvas.reshape(PATCH.height, PATCH.width), (0, 0), 1.2)

    def _sample(self, patch_maps: Array, pixels: Array) -> Array:
        parts = []
        for channel, share in zip(patch_maps, self._shares, strict=False):
            part = channel.ravel().take(pixels, mode="wrap")
            part *= self._weights
            part *= share / (np.sqrt(np.einsum("ij,ij->i", part, part))[:, None] + 1e-9)
            parts.append(part)
        return np.concatenate(parts, axis=1)
