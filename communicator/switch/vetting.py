"""Leaving out takes that would teach the wrong thing."""

from collections.abc import Mapping

import numpy as np

from recognition.arrays import Array
from recognition.expression.examples import GESTURES, IGNORE, REST, Course
from recognition.expression.features import Sampler

# Distances, as `features.distances` gives them. A slight pucker is about 0.09 from rest and an open mouth 0.6.
_SLIGHTEST = 0.045
_ANOTHER_DAY = 0.13  # what a resting face may differ by in another light: a take with no movement must exceed it
_SAME = 0.19  # two takes of one large gesture lie within this
_SAME_SHARE = 0.28  # and two of a small one within this share of its size


def like(kind: str) -> str:
    return f"Looks like {kind}"


def vet(courses: Mapping[int, Course], window: Array) -> dict[int, str]:
    """Why some of these numbered takes cannot be learned from."""
    resting = np.concatenate([course.recording.steady() for course in courses.values() if course.kind == REST])
    sampler = Sampler(window, colour=resting.shape[1] > 1)
    rests = sampler.vectors(resting)
    sizes = {number: float(sampler.match(c.maps, rests)[0].min()) for number, c in courses.items() if c.kind != REST}
    faults = {
        number: like(REST)
        for number, size in sizes.items()
        if courses[number].kind in GESTURES and not _moves(courses[number], size, sampler)
    }
    numbers = [number for number in sizes if number not in faults]
    if not numbers:
        return faults
    vectors = sampler.vectors(np.array([courses[number].maps for number in numbers]))
    apart = np.array([sampler.match(courses[number].maps, vectors)[0] for number in numbers])
    size = np.array([sizes[number] for number in numbers])
    same = (apart + apart.T) / 2 < np.minimum(_SAME, _SAME_SHARE * np.minimum.outer(size, size))
    kinds = np.array([courses[number].kind for number in numbers])
    kin = kinds[:, None] == kinds
    while (clashes := (same & ~kin).sum(axis=1)).any():
        # Blame the take that its own kind supports least, and then the kind that can best spare one.
        blame = clashes - (same & kin).sum(axis=1) + 1e-3 * kin.sum(axis=1) + len(kinds) * (kinds == IGNORE)
        worst = int(np.where(clashes > 0, blame, -np.inf).argmax())
        faults[numbers[worst]] = like(kinds[(same & ~kin)[worst].argmax()])
        same[worst], same[:, worst], kin[:, worst] = False, False, False
    return faults


def _moves(course: Course, size: float, sampler: Sampler) -> bool:
    """Whether the expression differs from rest, and either from its own take's start or by more than light could."""
    pictures = course.recording.maps
    start = sampler.vectors(pictures[np.argsort(course.amounts)[:3]].mean(axis=0, keepdims=True))
    change = float(sampler.match(course.maps, start)[0][0])
    return size >= _SLIGHTEST and (change >= _SLIGHTEST or size >= _ANOTHER_DAY or len(pictures) == 1)
