"""Rest: nothing counts but a pattern that meals and naps do not make."""

from communicator.effects import Tone
from communicator.screens.base import Desk, Screen
from communicator.screens.scanning import button
from communicator.signals import Signal
from communicator.view import Page

PATTERN = (Signal.YES, Signal.NO, Signal.YES)
STILL = 2.0  # seconds before a cue
WAKE = button("wake", "Wake", "1F31E")


class RestScreen(Screen):
    name = "rest"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.done = 0
        self.waited = 0.0

    @property
    def can_hold(self) -> bool:
        return False

    @property
    def cued(self) -> bool:
        return self.waited >= self._cue_times()[0]

    def _cue_times(self) -> tuple[float, float]:
        """When the cue comes and goes. The last comes after the one before has gone, so no steady pace fits both."""
        scanning = self.desk.settings.scanning
        lasts = scanning.step_time + scanning.first_pause
        comes = (0.0, STILL, STILL + lasts + STILL)[self.done]
        return comes, comes + lasts

    def enter(self) -> None:
        self.done, self.waited = 0, 0.0
        self.desk.cue("Resting")

    def accept(self, signal: Signal) -> None:
        right = self.cued if self.desk.one_gesture else signal is PATTERN[self.done]
        done = self.done + 1 if right else int(not self.desk.one_gesture and signal is PATTERN[0])
        self.done, self.waited = done % len(PATTERN), 0.0
        if done == len(PATTERN):
            self.desk.go(WAKE.key)

    def elapse(self, seconds: float) -> None:
        if not self.done:
            return
        cued = self.cued
        self.waited += seconds
        if self.desk.one_gesture and self.cued and not cued:
            self.desk.emit(Tone("accept"))
            self.desk.cue("Now")
        if self.waited >= (self._cue_times()[1] if self.desk.one_gesture else self.desk.settings.gestures.menu_time):
            self.done, self.waited = 0, 0.0

    def touch(self, key: str) -> None:
        if key == WAKE.key:
            self.desk.go(key)

    def page(self) -> Page:
        count = f"{self.done} of {len(PATTERN)}"
        if not self.desk.one_gesture:
            wanted = PATTERN[self.done]
            hint = "To wake: yes, no, yes." + (f" {count}: now {wanted}." if self.done else "")
            yes, no = ("Wake", "") if wanted is Signal.YES else ("", "Wake")
            return Page("notice", "Resting", hint, footer=(WAKE,), yes_does=yes, no_does=no)
        if not self.cued:
            return Page("notice", "Wait…", f"{count}. Keep still until the cue.", footer=(WAKE,))
        heading, hint = ("Now!", count) if self.done else ("Resting", "To wake: one gesture now, then two more on cue.")
        return Page("notice", heading, hint, footer=(WAKE,), yes_does="Wake", prompt="Wake up?")
