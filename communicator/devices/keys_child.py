"""The child that presses keys, through pynput."""

import functools
import sys
import time
from typing import Any

from communicator.devices.child import DeviceError, Parent
from communicator.devices.keys_out import Send, Sent

HOLD = 0.06
"""Seconds for which a key is down. Games and switch software look at the keyboard only now and then."""
BETWEEN_CHARACTERS = 0.008


@functools.cache
def keyboard() -> tuple[Any, Any]:
    try:
        from pynput.keyboard import Controller, Key

        return Controller(), Key
    except Exception as error:
        raise DeviceError("Keys cannot be sent on this desktop; on Linux they need an X11 display.") from error


def check_permission() -> None:
    """macOS drops keys from a program that it does not trust, and tells it nothing."""
    if sys.platform == "darwin":
        import HIServices  # type: ignore[import-not-found, import-untyped, unused-ignore]

        if not HIServices.AXIsProcessTrusted():
            raise DeviceError("Sending keys is not allowed; allow it in System Settings, Privacy, Accessibility.")


def send(request: Send) -> None:
    controller, named = keyboard()
    check_permission()
    if request.keys:
        with controller.pressed(*(key if len(key) == 1 else named[key] for key in request.keys)):
            time.sleep(HOLD)
    for character in request.text:
        controller.type(character)
        time.sleep(BETWEEN_CHARACTERS)


def main() -> None:
    parent = Parent(Send)
    while request := parent.receive():
        try:
            send(request)
            parent.reply(Sent())
        except DeviceError as error:
            parent.reply(Sent(str(error)))
        except Exception as error:  # noqa: BLE001 - its own words may quote the message
            parent.reply(Sent(f"A key could not be sent ({type(error).__name__}); check the keyboard layout."))


if __name__ == "__main__":
    main()
