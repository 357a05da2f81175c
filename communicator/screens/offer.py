"""The way to the menu from a screen on which both gestures already mean something."""

from dataclasses import dataclass, replace

from communicator.screens.base import Desk
from communicator.view import Page

QUESTION = "Open the menu?"
PAGE = Page("notice", QUESTION, "Yes opens it. Wait to carry on.", yes_does="Menu", no_does="Carry on", prompt=QUESTION)


@dataclass(frozen=True, slots=True)
class MenuOffer:
    """Comes for a few seconds after each quiet spell. A gesture starts the wait afresh: make a new one."""

    waited: float = 0.0
    showing: bool = False

    def after(self, seconds: float, desk: Desk) -> "MenuOffer":
        times = desk.settings.gestures
        if self.waited + seconds < (times.offer_time if self.showing else times.quiet_spell):
            return replace(self, waited=self.waited + seconds)
        if not self.showing:
            desk.cue(QUESTION)
        return MenuOffer(showing=not self.showing)
