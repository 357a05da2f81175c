"""Calling for help."""

from communicator.screens.base import Desk
from communicator.screens.scanning import MENU, ScanningScreen, button
from communicator.view import Page

CARRY_ON = button("back", "Keep calling", "1F514")
CANCEL = button("cancel", "Cancel the call", "1F515")
CONFIRM = button("confirm", "Yes, cancel the call", "1F515")


class CallScreen(ScanningScreen):
    """Shown when the ringing starts. Cancelling always takes two gestures, so one stray gesture cannot silence it."""

    name = "call"
    fixed_pattern = "linear"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.asked = False

    def buttons(self) -> Page:
        cancel, self.asked = CONFIRM if self.asked else CANCEL, False
        return Page(
            heading="Calling for help",
            hint="It rings until someone answers. This is not a certified alarm.",
            rows=((CARRY_ON, cancel),),
            footer=(MENU,),
        )

    def choose(self, key: str) -> None:
        if key == CANCEL.key and self.method != "step":
            self.asked = True
        elif key in (CANCEL.key, CONFIRM.key):
            self.desk.ring(False)
            super().choose(CARRY_ON.key)
        else:
            super().choose(key)
