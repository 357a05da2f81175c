"""The way to the menu from a screen on which both gestures already mean something."""

from dataclasses import dataclass, replace

from communicator.screens.base import Desk
from communicator.view import Page

QUESTION = "Open the menu?"
CLOSING = 1.5
"""Seconds for which whatever closes by itself says so first. A gesture begun late is then not taken for a word."""


@dataclass(frozen=True, slots=True)
class MenuOffer:
    """Comes for a few seconds after each quiet spell. A gesture starts the wait afresh: make a new one."""

    waited: float = 0.0
    showing: bool = False
    closing: bool = False

    @property
    def page(self) -> Page:
        heading, hint = ("Carrying on…", "") if self.closing else (QUESTION, "Yes opens it. Wait to carry on.")
        return Page("notice", heading, hint, yes_does="Menu", no_does="Carry on", prompt=QUESTION)

    def after(self, seconds: float, desk: Desk) -> "MenuOffer":
        times = desk.settings.gestures
        waited = self.waited + seconds
        if waited < (times.offer_time + CLOSING if self.showing else times.quiet_spell):
            return replace(self, waited=waited, closing=self.showing and waited >= times.offer_time)
        if not self.showing:
            desk.cue(QUESTION)
        return MenuOffer(showing=not self.showing)
