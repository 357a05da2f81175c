"""Finding, in recordings that include the way in and out, which pictures show the expression itself."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recognition.arrays import Array
from recognition.expression.features import FACE, Sampler, distances, place_window

REST, IGNORE = "rest", "ignore"
GESTURES = ("yes", "no")

_FORMED = 0.68  # of the way from rest to the expression


@dataclass(frozen=True, eq=False)
class Recording:
    """The `maps` of a face showing one kind of expression, with their times in seconds."""

    kind: str
    times: Array
    maps: Array

    @property
    def dwell(self) -> Array:
        """The seconds that each picture stands for."""
        return np.clip(np.gradient(self.times), 0.01, 0.5) if len(self.times) > 1 else np.full(1, 0.1)

    def steady(self) -> Array:
        """The median of each second or so, in which a blink leaves no trace."""
        pieces = np.array_split(self.maps, int(np.clip(self.dwell.sum(), 1, min(8, len(self.maps)))))
        return np.array([np.median(piece[:: 1 + len(piece) // 8], axis=0) for piece in pieces])


@dataclass(frozen=True, eq=False)
class Course:
    """What happens in a recording.

    Attributes:
        amounts: How far each picture has gone from rest (0) to the expression (1). One unlike both is near a half.
        peak: The most typical picture of the expression.
        maps: The mean of the pictures that show it.
    """

    recording: Recording
    amounts: Array
    peak: int
    maps: Array

    @property
    def kind(self) -> str:
        return self.recording.kind

    @property
    def formed(self) -> Array:
        formed: Array = self.amounts >= _FORMED
        return formed

    @property
    def neutral(self) -> Array:
        """Where the face starts from or comes back to, which may be a smile or another day's rest."""
        neutral: Array = self.amounts < np.clip(self.amounts.min() + 0.02, 0.2, 0.56)
        return neutral


def trace(recordings: Sequence[Recording]) -> tuple[Array, list[Course]]:
    """The window that covers where the gestures differ from rest, and each recording's course within it."""
    resting = np.concatenate([recording.steady() for recording in recordings if recording.kind == REST])
    window = FACE
    for _ in range(2):  # the whole face gives a first window, and that gives truer courses
        sampler = Sampler(window, colour=resting.shape[1] > 1)
        courses = [_course(recording, sampler, sampler.vectors(resting)) for recording in recordings]
        changes = [(_before(course, resting), course.maps) for course in courses if course.kind in GESTURES]
        yes, no = ([course.maps for course in courses if course.kind == kind] for kind in GESTURES)
        window = place_window(changes + ([(np.mean(yes, axis=0), np.mean(no, axis=0))] if no else []))
    return window, courses


def _before(course: Course, resting: Array) -> Array:
    """A take's own start is the fairest thing to compare its gesture with, as the light and the pose are the same."""
    if course.neutral.any():
        return np.asarray(course.recording.maps[course.neutral].mean(axis=0))
    return np.asarray(resting[(((resting - course.maps) * FACE) ** 2).sum(axis=(1, 2, 3)).argmin()])


def _course(recording: Recording, sampler: Sampler, rests: Array) -> Course:
    """The expression is where the face stays longest among the pictures that are far from rest."""
    vectors = sampler.vectors(recording.maps)
    apart = distances(vectors, vectors)
    if recording.kind == REST:
        peak = int(np.median(apart, axis=1).argmin())
        return Course(recording, np.zeros(len(vectors)), peak, recording.maps[peak])
    away = distances(vectors, rests).min(axis=1)
    height = _lasting_height(away, recording.dwell)
    start = min(0, -1, key=lambda end: away[end])  # however long the face stays there, it is not the expression
    novel = np.minimum(away, apart[start]) if away[start] < 0.75 * height else away
    weights = recording.dwell * np.clip(novel / _lasting_height(novel, recording.dwell) - 0.25, 0, 0.2)
    closeness = np.exp(-apart / (0.25 * height))
    peak = int(((closeness @ weights) * (weights > 0)).argmax())
    expression = np.average(vectors, axis=0, weights=closeness[peak] * weights)
    gone, to_go = np.sqrt(away), np.sqrt(distances(vectors, expression[None])[:, 0])
    amounts = gone / (gone + to_go)
    amounts[peak] = max(amounts[peak], _FORMED + 1e-3)
    return Course(recording, amounts, peak, recording.maps[amounts >= _FORMED].mean(axis=0))


def _lasting_height(values: Array, dwell: Array) -> float:
    """The highest value that lasts 0.4 s in all, or a third of a short recording: more than a blink or a flinch."""
    order = np.argsort(-values)
    return float(values[order][np.searchsorted(np.cumsum(dwell[order]), min(0.4, dwell.sum() / 3))])
