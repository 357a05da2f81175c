"""Readings over time become gestures: one signal for each, and none on the way in or out."""

import math
from collections import deque

import numpy as np

from communicator.settings.switch import SwitchSettings
from communicator.signals import Gesture, Phase, Signal
from communicator.switch.timing import Timing
from recognition.expression.reader import NEUTRAL, UNSURE, Expression

_FLICKER = 0.15  # seconds of other readings that do not end a gesture
_LOST = 0.35  # seconds without a readable face that do
_FADED = 2.0  # seconds of doubtful readings that end an accepted one
_DOUBT = 1 / 3  # the speed at which a gesture that barely passes the guards earns its acceptance
_SETTLING = 0.19  # seconds over which the point must have stayed put
_DRIFT = 0.2  # how far it may move in that time, as a share of a gesture
_SLIPPING = 0.03  # and how much of its lead in closeness over the other gesture it may lose
_RESTLESS = 1.0  # further seconds after which a point that trembles within one gesture counts anyway
_WAY_OUT = 1.5  # seconds allowed for it when the face does not come back to rest
_RISE = 0.17  # in closeness: a gesture is a change, so a face that was already like it gives nothing
_MEMORY = 20  # seconds within which that rise must happen: slower than this is the light, or sleep
_TICK = 0.005  # so that rounding in frame times cannot cost a frame


class Gate:
    """Times one person's gestures.

    Attributes:
        progress: From 0 to 1 as the gesture under way nears acceptance.
    """

    def __init__(self, settings: SwitchSettings, timing: Timing) -> None:
        self.settings = settings
        self.progress = 0.0
        self._timing = timing
        self._signal: Signal | None = None  # of the gesture under way
        self._accepted = False
        self._earned = 0.0  # seconds towards its acceptance
        self._began = self._seen = self._near = self._readable = self._unlocked = -math.inf
        self._clear_at = -math.inf  # when the last gesture's way out is over
        self._covered = 0.0  # seconds for which something foreign was lately in the way
        self._wary = False
        self._trail: deque[tuple[float, Expression]] = deque()
        self._lows: dict[str, deque[tuple[float, float]]] = {signal: deque() for signal in Signal}

    @property
    def held(self) -> Signal | None:
        return self._signal if self._accepted else None

    def step(self, expression: Expression | None, t: float) -> tuple[Gesture, ...]:
        """The events of one frame. None stands for a frame in which the face could not be read."""
        events = () if 0 <= t - self._readable <= _LOST + _TICK else self._interrupt(t)
        if expression is None:
            return events
        elapsed, self._readable = min(abs(t - self._readable), _FLICKER), t
        self._remember(expression, t)
        self._covered = min(max(self._covered + (elapsed if expression.foreign else -elapsed), 0), 3 * _LOST)
        if self._accepted:
            events += self._hold(expression, t)
        if not self._accepted:
            events += self._approach(expression, t, elapsed)
        return events

    def _interrupt(self, t: float) -> tuple[Gesture, ...]:
        """A gesture that is already there when the face appears was not made for us."""
        self._trail.clear()
        self._unlocked = min(self._unlocked, t + self.settings.lockout)
        events = self._end(Phase.CANCELLED, t) if self._signal else ()
        self._forget(t + _WAY_OUT)
        return events

    def _forget(self, until: float) -> None:
        self._clear_at = until
        for lows in self._lows.values():
            lows.clear()

    def _remember(self, expression: Expression, t: float) -> None:
        """Keep the point's last moments, and how far from each gesture the face has been since the last one."""
        self._trail.append((t, expression))
        while len(self._trail) > 2 and t - self._trail[1][0] >= _SETTLING:
            self._trail.popleft()
        if max(expression.closeness.values()) < NEUTRAL:
            self._clear_at = min(self._clear_at, t)
        for signal, closeness in expression.closeness.items():
            # The way out of one gesture passes through the other only if they are akin.
            if t >= self._clear_at or (self._accepted and signal != self._signal and not self._timing.akin):
                lows = self._lows[signal]
                while lows and lows[-1][1] >= closeness:
                    lows.pop()
                lows.append((t, closeness))
                while t - lows[0][0] > _MEMORY:
                    lows.popleft()

    def _end(self, phase: Phase, t: float) -> tuple[Gesture, ...]:
        event = Gesture(phase, self.held, t)
        if self._accepted:
            self._unlocked, self._clear_at = t + self.settings.lockout, min(self._clear_at, t + _WAY_OUT)
        self._signal, self._accepted, self.progress = None, False, 0.0
        return (event,)

    def _hold(self, expression: Expression, t: float) -> tuple[Gesture, ...]:
        signal = str(self._signal)
        if expression.kind == signal:
            self._seen = self._near = t
        elif expression.kind == UNSURE and expression.closeness[signal] >= NEUTRAL:
            self._near = t
        if self._near == t and self._clear_at < math.inf:  # it only flickered, so it has not ended
            self._forget(math.inf)
        if t - self._seen > _FADED:
            return self._end(Phase.CANCELLED, t)
        return self._end(Phase.RELEASED, t) if t - self._near > _FLICKER + _TICK else ()

    def _approach(self, expression: Expression, t: float, elapsed: float) -> tuple[Gesture, ...]:
        shown = self._risen(expression) if t >= self._unlocked else None
        if shown is None:
            if self._signal is None or t - self._seen <= _FLICKER + _TICK:
                return ()
            self._earned = self.progress = 0.0
            on_the_way = expression.kind == UNSURE and t - self._seen < _RESTLESS
            return () if on_the_way else self._end(Phase.RELEASED, t)
        events: tuple[Gesture, ...] = ()
        if self._signal is None:
            events, self._began = (Gesture(Phase.BEGAN, None, t),), t
            self._wary = self._covered > _LOST  # a spoon that leaves a mouth leaves it open
        if shown is not self._signal:
            self._signal, self._earned, elapsed = shown, 0.0, elapsed / 2  # it began between two frames
        self._seen = self._near = t
        self._earned += elapsed * (_DOUBT + (1 - _DOUBT) * (0 if self._wary else expression.certainty))
        needed = max(self.settings.acceptance_time, self._timing.least.get(shown, 0.0))
        self.progress = min(self._earned / needed, 0.95)
        if self._earned + _TICK >= needed + (0 if self._settled() else _RESTLESS):
            self._accepted, self.progress = True, 1.0
            self._forget(math.inf)
            return (*events, Gesture(Phase.ACCEPTED, shown, t))
        if t - self._began > needed / _DOUBT + 5 * _RESTLESS:  # it wavers between the two: wait for a new attempt
            self._forget(t + _WAY_OUT)
            return self._end(Phase.RELEASED, t)
        return events

    def _risen(self, expression: Expression) -> Signal | None:
        """The gesture that this frame shows, if it is a new one."""
        lows = self._lows.get(expression.kind)
        if not lows:
            return None
        return Signal(expression.kind) if expression.closeness[expression.kind] - lows[0][1] >= _RISE else None

    def _settled(self) -> bool:
        """Whether the point has come to rest, and is not merely passing on its way to the other gesture."""
        points = np.array([expression.amounts for _, expression in self._trail])
        leads = [2 * seen.closeness[str(self._signal)] - sum(seen.closeness.values()) for _, seen in self._trail]
        passing = self._timing.akin and leads[-1] < max(leads) - _SLIPPING
        return bool(np.abs(points - points[-1]).max() < _DRIFT) and not passing
