"""What the wizard does with a borrowed camera. These are called on the camera's thread and never touch Tk."""

import threading
from collections import deque

from communicator.devices.networks import installed
from communicator.devices.video import Frame
from communicator.settings.switch import SwitchSettings
from communicator.signals import Sight
from communicator.switch import FaceSwitch, Viewfinder
from communicator.switch.calibration import Kind, Model, Recorder, Take

_LONGEST_FRAME = 0.25  # seconds: a stalled camera adds nothing to a take


class Studio:
    """Follows whoever is in view, and records takes of them."""

    def __init__(self) -> None:
        self._viewfinder: Viewfinder | None = None
        self._guard = threading.Lock()
        self._kind: Kind | None = None
        self._recorder: Recorder | None = None
        self._last = 0.0
        self.seconds = 0.0
        """For how long the take under way has had a usable face."""

    def __call__(self, frame: Frame, t: float) -> Sight:
        viewfinder = self._viewfinder = self._viewfinder or Viewfinder(installed())
        sight = viewfinder.read(frame, t)
        with self._guard:
            if self._kind:
                self._recorder = self._recorder or Recorder(self._kind, installed())
                if not self._recorder.add(frame, t) and not sight.trouble:
                    self.seconds += min(t - self._last, _LONGEST_FRAME)
        self._last = t
        return sight

    def reload(self) -> None:
        """Take up newly installed networks."""
        self._viewfinder = None

    def start(self, kind: Kind) -> None:
        with self._guard:
            self._kind, self._recorder, self.seconds = kind, None, 0.0

    def abandon(self) -> None:
        with self._guard:
            self._kind = self._recorder = None

    def stop(self) -> Take:
        """Raises InputError, saying why, if no frame showed a usable face."""
        with self._guard:
            kind, recorder, self._kind = self._kind, self._recorder, None
        return (recorder or Recorder(kind or "rest")).take()


class Trial:
    """Runs a face switch whose signals come here, and so say and write nothing."""

    def __init__(self, model: Model, settings: SwitchSettings) -> None:
        self._model, self._settings = model, settings
        self._switch: FaceSwitch | None = None
        self._sights: deque[Sight] = deque(maxlen=1000)

    def __call__(self, frame: Frame, t: float) -> Sight:
        self._switch = self._switch or FaceSwitch(self._model, self._settings, installed())
        sight = self._switch.read(frame, t)
        self._sights.append(sight)
        return sight

    def drain(self) -> list[Sight]:
        return [self._sights.popleft() for _ in range(len(self._sights))]
