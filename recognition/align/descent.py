"""Aligning a face by regression from how it looks to how it must move (supervised descent: Xiong and De la Torre 2013).

It needs no marked landmarks. The enrolled faces are displaced at random, and it learns to undo the displacements.
"""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from recognition.align.placement import Pose, jitter
from recognition.arrays import Array
from recognition.features import GradientFeatures

COARSE = GradientFeatures(shape=(40, 32), grid=(8, 6), directions=8, spread=0.55, window=0.4)
"""The layout of a face without its detail: quick, and much the same from person to person."""

REACHES = (1.4, 0.7, 0.35)
"""How far each stage's training faces are displaced. The first catches a face from afar; the last is exact."""

_SCHEDULE = (0, 0, 1, 2, 2)


def layout(picture: Array, pose: Pose) -> Array:
    """The coarse features of what lies at `pose`."""
    return COARSE(pose.cut(picture, COARSE.shape, zoom=0.5))


@dataclass(frozen=True, eq=False)
class Aligner:
    """`stages` is (3, features + 1, 4): for each reach, the linear map from a layout to shift, scale and turn."""

    stages: Array

    @classmethod
    def learn(cls, pictures: Sequence[Array]) -> Self:
        """From grey pictures that each have a face at the standard size roughly in the middle, with room around it."""
        random = np.random.default_rng(0)
        count = int(np.clip(30 * len(pictures), 500, 1500))
        stages = []
        for reach in REACHES:
            seen, undo = [], []
            order = np.resize(random.permutation(len(pictures)), count).tolist()
            for index, (shift, change) in zip(order, jitter(random, count, reach), strict=True):
                picture = np.ascontiguousarray(pictures[index][:, :: random.choice((1, -1))])
                seen.append(layout(picture, Pose.middle(picture.shape).moved(shift, change)))
                back = -shift / cmath.exp(change)
                undo.append((back.real, back.imag, -change.real, -change.imag))
            stages.append(_ridge(np.array(seen), np.array(undo, np.float32)))
        return cls(np.array(stages, np.float32))

    def align(self, picture: Array, start: Pose | None = None) -> Pose:
        """The pose of the face near `start` (the middle by default), in a picture at about the standard scale."""
        pose = start or Pose.middle(picture.shape)
        for stage in _SCHEDULE:
            weights = self.stages[stage]
            x, y, scale, turn = (layout(picture, pose) @ weights[:-1] + weights[-1]).tolist()
            pose = pose.moved(complex(x, y), complex(min(max(scale, -0.3), 0.3), turn))
        return pose


def _ridge(inputs: Array, outputs: Array) -> Array:
    """Least-squares weights, with the intercept as the last row. The penalty keeps them from learning individuals."""
    mean = inputs.mean(axis=0)
    centred = inputs - mean
    scatter = centred.T @ centred
    penalty = np.trace(scatter) / len(scatter) + 1e-6
    weights = np.linalg.solve(scatter + penalty * np.eye(len(scatter)), centred.T @ outputs)
    return np.vstack([weights, -mean @ weights])
