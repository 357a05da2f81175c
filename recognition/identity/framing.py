"""From any picture to an aligned face, or to the answer that there is none."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import cv2
import numpy as np

from recognition.align.correlation import find_centring
from recognition.align.descent import REACHES, Aligner, layout
from recognition.align.placement import FACE_SHAPE, Pose, jitter
from recognition.arrays import Array
from recognition.basis import Eigenbasis
from recognition.find.search import SURE_VOTES, search_faces

PATCH_SHAPE = (128, 112)
"""What a gallery keeps of a picture: the face at the standard size, with room to align it again."""

MIDDLE = Pose.middle(PATCH_SHAPE)
_USUAL_CROP = (0.5, 0.5, 0.014)
_FACE_SPACE_SIZE = 24
_FAINTEST = 6  # grey levels. The features ignore contrast, so they would see shapes in a blank wall.
_MOST_USUAL = 0.19  # A gallery of very few people cannot tell how far apart faces usually are.
# Distances from face space, in multiples of the usual: surely a well-aligned face, perhaps a face, and surely not one.
CERTAIN, POSSIBLE, DOUBTFUL = 1.15, 1.45, 1.8


class Framed(NamedTuple):
    """A patch and the pose of the face in it."""

    patch: Array
    pose: Pose = MIDDLE

    def face(self) -> Array:
        return self.pose.cut(self.patch)

    def mirrored(self) -> "Framed":
        return Framed(cv2.flip(self.patch, 1), self.pose.mirrored(PATCH_SHAPE[1]))


class Example(NamedTuple):
    """An enrolled picture. `placement` is the face's x, y and scale as shares of the picture's own size."""

    patch: Array
    placement: tuple[float, float, float]


def cut_example(grey: Array, pose: Pose) -> Example:
    height, width = grey.shape
    placement = (pose.centre.real / width, pose.centre.imag / height, abs(pose.step) / (height * width) ** 0.5)
    return Example(pose.cut_smoothly(grey, PATCH_SHAPE), placement)


def whole_example(grey: Array) -> Example:
    """The whole picture stretched to the size of a face, for pictures that are aligned already or are not faces."""
    face = cv2.resize(grey, FACE_SHAPE[::-1], interpolation=cv2.INTER_AREA)
    return Example(Pose.middle(FACE_SHAPE).cut(face, PATCH_SHAPE), _USUAL_CROP)


@dataclass(frozen=True, eq=False)
class Framer:
    """What a gallery has learned about faces in general from its own.

    Attributes:
        framing: "face" finds the face and aligns it, "centre" shifts the whole picture onto `reference` by
            correlation as Suarez did, and "whole" takes the picture as it is.
        stages: The aligner's weights.
        reference: The average face.
        face_space: The mean and then the eigenvectors of the faces' coarse layouts.
        limit: The usual distance from face space of a face that it was not learned from.
        crop: The usual placement of a face in a tight crop.
    """

    framing: str
    stages: Array
    reference: Array
    face_space: Array
    limit: Array
    crop: Array

    @classmethod
    def learn(cls, framing: str, examples: Sequence[Example], labels: Array) -> tuple[Self, list[Framed]]:
        """The framer, and the examples aligned by it."""
        patches = [example.patch for example in examples]
        reference = np.mean([MIDDLE.cut(patch) for patch in patches[:: 1 + len(patches) // 500]], axis=0, dtype="f4")
        stages = Aligner.learn(patches).stages if framing == "face" else np.zeros((len(REACHES), 0, 4), np.float32)
        faces = [_align(framing, stages, reference, patch) for patch in patches]
        crops = [example.placement for example in examples if example.placement[2] > 0.01] or [_USUAL_CROP]
        face_space, usual = _learn_face_space(faces, labels)
        limit = np.array(min(usual, _MOST_USUAL) if framing == "face" else usual, np.float32)
        return cls(framing, stages, reference, face_space, limit, np.median(crops, axis=0).astype(np.float32)), faces

    def frame(self, grey: Array, quick: bool = True) -> Framed | None:
        """The main face, aligned. `quick` first tries the picture as a tight crop, which needs no search."""
        if self.framing != "face":
            framed = self._aligned(whole_example(grey).patch)
            return framed if self.strangeness(framed) <= DOUBTFUL else None
        as_crop = self._aligned(self.as_crop(grey).patch)
        strangeness = self.strangeness(as_crop)
        if quick and strangeness <= CERTAIN:
            return as_crop
        for face in search_faces(grey)[:3]:
            framed = self._aligned(cut_example(grey, Pose.from_face(face)).patch)
            if face.score >= SURE_VOTES or self.strangeness(framed) <= POSSIBLE:
                return framed
        return as_crop if strangeness <= POSSIBLE else None

    def as_crop(self, grey: Array) -> Example:
        """The picture taken as a tight crop: the aligner starts from where the face usually is in one."""
        height, width = grey.shape
        x, y, scale = self.crop.tolist()
        guess = Pose(complex(x * width, y * height), scale * (height * width) ** 0.5)
        found = self._aligned(guess.cut_smoothly(grey, PATCH_SHAPE)).pose
        return cut_example(grey, Pose(guess.moved(found.centre - MIDDLE.centre).centre, guess.step * found.step))

    def resembles_a_face(self, example: Example) -> bool:
        return self.strangeness(self._aligned(example.patch)) <= POSSIBLE

    def strangeness(self, framed: Framed) -> float:
        """The distance from face space, as a multiple of what is usual for a face."""
        if np.ptp(framed.pose.cut(framed.patch, (20, 16), zoom=0.33)) < _FAINTEST:
            return np.inf
        return float(_residuals(self.face_space, layout(*framed)) / self.limit)

    def _aligned(self, patch: Array) -> Framed:
        return _align(self.framing, self.stages, self.reference, patch)


def _align(framing: str, stages: Array, reference: Array, patch: Array) -> Framed:
    if framing == "face":
        return Framed(patch, Aligner(stages).align(patch))
    if framing == "centre":
        return Framed(patch, MIDDLE.moved(-complex(*find_centring(MIDDLE.cut(patch), reference))))
    return Framed(patch)


def _learn_face_space(faces: Sequence[Framed], labels: Array) -> tuple[Array, float]:
    """The face space, and the median distance from it of people who were left out of it."""
    chosen = np.resize(np.random.default_rng(0).permutation(len(faces)), int(np.clip(len(faces), 60, 500)))
    moves = jitter(np.random.default_rng(0), len(chosen), 0.15)
    moved = [Framed(faces[i].patch, faces[i].pose.moved(*move)) for i, move in zip(chosen.tolist(), moves, strict=True)]
    layouts = np.array([(layout(*framed), layout(*framed.mirrored())) for framed in moved])

    def span(pairs: Array) -> Array:
        rows = pairs.reshape(-1, pairs.shape[-1])
        if not np.ptp(rows, axis=0).any():
            return rows[:1]
        basis = Eigenbasis(_FACE_SPACE_SIZE, "randomised", strict=False).fit(rows)
        return np.vstack([basis.mean_, basis.components_])

    folds = labels[chosen] % 5
    held_out = [
        _residuals(span(layouts[folds != fold]), layouts[folds == fold, 0])
        for fold in np.unique(folds)
        if (folds != fold).any()
    ]
    usual = float(np.median(np.concatenate(held_out))) if held_out else _MOST_USUAL
    return span(layouts), max(usual, 0.1)


def _residuals(face_space: Array, layouts: Array) -> Array:
    centred = layouts - face_space[0]
    distances: Array = np.linalg.norm(centred - (centred @ face_space[1:].T) @ face_space[1:], axis=-1)
    return distances
