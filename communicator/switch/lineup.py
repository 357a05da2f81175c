"""Bringing every take into line with the resting face, and choosing the views that the tracker will know."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from communicator.switch.takes import STORED, Kind, Take
from recognition.align.tracker.follow import ALIGNED
from recognition.align.tracker.grid import PATCH, apart, face_at, pose_of
from recognition.align.tracker.registration import View, register, settle, turned
from recognition.arrays import Array
from recognition.find.landmarks import LandmarkFinder

_MAX_VIEWS = 16
_COVERED_BY_VIEW = 0.95  # the likeness at which a picture needs no view of its own
_TURNS = (26, -26)  # degrees. A synthetic nod would be no help: it pulls true faces out of line.
_SAME_PERSON = 0.7  # likeness
_MAX_PICTURES = 700  # from all takes together: more would slow calibration and teach nothing


@dataclass(frozen=True, eq=False)
class Run:
    """The pictures of one take that lined up: their places in it, their times, and their patches."""

    kind: Kind
    indices: Array
    times: Array
    patches: Array


def line_up(takes: Sequence[Take], networks: Path | None) -> list[Run]:
    """One run a take, all in the same face coordinates. A run is empty if its take shows some other face."""
    resting = max((take for take in takes if take.kind == "rest"), key=lambda take: len(take.jpegs))
    picture = resting.decode(resting.peak)
    reference = [View(PATCH.cut(picture, _true_pose(picture, networks)))]
    stride = 1 + sum(len(take.jpegs) for take in takes) // _MAX_PICTURES
    return [_follow(take, reference, stride) for take in takes]


def strangers(runs: Sequence[Run]) -> list[int]:
    """The numbers of the runs that are empty, or that are unlike every resting take and can be spared."""
    looks = [np.array([View(patch).vector for patch in run.patches[:: 1 + len(run.patches) // 5]]) for run in runs]
    resting = [look for look, run in zip(looks, runs, strict=True) if run.kind == "rest" and len(look)]
    if not resting:
        return list(range(len(runs)))
    known = np.concatenate(resting)
    likeness = [float((look @ known.T).max()) if len(look) else -1.0 for look in looks]
    sound = {run.kind for run, value in zip(runs, likeness, strict=True) if value >= _SAME_PERSON}
    least = [_SAME_PERSON if run.kind in sound else 0.0 for run in runs]
    return [number for number, value in enumerate(likeness) if value < least[number]]


def choose_views(runs: Sequence[Run]) -> Array:
    """A few patches such that every picture is close to one of them. The first is at rest, the last two turned."""
    ordered = sorted(runs, key=lambda run: run.kind != "rest")
    patches = np.concatenate([run.patches[len(run.patches) // 2 % 3 :: 3] for run in ordered])
    vectors = np.array([View(patch).vector for patch in patches])
    likeness = vectors @ vectors.T
    chosen = [int(likeness[: (len(ordered[0].patches) + 2) // 3].mean(axis=1).argmax())]
    while len(chosen) < _MAX_VIEWS:
        covered = likeness[chosen].max(axis=0)
        if covered.min() >= _COVERED_BY_VIEW:
            break
        gains = np.maximum(np.minimum(likeness, _COVERED_BY_VIEW) - covered, 0).sum(axis=1)
        chosen.append(int(gains.argmax()))
    return np.array([*patches[chosen], *(turned(patches[chosen[0]], degrees) for degrees in _TURNS)])


def _true_pose(picture: Array, networks: Path | None) -> Array:
    """A cascade does not say where the eyes are or how they slope: the mesh does, and so does the face's symmetry."""
    if networks and (face := LandmarkFinder(networks).refine(picture, face_at(STORED.pose))):
        return pose_of(face) if apart(STORED.pose, pose_of(face)) < 0.5 else STORED.pose
    pose = STORED.pose
    for _ in range(2):
        mirrored, likeness = settle(picture, pose, [View(PATCH.cut(picture, pose)[:, ::-1].copy())])
        if likeness >= ALIGNED:
            pose = (pose + mirrored) / 2
    return pose


def _follow(take: Take, reference: list[View], stride: int) -> Run:
    indices, patches = [], []
    pose, last = STORED.pose, np.inf
    for index in range(take.peak % stride, len(take.jpegs), stride):
        picture = take.decode(index)
        pose, likeness = register(picture, pose, reference)
        if likeness < last - 0.1 or (likeness < _SAME_PERSON and index // stride % 6 == 0):
            pose, likeness = max((pose, likeness), settle(picture, STORED.pose, reference), key=lambda found: found[1])
        last = likeness
        if likeness >= 0.8 * ALIGNED:
            indices.append(index)
            patches.append(PATCH.cut(picture, pose))
        else:
            pose = STORED.pose
    stack = np.array(patches, np.uint8).reshape(-1, PATCH.height, PATCH.width, 3)
    return Run(take.kind, np.array(indices, int), np.array(take.times)[indices], stack)
