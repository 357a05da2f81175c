"""Draws SVG in a process of its own.

Some damaged drawings make the renderer abort its process, and some keep it busy for hours. Either would take the
speaker's voice away whenever that board opened. Here they cost one picture. The renderer also holds the GIL, so in
the app's own process even good symbols would stall the window and the camera. Run as a script, this is the child.
"""

import atexit
import faulthandler
import struct
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO

SECONDS = 5
MEMORY = 2_000_000_000
_REQUEST, _REPLY = struct.Struct("<III"), struct.Struct("<I")


class Renderer:
    """Starts its child when first needed, and again after one has died. Any thread may use it."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        atexit.register(self._stop)

    def to_png(self, drawing: str, size: int) -> bytes:
        """Empty if it cannot be drawn."""
        data = drawing.encode()
        with self._lock:
            try:
                if self._child is None or self._child.poll() is not None:
                    self._stop()
                    self._child = _start()
                assert self._child.stdin and self._child.stdout
                self._child.stdin.write(_REQUEST.pack(SECONDS, size, len(data)) + data)
                self._child.stdin.flush()
                return _take(self._child.stdout, *_REPLY.unpack(_take(self._child.stdout, _REPLY.size)))
            except (OSError, EOFError):
                self._stop()
                return b""

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()


def _start() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", __file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _take(stream: IO[bytes], length: int) -> bytes:
    data = stream.read(length)
    if len(data) < length:
        raise EOFError
    return data


def _serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    import resvg_py

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The account's own limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    while True:
        seconds, size, length = _REQUEST.unpack(_take(requests, _REQUEST.size))
        drawing, png = _take(requests, length).decode(), b""
        faulthandler.dump_traceback_later(seconds, exit=True)  # Unlike a Python timer, this needs no GIL.
        with suppress(ValueError):
            no_text = "<text" not in drawing  # Loading the system's fonts takes longer than drawing a whole board.
            png = bytes(resvg_py.svg_to_bytes(drawing, width=size, height=size, dpi=96, skip_system_fonts=no_text))
        faulthandler.cancel_dump_traceback_later()
        replies.write(_REPLY.pack(len(png)) + png)
        replies.flush()


if __name__ == "__main__":
    with suppress(EOFError):
        _serve(sys.stdin.buffer, sys.stdout.buffer)
