"""Finding the faces in a still picture of any kind: a tight crop, a whole scene, a tilted head, a dim room."""

import threading
from collections.abc import Iterator

import cv2

from recognition.arrays import Array
from recognition.find.cascade import CascadeFinder, shrink
from recognition.find.face import Face
from recognition.lighting import to_grey

SURE_VOTES = 6
"""Clutter seldom gets this many of the cascade's windows to agree."""

_AMPLE_VOTES = 20
_TILT = 18.0
# Face widths as shares of the shorter side. Each range costs about four times the one before.
_LARGE, _MEDIUM, _SMALL, _TINY = (0.33, 1.0), (0.18, 0.65), (0.09, 0.25), (0.045, 0.12)
_local = threading.local()


def search_faces(picture: Array, everyone: bool = False) -> list[Face]:
    """Faces in an 8-bit picture, the main one first: the largest of those that the cascade is sure of.

    The search widens only until a face is beyond doubt, unless `everyone` is set. A face's score is its votes.
    """
    found: list[Face] = []
    for faces, enough in _passes(to_grey(picture)):
        found += faces
        if not everyone and any(face.score >= enough for face in found):
            break
    faces = without_overlaps(found)
    sure = max((face.score for face in faces), default=0) / 2
    return sorted(faces, key=lambda face: (face.score < sure, -face.box[2]))


def without_overlaps(faces: list[Face]) -> list[Face]:
    """Surest first, dropping any face whose centre lies in a surer one."""
    kept: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.score):
        centre = complex(*face.centre)
        if all(abs(centre - complex(*other.centre)) > max(face.box[2], other.box[2]) / 2 for other in kept):
            kept.append(face)
    return kept


def _passes(grey: Array) -> Iterator[tuple[list[Face], int]]:
    """Ever wider searches, each with the votes at which there is no need for the next."""
    height, width = grey.shape
    if min(height, width) < 12 or max(height, width) > 20 * min(height, width):
        return
    if not hasattr(_local, "cascade"):
        _local.cascade = CascadeFinder()
    scale = min(1.0, 480 / min(height, width))
    small = shrink(grey, scale)

    def look(source: Array, tilts: tuple[float, ...], sizes: tuple[float, float]) -> list[Face]:
        margin = min(source.shape) // 5 if sizes == _LARGE else 0  # The cascade's box is wider than a tight crop.
        padded = cv2.copyMakeBorder(source, margin, margin, margin, margin, cv2.BORDER_REPLICATE)
        faces = (face for tilt in tilts for face in _local.cascade.find(padded, tilt, *sizes, votes=2))
        return [_placed(face, margin, scale) for face in faces]

    for tilts in ((0.0,), (-_TILT, _TILT)):
        for sizes in (_LARGE, _MEDIUM):
            yield look(small, tilts, sizes), _AMPLE_VOTES if tilts == (0,) else SURE_VOTES * 2
    evened = cv2.createCLAHE(3.0, (2, 2)).apply(cv2.normalize(small, small.copy(), 0, 255, cv2.NORM_MINMAX))
    for sizes in (_LARGE, _MEDIUM):
        yield look(evened, (0, -2 * _TILT, 2 * _TILT), sizes), SURE_VOTES * 2
    yield look(small, (0, -_TILT, _TILT), _SMALL), SURE_VOTES
    yield look(small, (0,), _TINY), SURE_VOTES


def _placed(face: Face, margin: int, scale: float) -> Face:
    x, y, size, _ = face.box
    box = ((x - margin) / scale, (y - margin) / scale, size / scale, size / scale)
    return Face(box, (face.eyes - margin) / scale, face.score)
