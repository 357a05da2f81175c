"""Finding, in recordings that include the way in and out, which pictures show the expression itself."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recognition.arrays import Array, unit_length
from recognition.expression.features import FACE, Sampler, maps, place_window

REST, IGNORE = "rest", "ignore"
_NEUTRAL = 0.45
_ALIKE = 0.8
_MAX_PROTOTYPES = 4
_MAX_EXAMPLES = 24
_FORMED = 0.62  # of the way from rest to the expression


@dataclass(frozen=True, eq=False)
class Recording:
    """Aligned patches of one kind of expression, with their times in seconds."""

    kind: str
    times: Array
    patches: Array

    @property
    def dwell(self) -> Array:
        """The seconds that each picture stands for."""
        return np.clip(np.gradient(self.times), 0.01, 0.5) if len(self.times) > 1 else np.full(1, 0.1)


@dataclass(frozen=True, eq=False)
class Course:
    """How far each picture of a recording has gone from rest (0) to its expression (1), and the most typical one."""

    amounts: Array
    peak: int

    @property
    def formed(self) -> Array:
        formed: Array = self.amounts >= _FORMED
        return formed


def trace(recordings: Sequence[Recording], colour: bool) -> tuple[Array, list[Course]]:
    """The window that covers where the expressions differ from rest, and each recording's course within it."""
    mapped = [np.array([maps(patch, colour) for patch in recording.patches]) for recording in recordings]
    resting = np.concatenate([m for m, recording in zip(mapped, recordings, strict=True) if recording.kind == REST])
    window = FACE
    for _ in range(2):
        sampler = Sampler(window, colour)
        rests = np.array([sampler.vector(m) for m in resting])
        courses, changes = [], {}
        for recording, its_maps in zip(recordings, mapped, strict=True):
            vectors = np.array([sampler.vector(m) for m in its_maps])
            if recording.kind == REST:
                courses.append(Course(np.zeros(len(vectors)), int((vectors @ vectors.mean(axis=0)).argmax())))
                continue
            course, nearest = _course(vectors, recording.dwell, rests)
            courses.append(course)
            changes[len(courses)] = resting[nearest].mean(axis=0), its_maps[course.formed].mean(axis=0)
        window = place_window([c for i, c in changes.items() if recordings[i - 1].kind != "ignore"])
    return window, courses


def _course(vectors: Array, dwell: Array, rests: Array) -> tuple[Course, Array]:
    """The expression is where the face stays longest among the pictures far from rest. Also the rests nearest it."""
    likeness = vectors @ rests.T
    away = np.maximum(1 - likeness.max(axis=1), 1e-6)
    lasting = _lasting_height(away, dwell)
    weights = dwell * np.clip(away / lasting - 0.5, 0, 0.5)
    apart = 1 - vectors @ vectors.T
    closeness = np.exp(-apart / (0.25 * lasting))
    peak = int(((closeness @ weights) * (weights > 0)).argmax())
    expression = unit_length((closeness[peak] * weights) @ vectors)
    nearest = np.argsort(-likeness[away.argmin()])[:8]
    gone, to_go = np.sqrt(away), np.sqrt(np.maximum(1 - vectors @ expression, 0))
    amounts = gone / (gone + to_go)
    amounts[peak] = max(amounts[peak], _FORMED)
    return Course(amounts, peak), nearest


def _lasting_height(values: Array, dwell: Array) -> float:
    """The highest value that lasts 0.4 s in all, or a third of a short recording: more than a blink or a flinch."""
    order = np.argsort(-values)
    return float(values[order][np.searchsorted(np.cumsum(dwell[order]), min(0.4, dwell.sum() / 3))])


@dataclass(frozen=True, eq=False)
class Lesson:
    """All that a reader knows of a person.

    Attributes:
        window: The Gaussian window, on the patch.
        colour: Whether the vectors hold redness as well as brightness.
        prototypes: For each kind, (n, d): the mean of each distinct way in which it was shown.
        examples: For each kind, (n, d): single pictures that span those ways.
    """

    window: Array
    colour: bool
    prototypes: dict[str, Array]
    examples: dict[str, Array]


def learn(recordings: Sequence[Recording], window: Array, courses: Sequence[Course], colour: bool) -> Lesson:
    sampler = Sampler(window, colour)
    shown: dict[str, list[Array]] = {}
    neutral = []
    for recording, course in zip(recordings, courses, strict=True):
        vectors = np.array([sampler.vector(maps(patch, colour)) for patch in recording.patches])
        shown.setdefault(recording.kind, []).append(vectors if recording.kind == REST else vectors[course.formed])
        if recording.kind != REST:
            neutral.append(vectors[course.amounts < _NEUTRAL])
    means = {kind: np.array([vectors.mean(axis=0) for vectors in takes]) for kind, takes in shown.items()}
    prototypes = {kind: _group(rows) for kind, rows in means.items()}
    shown[REST] += neutral
    examples = {kind: _spanning(np.concatenate(takes)) for kind, takes in shown.items()}
    return Lesson(window, colour, prototypes, examples)


def _group(means: Array) -> Array:
    """Takes that look alike share a prototype. The one with the most takes comes first."""
    groups = [[mean] for mean in means]
    while len(groups) > 1:
        centres = unit_length(np.array([np.mean(group, axis=0) for group in groups]))
        likeness = np.triu(centres @ centres.T + 1, 1) - 1
        first, second = np.unravel_index(likeness.argmax(), likeness.shape)
        if likeness[first, second] < _ALIKE and len(groups) <= _MAX_PROTOTYPES:
            break
        groups[first] += groups.pop(second)
    return unit_length(np.array([np.mean(group, axis=0) for group in sorted(groups, key=len, reverse=True)]))


def _spanning(vectors: Array) -> Array:
    """A few of the vectors, each averaged with its neighbours, such that all the others are close to one."""
    likeness = vectors @ vectors.T
    chosen = [int(likeness.mean(axis=1).argmax())]
    while len(chosen) < _MAX_EXAMPLES and (covered := likeness[chosen].max(axis=0)).min() < 0.97:
        chosen.append(int(covered.argmin()))
    nearest = likeness[chosen].argmax(axis=0)
    return unit_length(np.array([vectors[nearest == i].mean(axis=0) for i in np.unique(nearest)]))
