"""Calling for help."""

from communicator.screens.scanning import MENU, ScanningScreen, button
from communicator.view import Page

CARRY_ON = button("back", "Keep calling", "1F514")
CANCEL = button("cancel", "Cancel the call", "1F515")


class CallScreen(ScanningScreen):
    """Shown when the ringing starts. Cancelling is never first, so one stray gesture cannot silence it."""

    name = "call"
    fixed_pattern = "linear"

    def buttons(self) -> Page:
        return Page(
            heading="Calling for help",
            hint="It rings until someone answers. This is not a certified alarm.",
            rows=((CARRY_ON, CANCEL),),
            footer=(MENU,),
        )

    def choose(self, key: str) -> None:
        if key == CANCEL.key:
            self.desk.ring(False)
            key = CARRY_ON.key
        super().choose(key)
