"""The child that plays sound.

Being a process of its own, it never stutters while the app is busy. After any fault of a device it says why and
ends, since closing a dead device can hang; the app starts another, which sees the devices as they now are.
"""

import os
import time
from array import array

from communicator.devices.child import DeviceError, Parent, stay_small
from communicator.devices.speech.messages import SAMPLE_RATE, ListOutputs, Play, Played, Stop

if __name__ == "__main__":
    stay_small()

import miniaudio

from communicator.devices.speech import samples
from communicator.devices.speech.outputs import DEVICE_LOST, NO_DEVICE, Output, Sound, find_outputs

# Seconds for which a silent device stays open. An open one starts sooner and keeps a Bluetooth loudspeaker awake.
# A named one closes sooner, so that it is found afresh if it has been unplugged and plugged in again.
KEEP_DEFAULT, KEEP_NAMED = 30.0, 10.0
LOOK_AGAIN = 1.0


class Desk:
    """The open outputs by name, where "" is the system's own."""

    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._open: dict[str, Output] = {}
        self._looked_at = -LOOK_AGAIN

    def run(self) -> None:
        while True:
            playing = any(output.sounds for output in self._open.values())
            request = self._parent.receive(0.02 if playing else 0.5 if self._open else None)
            self._tend()
            if isinstance(request, Play):
                self._play(request)
            elif isinstance(request, Stop):
                for output in self._open.values():
                    output.sounds.pop(request.number, None)
            elif isinstance(request, ListOutputs):
                self._parent.reply(Played(outputs=list(find_outputs())))

    def _play(self, request: Play) -> None:
        try:
            sound = samples.decode(request.file) if request.file else array("h", request.audio)
        except miniaudio.MiniaudioError:
            sound = array("h")
        sound = samples.tone(request.tone) if request.tone else sound
        if request.file and not samples.trim(sound):
            self._parent.reply(Played(request.number, done=True, unplayable=True))
            return
        output, notice = self._output(request.output)
        output.sounds[request.number] = Sound(sound, request.volume)
        if output.may_turn_dummy and time.monotonic() - self._looked_at > LOOK_AGAIN:
            if not find_outputs():
                raise DeviceError(NO_DEVICE)
            self._looked_at = time.monotonic()
        self._parent.reply(Played(request.number, len(sound) / SAMPLE_RATE, notice=notice))

    def _output(self, name: str) -> tuple[Output, str]:
        """The named output, or else the system's own with a notice: the wrong loudspeaker is better than none."""
        if name not in self._open:
            if not name:
                self._open[name] = Output(None)
            elif device_id := find_outputs().get(name):
                self._open[name] = Output(device_id)
            else:
                return self._output("")[0], f'The sound device "{name}" is not plugged in, so another is used.'
        return self._open[name], ""

    def _tend(self) -> None:
        now = time.monotonic()
        for name, output in list(self._open.items()):
            if not output.working:
                raise DeviceError(DEVICE_LOST)
            for number, sound in list(output.sounds.items()):
                output.used_at = now
                if sound.finished:
                    del output.sounds[number]
                    self._parent.reply(Played(number, done=True))
            if now - output.used_at > (KEEP_NAMED if name else KEEP_DEFAULT):
                self._open.pop(name).close()


def main() -> None:
    parent = Parent(Play | Stop | ListOutputs)
    desk = Desk(parent)
    try:
        desk.run()
    except DeviceError as error:
        parent.reply(Played(fault=str(error)))
    finally:
        os._exit(1)


if __name__ == "__main__":
    main()
