"""The face switch: frames in, gestures out."""

import math
from pathlib import Path

from communicator.settings.switch import SwitchSettings
from communicator.signals import Reading, Sight, Trouble
from communicator.switch.gate import Gate
from communicator.switch.model import Model
from communicator.switch.viewfinder import open_tracker, too_dark, view_trouble
from recognition.align.tracker.follow import FAMILIAR, Track
from recognition.align.tracker.grid import PATCH, face_at
from recognition.align.tracker.registration import View
from recognition.arrays import Array
from recognition.expression.examples import GESTURES, REST
from recognition.expression.features import has_colour
from recognition.expression.reader import UNSURE, Expression

# Likenesses of the eyes and nose to the person's own views. Of other people, 1 in 100 reaches 0.81.
_OWNER = 0.72  # less half the residual in the window: what a face that comes into view must reach once
_READABLE = 0.66  # and what it must keep to be read
_NEW_VIEW = (0.74, 0.88)  # between these, the resting owner looks different enough to be worth remembering
_RECENT_VIEWS = 6
_VIEW_GAP = 2.0  # seconds of unbroken rest before each
_FACING_GAP = 1.0  # seconds
_BRIEF = 0.6  # seconds for which something foreign in the window is not worth naming
_STILL = 1.5  # seconds after which an expression that is neither a gesture nor foreign is just how they rest now


class FaceSwitch:
    """Reads one person's gestures. Use it from one thread."""

    def __init__(self, model: Model, settings: SwitchSettings, networks: Path | None = None) -> None:
        self._readers = model.readers
        self._tracker = open_tracker(model.views, networks)
        self._calibrated_views = len(model.views)
        self._gate = Gate(settings, model.timing)
        self._owner = False
        self._faced = -math.inf, False
        self._resting_since = math.inf
        self._last_plain = self._last_sure = -math.inf

    def configure(self, settings: SwitchSettings) -> None:
        """Apply new settings without losing the face or a gesture under way."""
        self._gate.settings = settings

    def read(self, frame: Array, t: float) -> Sight:
        """All that a BGR frame taken at `t` seconds shows, given the frames before it."""
        track = self._tracker.follow(frame, t)
        self._owner &= track is not None and not track.fresh
        trouble = view_trouble(frame, track)
        if trouble is Trouble.TURNED_AWAY and not self._owner and self._facing(t):
            trouble = Trouble.SOMEONE_ELSE
        if track is None or trouble:
            return self._unreadable(t, track, trouble)
        patch = PATCH.cut(frame, track.pose)
        expression = self._readers[0 if len(self._readers) == 1 or has_colour(patch) else -1].read(patch)
        self._owner |= track.likeness - expression.residual / 2 >= _OWNER
        if self._gate.settings.check_owner and not (self._owner and track.likeness >= _READABLE):
            trouble = Trouble.TURNED_AWAY if self._owner else Trouble.SOMEONE_ELSE
            if expression.foreign and track.likeness >= FAMILIAR:
                trouble = Trouble.COVERED
            return self._unreadable(t, track, Trouble.TOO_DARK if too_dark(patch) else trouble)
        gestures = self._gate.step(expression, t)
        self._keep_up(patch, track, expression, t)
        reading, trouble = self._describe(patch, track, expression, t)
        point = self._readers[0].plane.point(expression.amounts)
        return Sight(t, reading, trouble, gestures, point, self._gate.progress, face_at(track.pose).box)

    def _facing(self, t: float) -> bool:
        """Tells a face that is unlike the owner's from one that is only turned."""
        if abs(t - self._faced[0]) >= _FACING_GAP:
            self._faced = t, self._tracker.facing()
        return self._faced[1]

    def _unreadable(self, t: float, track: Track | None, trouble: Trouble | None) -> Sight:
        self._resting_since = math.inf
        reading, box = (Reading.UNSURE, face_at(track.pose).box) if track else (Reading.NO_FACE, None)
        return Sight(t, reading, trouble, self._gate.step(None, t), box=box)

    def _describe(self, patch: Array, track: Track, expression: Expression, t: float) -> tuple[Reading, Trouble | None]:
        """Unsure never lasts without a cause being named, because timers wait for a readable face."""
        if not expression.foreign:
            self._last_plain = t
        if expression.kind != UNSURE:
            self._last_sure = t
            return Reading(expression.kind if expression.kind in GESTURES else REST), None
        if t - self._last_plain <= _BRIEF:
            return Reading.REST if t - self._last_sure > _STILL and not self._gate.held else Reading.UNSURE, None
        if too_dark(patch):
            return Reading.UNSURE, Trouble.TOO_DARK
        return Reading.UNSURE, Trouble.COVERED if track.likeness >= FAMILIAR else Trouble.TURNED_AWAY

    def _keep_up(self, patch: Array, track: Track, expression: Expression, t: float) -> None:
        """Remember how the owner looks as the light drifts, so that they are still known after a look away.

        Only a plainly resting mouth adds a view, and only the tracker learns: what counts as a gesture never changes.
        """
        if not (self._owner and expression.kind == REST and _NEW_VIEW[0] < track.likeness < _NEW_VIEW[1]):
            self._resting_since = math.inf
            return
        self._resting_since = min(self._resting_since, t)
        if t - self._resting_since >= _VIEW_GAP:
            self._resting_since = math.inf
            views = self._tracker.views
            views[self._calibrated_views :] = [*views[self._calibrated_views :], View(patch)][-_RECENT_VIEWS:]
