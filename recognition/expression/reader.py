"""Telling one person's expressions apart: the eigenplane says which, and their own examples say whether."""

import itertools
from dataclasses import dataclass

import numpy as np

from recognition.arrays import Array
from recognition.expression.examples import GESTURES, IGNORE, REST
from recognition.expression.features import Sampler, distances, maps
from recognition.expression.lesson import Lesson
from recognition.expression.plane import Plane

UNSURE = "unsure"

NEUTRAL = 0.44
"""The closeness below which the face has left a gesture."""

BACKGROUND = 0.04
"""The usual residual of a resting face."""

# Each guard has the value at which a gesture first counts, and the value at which it is beyond doubt.
_AMOUNT = (0.55, 0.7)  # of the gesture, in the plane
_LEAD = (0.25, 0.55)  # over the other gesture, in the plane
_CLOSENESS = (0.54, 0.68)  # to its examples, against those of rest
_MARGIN = (0.5, 0.6)  # the same, against those of the other gesture and of what is to be ignored
_FOREIGN = 0.55  # the greatest distance from its examples, or half the size of a gesture that is larger
_UNEXPLAINED = 0.05  # nor may that exceed two thirds of the gesture's size by more than this and the background
_UNRELATED = 0.5  # as a share of the distance between two patterns of those strengths that have nothing in common


@dataclass(frozen=True, eq=False)
class Expression:
    """What one patch shows.

    Attributes:
        kind: "rest", "yes", "no", "ignore" or "unsure".
        certainty: For a gesture, from 0 when it barely passes its weakest guard to 1 when it is beyond doubt.
        amounts: How much of each gesture it holds, in the eigenplane.
        closeness: For each gesture, from 0 at an example of rest to 1 at one of its own. A hand is near a half.
        residual: The distance from the nearest example of any kind.
        foreign: Whether it is unlike everything that was recorded, as a cup, a hand or a blanket is.
    """

    kind: str
    certainty: float
    amounts: Array
    closeness: dict[str, float]
    residual: float
    foreign: bool


class ExpressionReader:
    """Reads patches of the person whom a lesson describes. It keeps nothing from one patch to the next.

    Attributes:
        gestures: ["yes"] or ["yes", "no"], in the order of `Expression.amounts`.
        plane: That of the commonest prototypes. Every other choice of prototypes has a plane of its own.
    """

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.sampler = Sampler(lesson.window, lesson.colour)
        self.gestures = [kind for kind in GESTURES if kind in lesson.prototypes]
        prototypes = [lesson.prototypes[kind] for kind in (REST, *self.gestures)]
        blocks = [*prototypes, *lesson.examples.values()]
        self._known = np.concatenate(blocks)
        rows = [slice(*ends) for ends in itertools.pairwise(np.cumsum([0, *map(len, blocks)]).tolist())]
        self._prototypes = rows[: len(prototypes)]
        self._examples = dict(zip(lesson.examples, rows[len(prototypes) :], strict=True))
        choices = itertools.product(*(range(block.start, block.stop) for block in self._prototypes))
        self._planes = {choice: Plane(self._known[list(choice)]) for choice in choices}
        self.plane = next(iter(self._planes.values()))
        self._sizes = {kind: float(distances(lesson.prototypes[kind], prototypes[0]).min()) for kind in self.gestures}
        self._foreign = max(_FOREIGN, max(self._sizes.values()) / 2)

    def read(self, patch: Array, background: float = BACKGROUND) -> Expression:
        """Read a BGR patch on the `PATCH` grid. `background` is the residual of the resting face in this light."""
        return self.read_maps(maps(patch, self.lesson.colour), background)

    def read_maps(self, patch_maps: Array, background: float = BACKGROUND) -> Expression:
        apart, costs = self.sampler.match(patch_maps, self._known)
        choice = tuple(block.start + int(apart[block].argmin()) for block in self._prototypes)
        # Slid to suit one prototype alone, the vector would only confirm that prototype.
        vector = self.sampler.fitted(patch_maps, costs[:, :, choice] @ apart[list(choice)] ** -3)
        amounts = self._planes[choice].amounts(vector)
        nearest = self._known[apart.argmin()]
        unrelated = bool(apart.min() > _UNRELATED * (vector @ vector + nearest @ nearest) / 2)
        by_kind = {kind: float(apart[block].min()) for kind, block in self._examples.items()}
        return self._judge(amounts, by_kind, background, foreign=unrelated or min(by_kind.values()) > self._foreign)

    def _judge(self, amounts: Array, apart: dict[str, float], background: float, foreign: bool) -> Expression:
        closeness = {kind: apart[REST] / (apart[REST] + apart[kind]) for kind in self.gestures}
        gesture = self.gestures[int(amounts.argmax())]
        rival = min((apart[kind] for kind in apart if kind not in (REST, gesture)), default=1e6)
        size = self._sizes[gesture]
        limit = min(max(_FOREIGN, size / 2), 2 * size / 3 + _UNEXPLAINED + background)
        guards = (
            (amounts.max(), _AMOUNT),
            (np.ptp(amounts) if len(amounts) > 1 else 1.0, _LEAD),
            (closeness[gesture], _CLOSENESS),
            (rival / (rival + apart[gesture]), _MARGIN),
            (apart[gesture], (limit, 0.6 * limit)),
        )
        certainty = min(float(value - least) / (sure - least) for value, (least, sure) in guards)
        nearest = min(apart, key=apart.__getitem__)
        if certainty > 0 and not foreign:
            kind = gesture
        elif not foreign and (nearest == IGNORE or max(closeness.values()) < NEUTRAL):
            kind = IGNORE if nearest == IGNORE else REST
        else:
            kind = UNSURE
        return Expression(kind, min(max(certainty, 0.0), 1.0), amounts, closeness, apart[nearest], foreign)
