"""What is learned from a calibration. It is only a cache: the takes can always give it again."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import cv2
import msgspec
import numpy as np

from communicator.switch.timing import Timing
from recognition.arrays import Array
from recognition.errors import InputError
from recognition.expression.examples import REST
from recognition.expression.lesson import Lesson
from recognition.expression.reader import ExpressionReader

METHOD = 4
"""Raise this whenever learning or reading changes, so that stored models are worked out again."""


@dataclass(frozen=True, eq=False)
class Model:
    """One person's face as the switch knows it.

    Attributes:
        views: Patches that the tracker registers against.
        lessons: For a colour camera, if the takes had colour, and last for a grey one.
        timing: What their gestures need, whatever the settings say.
        portraits: For each kind, a BGR thumbnail.
    """

    views: Array
    lessons: tuple[Lesson, ...]
    timing: Timing
    portraits: dict[str, Array]
    method: int = METHOD

    @cached_property
    def readers(self) -> tuple[ExpressionReader, ...]:
        return tuple(ExpressionReader(lesson) for lesson in self.lessons)

    @property
    def eigenimages(self) -> list[Array]:
        """The two eigenimages (one with one gesture) as 8-bit grey pictures in which 128 is zero."""
        reader = self.readers[0]
        pictures = (reader.sampler.picture(component) for component in reader.plane.basis.components_)
        return [cv2.convertScaleAbs(picture, alpha=127 / np.abs(picture).max(), beta=128) for picture in pictures]

    @property
    def prototypes(self) -> dict[str, tuple[float, float]]:
        """Where rest and each gesture lie in the plane of `Sight.point`."""
        reader = self.readers[0]
        kinds = (REST, *reader.gestures)
        return {kind: (x, y) for kind, (x, y) in zip(kinds, reader.plane.corners.tolist(), strict=True)}

    def to_bytes(self) -> bytes:
        return msgspec.msgpack.encode(self, enc_hook=lambda array: (array.dtype.name, array.shape, array.tobytes()))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            return msgspec.msgpack.decode(data, type=cls, dec_hook=_array)
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise InputError("The stored face model is damaged; it can be worked out again from the takes.") from None


def _array(_: type, stored: Any) -> Array:
    dtype, shape, data = stored
    return np.frombuffer(data, dtype).reshape(shape)
