"""Boiling recordings down to a few prototypes and examples of each kind."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recognition.arrays import Array
from recognition.expression.examples import GESTURES, REST, Course
from recognition.expression.features import Sampler, distances

_MAX_PROTOTYPES = 4  # of one kind
_MAX_EXAMPLES = 24  # of one kind
_ONE_PROTOTYPE = 0.25  # the distance within which takes share a prototype
_ONE_EXAMPLE = 0.025  # and pictures an example


@dataclass(frozen=True, eq=False)
class Lesson:
    """All that a reader knows of a person.

    Attributes:
        window: The Gaussian window, on the patch.
        colour: Whether the vectors hold redness as well as brightness.
        prototypes: For each kind, (n, d): the mean of each distinct way in which it was shown, commonest first.
        examples: For each kind, (n, d): enough pictures that every one recorded is close to one of them.
    """

    window: Array
    colour: bool
    prototypes: dict[str, Array]
    examples: dict[str, Array]


def learn(courses: Sequence[Course], window: Array, colour: bool) -> Lesson:
    sampler = Sampler(window, colour)
    shown: dict[str, list[Array]] = {}
    neutral = []
    for course in courses:
        vectors = sampler.vectors(course.recording.maps)
        shown.setdefault(course.kind, []).append(vectors if course.kind == REST else vectors[course.formed])
        neutral.append(vectors[course.neutral])
    prototypes = {kind: _group([vectors.mean(axis=0) for vectors in takes]) for kind, takes in shown.items()}
    # A blink among the resting pictures must not teach that closed eyes are rest.
    resting = np.concatenate(neutral)
    gestures = np.concatenate([prototypes[kind] for kind in GESTURES if kind in prototypes])
    nearness = distances(resting, gestures).min(axis=1) / distances(resting, prototypes[REST]).min(axis=1)
    shown[REST] = [resting[nearness >= min(0.5, nearness.max())]]
    return Lesson(window, colour, prototypes, {kind: _spanning(np.concatenate(shown[kind])) for kind in shown})


def _group(means: list[Array]) -> Array:
    """Merge the closest takes until those left are distinct and few."""
    groups = [[mean] for mean in means]
    while True:
        groups.sort(key=len, reverse=True)
        centres = np.array([np.mean(group, axis=0) for group in groups])
        apart = np.where(np.tri(len(groups), dtype=bool), np.inf, distances(centres, centres))
        if apart.min() > _ONE_PROTOTYPE and len(groups) <= _MAX_PROTOTYPES:
            return centres
        first, second = np.unravel_index(apart.argmin(), apart.shape)
        groups[first] += groups.pop(second)


def _spanning(vectors: Array) -> Array:
    """Choose the farthest picture again and again, then average each with its neighbours to lose the noise."""
    apart = [distances(vectors, vectors.mean(axis=0)[None])[:, 0]]
    apart[0] = distances(vectors, vectors[None, apart[0].argmin()])[:, 0]
    while len(apart) < _MAX_EXAMPLES and (left := np.min(apart, axis=0)).max() > _ONE_EXAMPLE:
        apart.append(distances(vectors, vectors[None, left.argmax()])[:, 0])
    nearest = np.argmin(apart, axis=0)
    return np.array([vectors[nearest == index].mean(axis=0) for index in np.unique(nearest)])
