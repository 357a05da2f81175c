"""What the supervisor runs when the window keeps failing: it rings, and tells whoever comes what to do.

Whatever broke the window may break the sound or the display here too, so each goes on without the other. It imports as
little of the program as it can, for the same reason.
"""

import logging
import sys
import time
from contextlib import ExitStack

from communicator.logs import logs_folder, start_logging
from communicator.supervisor import STOP_TRYING

log = logging.getLogger("communicator.ui.alarm")


def _ring(until_exit: ExitStack) -> None:
    from communicator.devices.voice import Voice
    from communicator.settings.voice import VoiceSettings

    voice = Voice(VoiceSettings())
    until_exit.callback(voice.close)
    voice.ring(True)


def _show(seconds: float) -> int:
    import tkinter as tk

    root = tk.Tk(className="Face Communicator")
    root.title("Face Communicator needs help")
    root.configure(background="white", padx=40, pady=30)
    root.attributes("-topmost", True)
    status = tk.IntVar(root, 0)
    advice = (
        "Face Communicator keeps stopping, and will try again by itself in a moment. If this comes back, restart the "
        f"computer. The command “communicator doctor” may name the cause, and the logs are in {logs_folder()}."
    )
    for text, size in (("The speaker has no voice just now. Please stay with them.", 30), (advice, 15)):
        label = tk.Label(root, text=text, font=("Helvetica", size), wraplength=820, justify="left")
        label.configure(background="white", foreground="black")
        label.pack(anchor="w", pady=(0, 24))
    # Neither button takes the focus: a switch sends Space or Enter, and must not be able to give up.
    for text, choice in (("Try again now", 0), ("Stop trying", STOP_TRYING)):
        press = lambda choice=choice: status.set(choice)  # noqa: E731
        tk.Button(root, text=text, font=("Helvetica", 15), takefocus=False, command=press).pack(
            side="left", padx=(0, 16)
        )
    root.protocol("WM_DELETE_WINDOW", lambda: status.set(0))
    root.bind("<Escape>", lambda _: status.set(0))
    root.after(round(seconds * 1000), status.set, 0)
    root.bell()
    root.wait_variable(status)
    return status.get()


def main(seconds: float) -> int:
    start_logging("alarm")
    with ExitStack() as until_exit:
        try:
            _ring(until_exit)
        except Exception:
            log.exception("The alarm could not ring")
        try:
            return _show(seconds)
        except Exception:
            log.exception("The alarm could not be shown")
            time.sleep(seconds)
            return 0


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1])))
