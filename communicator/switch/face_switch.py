"""The face switch: frames in, gestures out."""

from pathlib import Path

from communicator.settings.switch import SwitchSettings
from communicator.signals import Reading, Sight, Trouble
from communicator.switch.gate import Gate
from communicator.switch.model import Model
from communicator.switch.viewfinder import open_tracker, view_trouble
from recognition.align.tracker.follow import FAMILIAR
from recognition.align.tracker.grid import PATCH, face_at
from recognition.arrays import Array
from recognition.expression.features import has_colour


class FaceSwitch:
    """Reads one person's gestures. Use it from one thread."""

    def __init__(self, model: Model, settings: SwitchSettings, networks: Path | None = None) -> None:
        self._readers = model.readers
        self._tracker = open_tracker(model.views, networks)
        self._gate = Gate(settings, model.delays)
        self._owner = False

    def configure(self, settings: SwitchSettings) -> None:
        """Apply new settings without losing the face or a gesture under way."""
        self._gate.settings = settings

    def read(self, frame: Array, t: float) -> Sight:
        """All that a BGR frame taken at `t` seconds shows, given the frames before it."""
        track = self._tracker.follow(frame, t)
        trouble = view_trouble(frame, track)
        if track is None:
            return Sight(t, trouble=trouble, gestures=self._gate.step(None, t))
        box = face_at(track.pose).box
        self._owner = track.likeness >= FAMILIAR or (self._owner and not track.fresh)
        if not trouble and self._gate.settings.check_owner and not self._owner:
            trouble = Trouble.SOMEONE_ELSE
        if trouble:
            return Sight(t, Reading.UNSURE, trouble, self._gate.step(None, t), box=box)
        patch = PATCH.cut(frame, track.pose)
        expression = self._readers[0 if has_colour(patch) else -1].read(patch)
        gestures = self._gate.step(expression, t)
        reading = Reading.UNSURE if expression.kind == "ignore" else Reading(expression.kind)
        point = self._readers[0].plane.point(expression.amounts)
        return Sight(t, reading, None, gestures, point, self._gate.progress, box)
