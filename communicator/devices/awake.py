"""Keeping the screen on. To the system a face is no activity, and the speaker cannot wake a computer."""

import logging
import threading

log = logging.getLogger(__name__)

CANNOT = "The screen cannot be kept awake on this desktop; turn off sleep and the screen saver in its settings."


class KeepAwake:
    """The request is made on a thread, since a desktop can take seconds to answer. It ends with the app."""

    def __init__(self) -> None:
        self.problem: str | None = None
        self.answered = threading.Event()
        self._holding: tuple[threading.Thread, threading.Event] | None = None

    def set(self, on: bool) -> None:
        if on and not self._holding:
            release = threading.Event()
            self.answered.clear()
            self._holding = threading.Thread(target=self._hold, args=[release], name="awake", daemon=True), release
            self._holding[0].start()
        elif self._holding and not on:
            self._holding[1].set()
            self._holding, self.problem = None, None

    def close(self) -> None:
        holding = self._holding
        self.set(False)
        if holding:
            holding[0].join(1)

    def _hold(self, release: threading.Event) -> None:
        try:
            from wakepy import keep

            with keep.presenting(on_fail="error"):
                self.answered.set()
                release.wait()
        except Exception as error:  # noqa: BLE001 - each desktop fails in its own way, and the app goes on
            log.info("The screen cannot be kept awake (%s)", error)
            self.problem = None if release.is_set() else CANNOT
            self.answered.set()
