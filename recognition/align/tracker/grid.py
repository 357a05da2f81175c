"""Face coordinates, and cutting an upright face out of a frame.

The origin of face coordinates lies between the eyes, x runs through them, y runs to the chin, and the eyes are one
unit apart. Here a pose is the 3x3 matrix that turns, scales and shifts face coordinates into a frame's pixels.
It never stretches: raised brows would then pass for a longer face, and move the mouth.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from recognition.arrays import Array
from recognition.find.face import Face
from recognition.window import gaussian_window

_CENTRE = np.array([0, 0.5, 1])  # of the face, from brow to chin
_SIZE = 2.6  # from brow to chin


@dataclass(frozen=True)
class Grid:
    """A raster laid over face coordinates: `unit` pixels between the eyes, centred across, starting at y = `top`."""

    unit: int
    width: int
    height: int
    top: float

    @cached_property
    def pose(self) -> Array:
        """The pose of the face in a picture cut on this grid."""
        return np.array([[self.unit, 0, (self.width - 1) / 2], [0, self.unit, -self.top * self.unit], [0, 0, 1]])

    @cached_property
    def to_face(self) -> Array:
        return np.linalg.inv(self.pose)

    @cached_property
    def coordinates(self) -> Array:
        """(2, height, width): the x and y of every pixel."""
        rows, columns = np.indices((self.height, self.width))
        return np.array([(columns - self.pose[0, 2]) / self.unit, rows / self.unit + self.top], np.float32)

    def cut(self, picture: Array, pose: Array) -> Array:
        """The face, upright, on this grid. Four samples a pixel keep out noise and aliasing at a fixed cost."""
        double = warp(picture, pose @ self.to_face @ _HALVE, (2 * self.width, 2 * self.height))
        return cv2.resize(double, (self.width, self.height), interpolation=cv2.INTER_AREA)

    def window(self, centre: tuple[float, float], sigma: tuple[float, float]) -> Array:
        """A Gaussian window given in face coordinates."""
        x, y, _ = self.pose @ (*centre, 1)
        return gaussian_window((self.height, self.width), (x, y), (sigma[0] * self.unit, sigma[1] * self.unit))


PATCH = Grid(unit=24, width=64, height=84, top=-1.0)
"""The whole face, from forehead to below a dropped chin: what is registered and read."""

_HALVE = np.array([[0.5, 0, -0.25], [0, 0.5, -0.25], [0, 0, 1]])


def warp(picture: Array, source: Array, size: tuple[int, int]) -> Array:
    """A picture of `size` whose pixel p comes from `source @ p`."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, source[:2], size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def movement(dx: float = 0, dy: float = 0, degrees: float = 0, scale: float = 1) -> Array:
    """The matrix that turns clockwise and scales about the origin, then shifts."""
    cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    return np.array([[cos, -sin, dx], [sin, cos, dy], [0, 0, 1]])


def pose_of(face: Face) -> Array:
    (x, y), (dx, dy) = face.eyes.mean(axis=0), face.eyes[1] - face.eyes[0]
    return np.array([[dx, -dy, x], [dy, dx, y], [0, 0, 1]])


def box_at(pose: Array) -> tuple[float, float, float, float]:
    """(x, y, width, height) of the face, from brow to chin."""
    x, y, _ = (pose @ _CENTRE).tolist()
    size = _SIZE * eye_distance(pose)
    return x - size / 2, y - size / 2, size, size


def face_at(pose: Array) -> Face:
    return Face(box_at(pose), pose[:2, 2] + np.outer((-0.5, 0.5), pose[:2, 0]), 1.0)


def eye_distance(pose: Array) -> float:
    """In the frame's pixels."""
    return math.hypot(pose[0, 0], pose[1, 0])


def tilt(pose: Array) -> float:
    """Degrees clockwise from upright."""
    return math.degrees(math.atan2(pose[1, 0], pose[0, 0]))


def apart(pose: Array, other: Array) -> float:
    """How far one face's centre is from another's, in eye distances."""
    return math.hypot(*((pose - other) @ _CENTRE)) / eye_distance(pose)
