"""When and where to run the finders, which cost several times more than following a face does."""

import itertools
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from recognition.align.tracker.grid import Grid, eye_distance, face_at, movement, pose_of, tilt
from recognition.align.tracker.registration import View, locate, register
from recognition.arrays import Array
from recognition.find.cascade import CascadeFinder, shrink
from recognition.find.landmarks import LandmarkFinder
from recognition.lighting import to_grey

_BURST = 20.0  # looks that can be saved up, and spent at once when someone comes into view
_LOOKS_A_SECOND = 5.0  # the most that is spent in the long run
_IDLE_GAP = 0.6  # seconds between looks at a scene that has not changed
_SIDE = 240  # pixels: enough for either finder
_NEAR, _FAR = 0.19, 0.1  # the smallest face, as a share of the picture's shorter side
_CLOSE = Grid(unit=14, width=72, height=72, top=-2.1)
_SURE_VOTES = 5  # of cascade windows in a close look: clutter seldom gets as many
_SIZES = 0.095 * 1.22 ** np.arange(5)  # eye distances, as the same share
_RECOGNISED = 0.72  # likeness
_CASCADE_TILTS = (25, -25, 47, -47, 70, -70, 92, -92)
_NETWORK_TILTS = (60, -60, 105, -105)


class Lookout:
    """Looks for faces at one tilt after another, returning often to where the face was last seen.

    Args:
        networks: The folder of the face networks, or None for the cascade alone. With them the cascade still takes
            its turn, because it sees smaller faces.
        views: Those of the person sought, if any. They find a face that the cascade misses, as it does many with
            glasses or a beard.
    """

    def __init__(self, networks: Path | None, views: Sequence[View]) -> None:
        self._views = views
        self._cascade = CascadeFinder()
        self._network = LandmarkFinder(networks) if networks else None
        self._equaliser = cv2.createCLAHE(2.0, (2, 2))
        tilts = _NETWORK_TILTS if networks else _CASCADE_TILTS
        self._usual = (0.0, _NEAR)
        self._sweep = [*((float(degrees), _NEAR) for degrees in tilts), self._usual, (0.0, _FAR)]
        self._turns = itertools.count()
        self._credit = _BURST
        self._t = self._looked = self._changed = -np.inf
        self._scene: Array | None = None
        self._unchanged = 0

    def expect(self, pose: Array, frame: Array) -> None:
        """Start the next search at this pose's tilt and size."""
        share = 2.9 * eye_distance(pose) / min(frame.shape[:2])
        self._usual = tilt(pose), min(max(0.75 * share, _FAR), _NEAR)
        self._turns = itertools.count()

    def afford(self, t: float, looks: float) -> bool:
        """Spend some of the allowance, if there is any."""
        self._credit = min(_BURST, self._credit + _LOOKS_A_SECOND * max(0.0, t - self._t))
        self._t = t
        if self._credit <= 0:
            return False
        self._credit -= looks
        return True

    def look(self, frame: Array, t: float, gap: float = 0.0, *, now: bool = False) -> list[Array]:
        """Rough poses of the faces that this frame's looks find.

        Args:
            gap: Make only one look in this many seconds.
            now: Try every tilt, whatever it costs.
        """
        waited = abs(t - self._looked)
        if not now and waited < gap:
            return []
        idle = self._nothing_new(frame, t)
        if not (self.afford(t, 0) or now):
            return []
        if now:
            count = 2 * len(self._sweep)
        elif idle and waited < _IDLE_GAP:
            return []
        else:  # a slow camera gets more looks a frame, so that a search takes the same time
            count = 1 if idle or gap else round(min(max(60 * waited, 2), 6))
        self._looked = t
        small = shrink(frame, min(1.0, _SIDE / min(frame.shape[:2])))
        for _ in range(count):
            degrees, smallest = self._look_at(next(self._turns))
            if not (self.afford(t, (_NEAR / smallest) ** 2) or now):
                break
            self._unchanged += 1
            if poses := self._find(small, degrees, smallest):
                grow = frame.shape[1] / small.shape[1]
                return [np.diag([grow, grow, 1]) @ pose for pose in poses]
        return []

    def mesh(self, frame: Array, pose: Array) -> Array | None:
        """The pose that the landmark network sees near this one: None without the network, or without a face."""
        face = self._network.refine(frame, face_at(pose)) if self._network else None
        return pose_of(face) if face else None

    def confirm(self, frame: Array, pose: Array) -> Array | None:
        """A truer pose for the face at about this one, or None if a close look sees no face there."""
        meshed = self.mesh(frame, pose)
        return self.frontal(frame, pose) if meshed is None else meshed

    def frontal(self, frame: Array, pose: Array) -> Array | None:
        """The same by the cascade alone, which sees only a face that is towards the camera."""
        close = cv2.createCLAHE(4.0, (3, 3)).apply(to_grey(_CLOSE.cut(frame, pose)))
        looks = (self._cascade.find(close, turn, 0.38, 0.85, votes=2, step=1.1) for turn in (0, -12, 12))
        faces = [found[0] for found in looks if found]
        votes = [face.score for face in faces]
        if sum(votes) < _SURE_VOTES:
            return None
        truer: Array = pose @ _CLOSE.to_face @ np.average([pose_of(face) for face in faces], axis=0, weights=votes)
        return truer

    @property
    def has_network(self) -> bool:
        return self._network is not None

    def _look_at(self, turn: int) -> tuple[float, float]:
        """Every third look is near the usual tilt. Looks vary, so that a face is not missed twice in the same way."""
        if turn % 3 == 0:
            return self._usual[0] + (0, -12, 12)[turn // 3 % 3], self._usual[1]
        sweeps, place = divmod(turn - turn // 3 - 1, len(self._sweep))
        degrees, smallest = self._sweep[place]
        return degrees + (0, 8, -8)[sweeps % 3], smallest * (1, 0.94)[sweeps % 2]

    def _find(self, small: Array, degrees: float, smallest: float) -> list[Array]:
        """Both finders miss faces of little contrast, so a dark or flat picture is stretched first."""
        if self._network and smallest > 1.3 * _FAR:
            stretched = cv2.normalize(small, np.empty_like(small), 0, 255, cv2.NORM_MINMAX)
            faces = self._network.detect(stretched, degrees)
        else:
            faces = self._cascade.find(self._equaliser.apply(to_grey(small)), degrees, smallest, votes=2, step=1.2)
        return [pose_of(face) for face in faces[:3]] or self._recognise(small, degrees)

    def _recognise(self, small: Array, degrees: float) -> list[Array]:
        """The place in the whole picture that is most like the person, if registration there agrees."""
        if self._network or not self._views:
            return []
        self._credit -= 0.4
        grey, (height, width) = to_grey(small), small.shape[:2]
        found = []
        for size in _SIZES * min(height, width):
            middle = movement(width / 2, height / 2, degrees, size) @ movement(0, -0.5)
            found.append(locate(grey, middle, self._views[0].coarse, min(max(height, width) / 2 / size - 1, 7)))
        pose, _ = max(found, key=lambda place: place[1])
        pose, likeness = register(grey, register(grey, pose, self._views)[0], self._views)
        return [pose] if likeness >= _RECOGNISED else []

    def _nothing_new(self, frame: Array, t: float) -> bool:
        """Whether every tilt has been tried since the scene last changed."""
        sample = cv2.resize(frame, (96, 72), interpolation=cv2.INTER_NEAREST)
        scene = cv2.resize(to_grey(sample), (16, 12), interpolation=cv2.INTER_AREA).astype(np.float32)
        if self._scene is None or np.abs(scene - self._scene).max() > 0.1 * scene.mean() + 2:
            if t - self._changed > 1:  # something has come into a still scene
                self._credit = _BURST
            self._scene, self._changed, self._unchanged = scene, t, 0
        return self._unchanged > 3 * len(self._sweep)
