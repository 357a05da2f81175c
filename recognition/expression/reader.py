"""Telling one person's expressions apart: the eigenplane says which, and their own examples say whether."""

import itertools
from dataclasses import dataclass

import numpy as np

from recognition.arrays import Array
from recognition.expression.examples import IGNORE, REST, Lesson
from recognition.expression.features import Sampler, maps
from recognition.expression.plane import Plane

UNSURE = "unsure"
GESTURES = ("yes", "no")

_ENOUGH = 0.55  # of a gesture, in the plane
_LEAD = 0.25  # over the other gesture, in the plane
_NEARER = 0.55  # the distance to a gesture's examples over that to rest
_RESIDUAL = 0.45
_KEEP = 0.9


@dataclass(frozen=True, eq=False)
class Expression:
    """What one patch shows.

    Attributes:
        kind: "rest", "yes", "no", "ignore" or "unsure".
        near: The gestures that it is still close to: a looser test than `kind`, for telling when one has ended.
        amounts: How much of each gesture it holds, in the eigenplane.
        residual: One less its correlation with the nearest example of any kind.
    """

    kind: str
    near: tuple[str, ...]
    amounts: Array
    residual: float
    distances: dict[str, float]


class ExpressionReader:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.sampler = Sampler(lesson.window, lesson.colour)
        self.gestures = [kind for kind in GESTURES if kind in lesson.prototypes]
        self._kinds = list(lesson.examples)
        self._examples = np.concatenate(list(lesson.examples.values())).T.copy()
        self._starts = np.cumsum([0, *map(len, lesson.examples.values())])[:-1]
        kinds = [REST, *self.gestures]
        self._prototypes = [lesson.prototypes[kind] for kind in kinds]
        self._planes = {
            choice: Plane(np.array([prototypes[i] for prototypes, i in zip(self._prototypes, choice, strict=True)]))
            for choice in itertools.product(*(range(len(prototypes)) for prototypes in self._prototypes))
        }
        self.plane = self._planes[(0,) * len(kinds)]

    def read(self, patch: Array) -> Expression:
        return self.read_maps(maps(patch, self.lesson.colour))

    def read_maps(self, patch_maps: Array) -> Expression:
        slid = self.sampler.slid(patch_maps)
        likeness = slid @ self._examples
        vector = slid[likeness.max(axis=1).argmax()]
        distances = dict(
            zip(self._kinds, (1 - np.maximum.reduceat(likeness.max(axis=0), self._starts)).tolist(), strict=True)
        )
        choice = tuple(int((prototypes @ vector).argmax()) for prototypes in self._prototypes)
        amounts = self._planes[choice].amounts(vector)
        return self.judge(amounts, distances)

    def judge(self, amounts, distances):
        nearest = min(distances, key=distances.__getitem__)
        residual = distances[nearest]
        gesture = self.gestures[int(amounts.argmax())]
        lead = float(amounts.max() - amounts.min()) if len(amounts) > 1 else 1.0
        near = tuple(g for g in self.gestures if distances[g] < _KEEP * distances[REST] and amounts.sum() > 0.4)
        kind = UNSURE
        if nearest in (REST, IGNORE):
            kind = nearest if residual < _RESIDUAL else UNSURE
        elif nearest == gesture and residual < min(_RESIDUAL, _NEARER * distances[REST]):
            kind = gesture if amounts.max() > _ENOUGH and lead > _LEAD else UNSURE
        return Expression(kind, near, amounts, residual, distances)
