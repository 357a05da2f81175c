"""Readings over time become gestures: one signal for each, and none on the way in or out."""

import math
from collections import deque
from collections.abc import Mapping

import numpy as np

from communicator.settings.switch import SwitchSettings
from communicator.signals import Gesture, Phase, Signal
from recognition.arrays import Array
from recognition.expression.examples import REST
from recognition.expression.reader import Expression

_FLICKER = 0.09  # seconds of other readings that do not end a gesture
_LOST = 0.3  # seconds without a readable face that do
_SETTLING = 0.19  # seconds over which the point must have stayed put
_DRIFT = 0.16  # how far it may move in that time, as a share of a gesture
_RESTLESS = 1.0  # seconds after which a point that keeps moving within one gesture counts anyway
_CLEAR = 1.5  # seconds clear of a gesture that make it possible again, for a face that never quite rests
_TICK = 0.005  # so that rounding in frame times cannot cost a frame


class Gate:
    """Times one person's gestures.

    Args:
        delays: For each signal, the least seconds that it must last, whatever the acceptance time. Calibration sets
            them above the time for which this person shows it without meaning it, as on the way to the other one.
    """

    def __init__(self, settings: SwitchSettings, delays: Mapping[str, float]) -> None:
        self.settings = settings
        self.progress = 0.0
        self._delays = delays
        self._signal: Signal | None = None  # of the gesture under way
        self._accepted = False
        self._since = self._seen = self._readable = self._ended = -math.inf
        self._trail: deque[tuple[float, Array]] = deque()
        # A gesture that is already there when the face appears was not made for us. Each value is the seconds
        # for which the face must still be clear of that gesture.
        self._barred = dict.fromkeys(Signal, _CLEAR)

    @property
    def held(self) -> Signal | None:
        return self._signal if self._accepted else None

    def step(self, expression: Expression | None, t: float) -> tuple[Gesture, ...]:
        """The events of one frame. None stands for a frame in which the face could not be read."""
        events = self._interrupt(t) if t - self._readable > _LOST + _TICK or t < self._readable else ()
        if expression is None:
            return events
        elapsed, self._readable = min(max(t - self._readable, 0), _LOST), t
        self._trail.append((t, expression.amounts))
        while len(self._trail) > 2 and t - self._trail[1][0] >= _SETTLING:
            self._trail.popleft()
        if self._accepted:
            events += self._hold(expression, t)
        if not self._accepted:
            self._unbar(expression, elapsed)
            events += self._approach(expression, t)
        return events

    def _interrupt(self, t: float) -> tuple[Gesture, ...]:
        self._trail.clear()
        self._barred = dict.fromkeys(Signal, _CLEAR)
        self._ended = min(self._ended, t)
        return self._end(Phase.CANCELLED, t) if self._signal else ()

    def _end(self, phase: Phase, t: float) -> tuple[Gesture, ...]:
        event = Gesture(phase, self.held, t)
        if self._accepted:
            self._ended = t
        self._signal, self._accepted, self.progress = None, False, 0.0
        return (event,)

    def _hold(self, expression: Expression, t: float) -> tuple[Gesture, ...]:
        if self._signal in expression.near and expression.kind in (self._signal, "unsure"):
            self._seen = t
        elif t - self._seen > _FLICKER + _TICK:
            return self._end(Phase.RELEASED, t)
        return ()

    def _unbar(self, expression: Expression, elapsed: float) -> None:
        """The way out of one gesture may pass through the other, so the face must come back towards rest first."""
        if not expression.near and (expression.kind == REST or expression.amounts.sum() < 0.5):
            self._barred.clear()
        for signal, left in list(self._barred.items()):
            clear = signal not in expression.near or expression.kind not in (signal, "unsure")
            self._barred[signal] = left - elapsed if clear else _CLEAR
            if self._barred[signal] <= 0:
                del self._barred[signal]

    def _approach(self, expression: Expression, t: float) -> tuple[Gesture, ...]:
        shown = next((signal for signal in Signal if signal == expression.kind), None)
        if shown and t - self._ended < self.settings.lockout:
            return ()
        if shown is None or shown in self._barred:
            if self._signal is None or t - self._seen <= _FLICKER + _TICK:
                return ()
            if expression.near and t - self._seen < _RESTLESS:  # between two gestures: still one attempt
                self._since, self.progress = math.inf, 0.0
                return ()
            return self._end(Phase.RELEASED, t)
        events = () if self._signal else (Gesture(Phase.BEGAN, None, t),)
        if shown is not self._signal or self._since > t:
            self._signal, self._since = shown, t
        self._seen = t
        needed = max(self.settings.acceptance_time, self._delays.get(shown, 0.0))
        lasted = t - self._since + _TICK
        self.progress = min(lasted / needed, 0.95)
        if lasted < needed or not (self._settled() or lasted >= needed + _RESTLESS):
            return events
        self._accepted, self.progress = True, 1.0
        self._barred = dict.fromkeys(Signal, _CLEAR)
        return (*events, Gesture(Phase.ACCEPTED, shown, t))

    def _settled(self) -> bool:
        points = np.array([amounts for _, amounts in self._trail])
        return bool(np.abs(points - points[-1]).max() < _DRIFT)
