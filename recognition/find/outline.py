"""The head's outline as the best closed path around a face, by dynamic programming (after Amini and others, 1990).

A greedy snake stops at the first edge it meets. Here every radius on every ray from the face is weighed at once, by
the edges there and by whether the colours inside are the head's and those outside the background's.
"""

import cv2
import numpy as np

from recognition.arrays import Array
from recognition.find.cascade import shrink
from recognition.find.face import Face
from recognition.find.snake import Contour

RAYS, RADII = 120, 72
_FACE_WIDTH = 96  # The picture is looked at with the face this wide.
_NEAREST, _FARTHEST = 0.6, 1.55  # The radii tried, in multiples of an average head's.
_LEVELS = 20  # for each of the three colour channels
_ROUNDS = 6
P = dict(edge=6.0, bend=0.12, prior=3.0, mid=1.15, cap=3.0, blur=0.8, w=0.5, up=0.8, down=0.68, seed=1.2, ecap=12)

_ANGLES = np.arange(RAYS) * 2 * np.pi / RAYS
_SHARES = np.linspace(_NEAREST, _FARTHEST, RADII, dtype=np.float32)
_JUMPS = np.abs(np.arange(RADII)[:, None] - np.arange(RADII)).astype(np.float32)


def trace_outline(picture: Array, face: Face) -> Contour:
    """The outline of hair, ears and neck around a face in an 8-bit picture. It has converged if it stopped changing."""
    rays = _average_head(face)[:, None] * _SHARES
    places = complex(*face.centre) + rays
    left, top, right, bottom = _content(picture)
    inside = (places.real > left - 0.5) & (places.real < right - 0.5)
    inside &= (places.imag > top - 0.5) & (places.imag < bottom - 0.5)
    colours = _sample(picture[top:bottom, left:right], places - complex(left, top), _FACE_WIDTH / face.box[2])

    steps = np.linalg.norm(np.diff(colours, axis=1, append=colours[:, -1:]), axis=2)
    edges = P["edge"] * np.minimum(steps / P["ecap"], 1) * inside
    edges[:, :-1][inside[:, :-1] & ~inside[:, 1:]] = P["edge"] / 2  # A head may well run off the picture.
    lean = P["prior"] * (P["mid"] - _SHARES)
    bins = np.minimum(colours * (_LEVELS / 256), _LEVELS - 1).astype(np.int32) @ (_LEVELS**2, _LEVELS, 1)

    head = inside & (_SHARES < 0.95)
    background = _first_background(inside)
    path = np.zeros(RAYS, int)
    for iteration in range(1, _ROUNDS + 1):
        evidence = np.log(_density(bins[head]) / _density(bins[background])).clip(-P["cap"], P["cap"])[bins]
        gains = np.where(inside, P["w"] * evidence + lean * P["w"], -P["cap"] * 2).cumsum(axis=1) + edges
        previous, path = path, _best_path(gains.astype(np.float32))
        converged = bool(np.abs(path - previous).mean() < 0.5)
        if converged:
            break
        within = np.arange(RADII) <= path[:, None]
        head, background = inside & within, inside & ~within
    outline = complex(*face.centre) + rays[np.arange(RAYS), path] + (rays[:, 1] - rays[:, 0]) / 2
    points = np.column_stack([outline.real.clip(left, right - 1), outline.imag.clip(top, bottom - 1)])
    return Contour(points, converged, iteration)


def _average_head(face: Face) -> Array:
    """Each ray's reach, as x + iy, to the outline of an average head."""
    height = np.where(np.sin(_ANGLES) < 0, P["up"], P["down"])
    across = complex(*(face.eyes[1] - face.eyes[0]))
    reach: Array = face.box[2] * (P["w0"] * np.cos(_ANGLES) + 1j * height * np.sin(_ANGLES)) * across / abs(across)
    return reach


P["w0"] = 0.54


def _content(picture: Array) -> tuple[int, int, int, int]:
    """(left, top, right, bottom) without any border that was added to the picture: its edge is not the head's."""
    channel = picture if picture.ndim == 2 else picture[..., 1]
    limits = []
    for changes in ((channel[:, 1:] != channel[:, :-1]).any(axis=0), (channel[1:] != channel[:-1]).any(axis=1)):
        varied = np.flatnonzero(changes)
        if len(varied) < 8:
            return 0, 0, picture.shape[1], picture.shape[0]
        limits.append((int(varied[0] + (varied[0] > 0)), int(varied[-1] + 1 + (varied[-1] == len(changes) - 1))))
    (left, right), (top, bottom) = limits
    return left, top, right, bottom


def _sample(picture: Array, places: Array, scale: float) -> Array:
    """(rays, radii, 3) brightness and two colour differences, stretched so that skin stands out from a beige wall."""
    small = shrink(picture, min(scale, 1.0))
    across = (places.real + 0.5) * small.shape[1] / picture.shape[1] - 0.5
    down = (places.imag + 0.5) * small.shape[0] / picture.shape[0] - 0.5
    polar = cv2.remap(small, np.float32(across), np.float32(down), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    bgr = cv2.cvtColor(polar, cv2.COLOR_GRAY2BGR) if polar.ndim == 2 else polar
    values = cv2.cvtColor(bgr, cv2.COLOR_BGR2YCrCb).astype(np.float32)
    values[..., 0] = 16 * np.sqrt(values[..., 0])
    values[..., 1:] = ((values[..., 1:] - 134) * 3 + 128).clip(0, 255)
    return values


def _first_background(inside: Array) -> Array:
    """What is surely not head: beyond any usual head, or in a tight crop the part that lies farthest out."""
    shares = np.broadcast_to(_SHARES, inside.shape)
    upper = inside & (np.sin(_ANGLES) < 0.5)[:, None]
    limit = min(P["seed"], np.quantile(shares[upper], P.get("q", 0.93))) if upper.any() else P["seed"]
    background: Array = (upper & (shares >= limit)) | (inside & (shares >= P["seed"] + 0.15))
    return background


def _density(bins: Array) -> Array:
    """A smoothed colour histogram, never zero."""
    counts = np.bincount(bins, minlength=_LEVELS**3).astype(np.float32)
    levels = np.arange(_LEVELS, dtype=np.float32)
    blur = np.exp(-0.5 * np.minimum(((levels[:, None] - levels) / P["blur"]) ** 2, 40))
    for _ in range(3):
        counts = counts.reshape(_LEVELS, -1).T @ blur
    density: Array = counts.ravel() / max(counts.sum(), 1) + P.get("floor", 1e-5)
    return density


def _best_path(gains: Array) -> Array:
    """The radius on each ray that gains most, less a cost for each jump. A run-up at both ends closes the loop."""
    overlap = RAYS // 10
    rows = gains[np.arange(-overlap, RAYS + overlap) % RAYS]
    costs = P["bend"] * _JUMPS**P.get("pow", 1.5)
    totals = [rows[0]]
    for row in rows[1:]:
        totals.append((totals[-1][:, None] - costs).max(axis=0) + row)
    path = [totals.pop().argmax()]
    while totals:
        path.append((totals.pop() - costs[path[-1]]).argmax())
    return np.array(path[::-1][overlap:-overlap])
