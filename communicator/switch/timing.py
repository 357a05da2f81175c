"""Times that fit one person, measured on their takes."""

from collections.abc import Sequence

import numpy as np

from recognition.arrays import Array
from recognition.expression.examples import Course, Recording
from recognition.expression.reader import GESTURES

_SHORTEST_HOLD, _LONGEST_HOLD = 3.0, 8.0  # seconds: a longer hold tires more than the menu's other ways do


def spells(times: Array, shown: Array) -> list[tuple[float, float]]:
    """The first and last time of each unbroken run of True."""
    edges = np.flatnonzero(np.diff(shown, prepend=False, append=False))
    return [(float(times[start]), float(times[end - 1])) for start, end in edges.reshape(-1, 2)]


def hold_time(recordings: Sequence[Recording], courses: Sequence[Course]) -> float | None:
    """Twice the longest ordinary gesture. None if that is too long, or a take was cut off so that it is unknown."""
    longest = 0.0
    for recording, course in zip(recordings, courses, strict=True):
        if recording.kind in GESTURES:
            if course.formed[0] or course.formed[-1]:
                return None
            longest = max(longest, *(end - start for start, end in spells(recording.times, course.amounts > 0.5)))
    seconds = max(_SHORTEST_HOLD, round(2 * longest + 0.5, 1))
    return seconds if seconds <= _LONGEST_HOLD else None
