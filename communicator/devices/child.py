"""Child processes for libraries that hang, crash or print: speech engines, sound drivers and key senders.

The app and its child exchange MessagePack over the child's standard input and output. The app can always kill
the child, and the child ends by itself when the app does, however that happens.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, Generic, TypeVar

import msgspec

Reply = TypeVar("Reply")
PACKAGE_PARENT = Path(__file__).resolve().parents[2]


class DeviceError(Exception):
    """A device cannot do its job now. The text is one plain sentence with the cause."""


class HungError(DeviceError):
    """The child gave no answer in time."""


def _write(stream: IO[bytes], message: object) -> None:
    body = msgspec.msgpack.encode(message)
    stream.write(len(body).to_bytes(4, "big") + body)
    stream.flush()


def _read(stream: IO[bytes], kind: Any) -> Iterator[Any]:
    decoder = msgspec.msgpack.Decoder(kind)
    with contextlib.suppress(OSError, msgspec.DecodeError):  # the other end died in mid-message
        while head := stream.read(4):
            yield decoder.decode(stream.read(int.from_bytes(head, "big")))


class Child(Generic[Reply]):
    """The app's end: runs `python -m module`. Only `ask` blocks.

    Replies go to `on_reply`, on a thread of this child, and None follows the last. Without it they go to `ask`.
    """

    def __init__(
        self, module: str, reply_type: type[Reply], on_reply: Callable[[Reply | None], object] | None = None
    ) -> None:
        self.alive = True
        self.process: subprocess.Popen[bytes] | None = None
        self._requests: SimpleQueue[object] = SimpleQueue()
        self._replies: SimpleQueue[Reply | None] = SimpleQueue()
        self._thread = threading.Thread(
            target=self._run, args=(module, reply_type, on_reply or self._replies.put), name=module, daemon=True
        )
        self._thread.start()

    def send(self, request: object) -> None:
        self._requests.put(request)

    def ask(self, request: object, timeout: float, who: str) -> Reply:
        """Send and wait for the reply. A child that is late is killed. `who` names it in the `DeviceError`."""
        self.send(request)
        try:
            reply = self._replies.get(timeout=timeout)
        except Empty:
            self.kill()
            raise HungError(f"{who} stopped answering.") from None
        if reply is None:
            raise DeviceError(f"{who} stopped unexpectedly.")
        return reply

    def kill(self) -> None:
        self.alive = False
        self._requests.put(None)
        if self.process:
            self.process.kill()

    def close(self, grace: float = 0.0) -> None:
        """Give the child `grace` seconds to end by itself, kill it, and wait a moment for it to be gone."""
        self._requests.put(None)
        self._thread.join(grace)
        self.kill()
        self._thread.join(1)

    def _run(self, module: str, reply_type: type[Reply], on_reply: Callable[[Reply | None], object]) -> None:
        try:
            # Starting where the package is means that nothing in the user's own folder is imported.
            process = self.process = subprocess.Popen(
                [sys.executable, "-m", module],
                cwd=PACKAGE_PARENT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            assert process.stdin and process.stdout
            threading.Thread(target=self._feed, args=[process.stdin], name=module, daemon=True).start()
            with process.stdout:
                for reply in _read(process.stdout, reply_type) if self.alive else ():
                    on_reply(reply)
        except OSError:
            pass  # no process could be started, which is reported as one that ended
        finally:
            self.kill()
            on_reply(None)
            if self.process:
                self.process.wait()

    def _feed(self, pipe: IO[bytes]) -> None:
        """Writing has its own thread because the pipe of a hung child fills up."""
        with contextlib.suppress(OSError), pipe:
            while (request := self._requests.get()) is not None:
                _write(pipe, request)


class Parent:
    """The child's end. Make it first, before importing any library that might print."""

    def __init__(self, request_type: Any) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the app, which then closes its children
        source, self._sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self._requests: SimpleQueue[Any] = SimpleQueue()
        threading.Thread(target=self._listen, args=(source, request_type), daemon=True).start()

    def receive(self, timeout: float | None = None) -> Any:
        """The next request, or None if there is none in time. The process ends here once the app has gone."""
        try:
            request = self._requests.get(timeout=timeout)
        except Empty:
            return None
        if request is None:
            os._exit(0)
        return request

    def reply(self, message: object) -> None:
        _write(self._sink, message)

    def _listen(self, source: IO[bytes], request_type: Any) -> None:
        for request in _read(source, request_type):
            self._requests.put(request)
        self._requests.put(None)
        time.sleep(0.3)  # time to let go of a key; past that, the main thread is hung
        os._exit(0)


def stay_small() -> None:
    """miniaudio imports NumPy and OpenSSL if it can, for nothing that is used here. They double a child's size."""
    for module in ("numpy", "ssl", "_hashlib"):
        sys.modules.setdefault(module, None)  # type: ignore[arg-type]
