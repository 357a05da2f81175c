"""The thread that renders: first what is waiting to be said, then the boards' phrases ahead of time."""

import functools
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from itertools import islice

from communicator.devices.child import DeviceError
from communicator.devices.speech.cache import DISK_LIMIT, MEMORY_LIMIT
from communicator.devices.speech.messages import Style
from communicator.devices.speech.renderer import Renderer
from communicator.devices.speech.text import Pronouncer

log = logging.getLogger(__name__)

MAX_PREPARED = 1000
SETTLE = 1.0
"""Seconds without speech before preparing goes on, so that it delays neither start-up nor the next cue."""
TRY_AGAIN = 60.0


class Studio:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._changed = threading.Condition()
        self._orders: deque[Callable[[], object]] = deque()
        self._ahead: deque[Callable[[], object]] = deque()
        self._ahead_from = 0.0
        self._room = 0
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="speech-renderer", daemon=True)
        self._thread.start()

    @property
    def preparing(self) -> bool:
        return bool(self._ahead)

    def order(self, text: str, style: Style, on_fault: Callable[[str], object]) -> Future[bytes]:
        """The audio for a text. What is cached does not wait its turn behind a voice that is slow or hung."""
        audio: Future[bytes] = Future()
        if cached := self._renderer.cache.get(text, style):
            audio.set_result(cached)
            return audio

        def render() -> None:
            if audio.set_running_or_notify_cancel():
                try:
                    audio.set_result(self._renderer.render(text, style, on_fault))
                except Exception as error:  # noqa: BLE001 - raised again in the thread that waits for it
                    audio.set_exception(error)

        self.do(render)
        return audio

    def do(self, job: Callable[[], object]) -> None:
        """Run a job on the renderer's thread, before any preparing."""
        with self._changed:
            self._orders.append(job)
            self._changed.notify()

    def prepare(self, texts: Iterable[str], style: Style, pronouncer: Pronouncer) -> None:
        """Render these ahead of time, the first first, in place of any list given before."""

        def warm_up() -> None:
            self._room = DISK_LIMIT * 9 // 10
            self._renderer.render_with("1", style)  # loads the voice, and shows a fault before anyone needs it

        def store(text: str) -> None:
            cache = self._renderer.cache
            for part in pronouncer.parts(text) if self._room > 0 else ():
                audio = cache.stored(part, style)
                if audio is None:
                    audio = self._renderer.render_with(part, style)
                    if audio and not cache.store(part, style, audio):
                        cache.remember(part, style, audio)  # with no disk, the likeliest few are kept in memory
                        self._room = min(self._room, MEMORY_LIMIT // 2)
                self._room -= len(audio)

        jobs = [functools.partial(store, text) for text in islice(texts, MAX_PREPARED)]
        with self._changed:
            self._ahead = deque([warm_up, *jobs, self._renderer.cache.prune])
            self._ahead_from = time.monotonic() + SETTLE
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._renderer.close()
        self._thread.join(1)

    def _run(self) -> None:
        while True:
            with self._changed:
                while not (self._closed or self._orders or (self._ahead and time.monotonic() >= self._ahead_from)):
                    self._changed.wait(self._ahead_from - time.monotonic() if self._ahead else None)
                if self._closed:
                    return
                jobs = self._orders or self._ahead
            began, pause = time.monotonic(), SETTLE
            try:
                jobs[0]()
                if jobs is not self._orders:
                    pause = min(SETTLE, time.monotonic() - began)  # half of one core at most
            except DeviceError:
                pause = TRY_AGAIN
            except Exception:
                log.exception("Speech could not be rendered")
            with self._changed:
                jobs.popleft()
                if jobs is self._orders or jobs is self._ahead:
                    self._ahead_from = max(self._ahead_from, time.monotonic() + pause)
