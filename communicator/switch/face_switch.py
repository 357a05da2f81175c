"""The face switch: frames in, gestures out."""

import math
from dataclasses import replace
from pathlib import Path

from communicator.settings.switch import SwitchSettings
from communicator.signals import Reading, Sight, Trouble
from communicator.switch.gate import Gate
from communicator.switch.model import Model
from communicator.switch.viewfinder import open_tracker, too_dark, view_trouble
from recognition.align.tracker.follow import FAMILIAR, Track
from recognition.align.tracker.grid import PATCH, box_at
from recognition.align.tracker.registration import View
from recognition.arrays import Array
from recognition.expression.examples import GESTURES, REST
from recognition.expression.features import has_colour
from recognition.expression.reader import BACKGROUND, UNSURE, Expression, ExpressionReader

# The evidence that a face is the owner's: the likeness of its eyes and nose, less half the residual in the window.
_OWNER = 0.7  # what a face that comes into view must reach once
_SURELY_OWNER = 0.78  # until it has reached this, as a look-alike seldom does, it gives only clear gestures
_CLEAR = 0.6  # certainty
_READABLE = 0.66  # the likeness that it must keep to be read
_NEW_VIEW = (0.74, 0.88)  # between these, the resting owner looks different enough to be worth remembering
_RECENT_VIEWS = 6
_VIEW_GAP = 2.0  # seconds of unbroken rest before each
_MOST_BACKGROUND = 0.2  # the largest residual that is put down to the light
_SELDOM = 1.0  # seconds between looks at what changes slowly
_ODD = 0.42  # a residual that no gesture explains and no change of light does either
_BRIEF = 0.6  # seconds for which something foreign in the window is not worth naming
_STILL = 1.5  # seconds after which an expression that is neither a gesture nor foreign is just how they rest now


class FaceSwitch:
    """Reads one person's gestures. Use it from one thread."""

    def __init__(self, model: Model, settings: SwitchSettings, networks: Path | None = None) -> None:
        self._readers = model.readers
        self._tracker = open_tracker(model.views, networks)
        self._calibrated_views = len(model.views)
        self._gate = Gate(settings, model.timing)
        self._evidence = 0.0
        self._background = BACKGROUND
        self._facing = self._coloured = -math.inf, False
        self._resting_since = math.inf
        self._last_plain = self._last_sure = -math.inf

    def configure(self, settings: SwitchSettings) -> None:
        """Apply new settings without losing the face or a gesture under way."""
        self._gate.settings = settings

    def read(self, frame: Array, t: float) -> Sight:
        """All that a BGR frame taken at `t` seconds shows, given the frames before it."""
        track = self._tracker.follow(frame, t)
        if track is None or track.fresh:
            self._evidence = 0.0
        trouble = view_trouble(frame, track)
        if track is None or trouble in (Trouble.TOO_DARK, Trouble.TOO_FAR):
            return self._unreadable(t, track, trouble)
        checking = self._gate.settings.check_owner
        if trouble or (checking and track.likeness < (_READABLE if self._owner else _OWNER)):
            return self._unreadable(t, track, self._unlike(t))
        patch = PATCH.cut(frame, track.pose)
        expression = self._reader(patch, t).read(patch, self._background)
        self._evidence = max(self._evidence, track.likeness - min(expression.residual, _MOST_BACKGROUND) / 2)
        if checking and not self._owner:
            return self._unreadable(t, track, Trouble.TOO_DARK if too_dark(patch) else self._unlike(t))
        if (
            checking
            and self._evidence < _SURELY_OWNER
            and expression.kind in GESTURES
            and expression.certainty < _CLEAR
        ):
            expression = replace(expression, kind=UNSURE)
        gestures = self._gate.step(expression, t)
        self._keep_up(patch, track, expression, t)
        reading, trouble = self._describe(patch, track, expression, t)
        point = self._readers[0].plane.point(expression.amounts)
        return Sight(t, reading, trouble, gestures, point, self._gate.progress, box_at(track.pose))

    @property
    def _owner(self) -> bool:
        return self._evidence >= _OWNER

    def _reader(self, patch: Array, t: float) -> ExpressionReader:
        """A camera may go over to infrared at dusk."""
        if abs(t - self._coloured[0]) >= _SELDOM / 2:
            self._coloured = t, has_colour(patch)
        return self._readers[0 if self._coloured[1] else -1]

    def _unlike(self, t: float) -> Trouble:
        """Why a face is unlike the owner's views: only one that is towards the camera can be called someone else's."""
        if self._owner or not self._gate.settings.check_owner:
            return Trouble.TURNED_AWAY
        if abs(t - self._facing[0]) >= _SELDOM:
            self._facing = t, self._tracker.facing()
        return Trouble.SOMEONE_ELSE if self._facing[1] else Trouble.TURNED_AWAY

    def _unreadable(self, t: float, track: Track | None, trouble: Trouble | None) -> Sight:
        self._resting_since = math.inf
        reading, box = (Reading.UNSURE, box_at(track.pose)) if track else (Reading.NO_FACE, None)
        return Sight(t, reading, trouble, self._gate.step(None, t), box=box)

    def _describe(self, patch: Array, track: Track, expression: Expression, t: float) -> tuple[Reading, Trouble | None]:
        """Unsure never lasts without a cause being named, because timers wait for a readable face."""
        odd = expression.foreign or (expression.kind in (REST, UNSURE) and expression.residual > _ODD)
        if not odd:
            self._last_plain = t
        if not odd and expression.kind != UNSURE:
            self._last_sure = t
            return Reading(expression.kind if expression.kind in GESTURES else REST), None
        if t - self._last_plain <= _BRIEF:
            return Reading.REST if t - self._last_sure > _STILL and not self._gate.held else Reading.UNSURE, None
        if too_dark(patch):
            return Reading.UNSURE, Trouble.TOO_DARK
        return Reading.UNSURE, Trouble.COVERED if track.likeness >= FAMILIAR else Trouble.TURNED_AWAY

    def _keep_up(self, patch: Array, track: Track, expression: Expression, t: float) -> None:
        """Follow the light as it drifts: how far rest now is from its examples, and how the owner now looks.

        Only a plainly resting face adds a view, and only for the tracker: the examples of gestures never change.
        """
        if expression.kind == REST:
            elapsed = min(max(t - self._last_sure, 0), _BRIEF)
            self._background += (min(expression.residual, _MOST_BACKGROUND) - self._background) * elapsed / _STILL
        changed = _NEW_VIEW[0] < track.likeness < _NEW_VIEW[1]
        if not (changed and expression.kind == REST and self._evidence >= _SURELY_OWNER):
            self._resting_since = math.inf
            return
        self._resting_since = min(self._resting_since, t)
        if t - self._resting_since >= _VIEW_GAP:
            self._resting_since = math.inf
            views = self._tracker.views
            views[self._calibrated_views :] = [*views[self._calibrated_views :], View(patch)][-_RECENT_VIEWS:]
