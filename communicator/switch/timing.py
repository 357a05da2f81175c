"""Times that fit one person, measured on their takes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recognition.arrays import Array, unit_length
from recognition.expression.examples import GESTURES, REST, Course
from recognition.expression.reader import Expression, ExpressionReader

_SHORTEST_HOLD, _LONGEST_HOLD = 3.0, 8.0  # seconds: a longer hold tires more than the menu's other ways do
_PASSING = 0.38  # seconds: longer than a blink, or than most mouths stay open on the way to the tongue
_LONGEST_LEAST = 5.0
_AKIN = 0.3  # the cosine of the angle between two gestures, seen from rest
_EYES = 0.35  # the y in face coordinates above which a change belongs to the eyes and brows


@dataclass(frozen=True)
class Timing:
    """What a person's gestures need, whatever the settings say.

    Attributes:
        least: For each signal, the seconds that it must last: longer than it shows without being meant.
        akin: Whether the way in or out of one gesture may pass through the other.
    """

    least: dict[str, float]
    akin: bool


def spells(times: Array, shown: Array) -> list[float]:
    """The seconds from the first picture to the last of each unbroken run of True."""
    edges = np.flatnonzero(np.diff(shown, prepend=False, append=False))
    return [float(times[end - 1] - times[start]) for start, end in edges.reshape(-1, 2)]


def hold_time(courses: Sequence[Course]) -> float | None:
    """Twice the longest ordinary gesture. None if that is too long, or a take was cut off so that it is unknown."""
    gestures = [course for course in courses if course.kind in GESTURES]
    if any(course.formed[0] or course.formed[-1] for course in gestures):
        return None
    longest = max(max(spells(course.recording.times, course.amounts > 0.56)) for course in gestures)
    seconds = max(_SHORTEST_HOLD, round(2 * longest + 0.5, 1))
    return seconds if seconds <= _LONGEST_HOLD else None


def fit_timing(reader: ExpressionReader, courses: Sequence[Course]) -> Timing:
    readings = [[reader.read_maps(maps) for maps in course.recording.maps] for course in courses]
    prototypes = reader.lesson.prototypes
    changes = {kind: prototypes[kind] - prototypes[REST][0] for kind in reader.gestures}
    least = {}
    for kind, change in changes.items():
        in_the_eyes = (np.average(reader.sampler.heights[None] * np.ones_like(change), 1, change**2) < _EYES).any()
        unmeant = [
            seconds
            for course, expressions in zip(courses, readings, strict=True)
            if course.kind != kind
            for seconds in spells(
                course.recording.times, np.array([e.kind == kind for e in expressions]) & ~_way_out(course)
            )
        ]
        least[kind] = min(max([_PASSING * in_the_eyes, *(1.5 * seconds + 0.2 for seconds in unmeant)]), _LONGEST_LEAST)
    akin = len(changes) == 2 and _cosines(changes["yes"], changes["no"]).max() > _AKIN
    if akin:  # if the takes do not show which is on the way, it is the open mouth of the usual pair
        on_the_way = max(reversed(GESTURES), key=lambda kind: _detour(kind, courses, readings))
        least[on_the_way] = max(least[on_the_way], _PASSING)
    return Timing({kind: round(float(seconds), 2) for kind, seconds in least.items()}, bool(akin))


def _way_out(course: Course) -> Array:
    """The pictures after a gesture and before rest. The gate ignores them, however long they last."""
    places = np.arange(1, len(course.amounts) + 1)
    last_formed, last_neutral = (np.maximum.accumulate(places * shown) for shown in (course.formed, course.neutral))
    leaving: Array = (last_formed > last_neutral) & (course.kind in GESTURES)
    return leaving


def _cosines(rows: Array, others: Array) -> Array:
    return unit_length(rows) @ unit_length(others).T


def _detour(kind: str, courses: Sequence[Course], readings: Sequence[list[Expression]]) -> float:
    """How far and how long the takes of the other gesture lean towards this one, on average."""
    index = GESTURES.index(kind)
    leanings = []
    for course, expressions in zip(courses, readings, strict=True):
        if course.kind == GESTURES[1 - index]:
            lean = [(e.amounts[index] - e.amounts[1 - index]) * (e.closeness[kind] > 0.4) for e in expressions]
            leanings.append(np.maximum(lean, 0) @ course.recording.dwell)
    return float(np.mean(leanings))
