"""Following one face from frame to frame. Cheap registration carries it, and a finder runs only when that fails."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from recognition.align.tracker.grid import PATCH, apart, eye_distance, movement
from recognition.align.tracker.lookout import Lookout
from recognition.align.tracker.registration import COARSE, View, locate, register, settle, texture
from recognition.arrays import Array

ALIGNED = 0.58
"""The likeness below which registration has not found eyes and a nose."""
FAMILIAR = 0.82
"""The likeness from which there is no need to look for a better face."""

_SAME = 0.7  # with no known views, the likeness that shows it is still a face: clutter can pass for aligned
_JERK = 1.75  # eye distances that a head can move between frames
_RETURN = 4.0  # eye distances from where it was last, within which it is awaited
_AWAIT_GAP = 0.12  # seconds
_FOLLOWED = 0.55  # the least correlation between one frame's face and the next
_TRUST = 1.5  # seconds for which a face is followed when nothing confirms that it is one
_MESH_GAP = 0.3  # seconds between runs of the landmark network on a turned face
_FIRST_SEARCH = 0.4  # seconds after finding an unfamiliar face in which a better one is sought at full speed
_STRANGER_GAP, _KNOWN_GAP = 0.25, 0.45  # then the seconds between looks, until it has been familiar and after
_SETTLE_GAP = 0.7  # seconds between fresh starts on a face that is already followed
_SMALLEST = 10  # pixels between the eyes


@dataclass(frozen=True, eq=False)
class Track:
    """Where the face is in one frame.

    Attributes:
        pose: From face coordinates to the frame's pixels.
        likeness: Its correlation with the nearest known view. Below `ALIGNED` the pose is only rough.
        fresh: True when this may be a different face from the last frame's.
    """

    pose: Array
    likeness: float
    fresh: bool = False


class Tracker:
    """Follows the face most like the given views, or with none, the largest face that it finds.

    Args:
        views: Known appearances of the person. The list `views` may be changed between frames.
        networks: The folder of the face networks, or None for the built-in finder.
    """

    def __init__(self, views: Sequence[View] = (), networks: Path | None = None) -> None:
        self.views = list(views)
        self._anyone = not views
        self._lookout = Lookout(networks, views)
        self._last: Track | None = None
        self._last_frame = np.empty(0)
        self._last_pose: Array | None = None  # where the face was last well aligned
        self._known = False  # whether the followed face has been familiar
        self._found = self._confirmed = self._meshed = self._settled = self._awaited = -np.inf

    def follow(self, frame: Array, t: float, *, thorough: bool = False) -> Track | None:
        """The face in a BGR frame taken at `t` seconds. `thorough` searches every tilt at once, as a photo needs."""
        if frame.shape != self._last_frame.shape:
            self._last = self._last_pose = None
        track = self._carry(frame, t, self._last) if self._last else None
        if track is None or track.likeness < ALIGNED or (track.likeness < FAMILIAR and not self._known):
            track = self._await(frame, t, track)
        if track is None or track.likeness < FAMILIAR:
            track = self._seek(frame, t, track, thorough)
        if track is None or track.fresh:
            self._known, self._found = False, t
        if track and track.likeness >= (_SAME if self._anyone else ALIGNED):
            self._confirmed = t
        if track and track.likeness >= FAMILIAR:
            self._known, self._last_pose = True, track.pose
            self._lookout.expect(track.pose, frame)
        if track and not (t - self._confirmed <= _TRUST and _plausible(track.pose, frame)):
            track = None
        self._last, self._last_frame = track, frame
        return track

    def facing(self) -> bool:
        """Whether the last frame's face is towards the camera, whoever it is. This costs about half a search."""
        return self._last is not None and self._lookout.frontal(self._last_frame, self._last.pose) is not None

    def _carry(self, frame: Array, t: float, last: Track) -> Track | None:
        """From the last frame's pose: first in place, then after a jerk, then roughly, as for a turned head."""
        pose, likeness = register(frame, last.pose, self.views)
        if likeness >= max(ALIGNED, last.likeness - 0.04) and apart(pose, last.pose) < 0.1:
            return Track(pose, likeness)
        before = texture(COARSE.cut(self._last_frame, last.pose), COARSE.unit)
        shifted, fit = locate(frame, last.pose, before, _JERK)
        pose, likeness = max((pose, likeness), register(frame, shifted, self.views), key=lambda found: found[1])
        if likeness >= ALIGNED:
            fresh = fit < _FOLLOWED
            if likeness < last.likeness - 0.08:  # a lamp or a hand, or has another face taken its place?
                fresh |= register(frame, pose, [View(PATCH.cut(self._last_frame, last.pose))])[1] < FAMILIAR
            return Track(pose, likeness, fresh)
        if self._lookout.has_network and t - self._meshed >= _MESH_GAP:
            self._meshed = t
            if (meshed := self._lookout.mesh(frame, shifted)) is not None:
                self._confirmed = t
                pose, likeness = register(frame, meshed, self.views)
                # A turn brings the eyes closer together, though the head is no smaller.
                size = max(1.0, 0.97 * eye_distance(shifted) / eye_distance(meshed))
                return Track(pose if likeness >= ALIGNED else meshed @ movement(scale=size), likeness, fit < _FOLLOWED)
        return Track(shifted, likeness) if fit >= _FOLLOWED else None

    def _await(self, frame: Array, t: float, track: Track | None) -> Track | None:
        """A face that was covered or away usually comes back at the same size and tilt, and then needs no finder."""
        if self._last_pose is None or abs(t - self._awaited) < _AWAIT_GAP:
            return track
        self._awaited = t
        pose, fit = locate(frame, self._last_pose, self.views[0].coarse, _RETURN)
        if fit < _FOLLOWED:
            return track
        pose, likeness = register(frame, pose, self.views)
        return Track(pose, likeness, not _same(track, pose)) if likeness >= FAMILIAR else track

    def _seek(self, frame: Array, t: float, track: Track | None, thorough: bool) -> Track | None:
        """The better of the followed face and any that a finder sees."""
        hurry = track is None or track.fresh or t - self._found < _FIRST_SEARCH
        gap = 0.0 if hurry else _KNOWN_GAP if self._known else _STRANGER_GAP
        poses = self._lookout.look(frame, t, gap, now=thorough)
        if self._anyone and poses:
            return self._adopt(frame, t, track, poses)
        for rough in poses:
            if not hurry and _same(track, rough) and t - self._settled < _SETTLE_GAP:
                self._confirmed = t
                continue
            self._settled = t
            self._lookout.afford(t, 1)
            pose, likeness = settle(frame, rough, self.views)
            if likeness < ALIGNED:
                pose = rough
            if likeness < FAMILIAR and track is None and self._lookout.confirm(frame, pose) is None:
                self._lookout.afford(t, 1)
                continue  # clutter
            same = _same(track, pose)
            if same:
                self._confirmed = t
            if track is None or likeness > track.likeness + (0 if same else 0.05):
                self._confirmed = t
                track = Track(pose, likeness, fresh=track is None or track.fresh or not same)
        return track

    def _adopt(self, frame: Array, t: float, track: Track | None, poses: list[Array]) -> Track | None:
        """With no known views, a found face becomes its own. A face that is being followed is not given up."""
        if track:
            poses = [pose for pose in poses if _same(track, pose)]
        for rough in sorted(poses, key=eye_distance, reverse=True):
            self._lookout.afford(t, 1)
            if (pose := self._lookout.confirm(frame, rough)) is not None:
                self.views = [View(PATCH.cut(frame, pose))]
                return Track(pose, 1.0, fresh=track is None)
        return track


def _same(track: Track | None, pose: Array) -> bool:
    return track is not None and apart(track.pose, pose) < 1


def _plausible(pose: Array, frame: Array) -> bool:
    x, y = pose[:2, 2].tolist()
    height, width = frame.shape[:2]
    inside = 0 <= x < width and 0 <= y < height
    return inside and _SMALLEST <= eye_distance(pose) <= max(width, height) / 2
