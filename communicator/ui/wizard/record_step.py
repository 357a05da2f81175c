"""Recording takes, at the caregiver's pace."""

import time
from tkinter import ttk
from typing import TYPE_CHECKING

from communicator.devices.video import Frame
from communicator.ui.theme import px
from communicator.ui.widgets import Paragraph, PictureView, button, every
from communicator.ui.wizard.gesture_step import illustration
from communicator.ui.wizard.plan import OTHER, Plan, Request
from communicator.ui.wizard.preview import Preview
from communicator.ui.wizard.step import Step
from recognition.errors import InputError

if TYPE_CHECKING:
    from communicator.ui.wizard.wizard import Wizard

REST_SECONDS = 6.0
SHORTEST_TAKE, LONGEST_TAKE = 0.8, 45.0
DEMO_TIMING = (0.5, 1.5, 2.2)
"""The seconds into a take at which the drawn face starts, lets go, and has finished."""


class RecordStep(Step):
    label, heading = "Record", "Record the face"

    def __init__(self, wizard: "Wizard") -> None:
        super().__init__(wizard)
        self._studio = wizard.studio
        self._requests = self.plan.requests()
        self._done = 0
        self._began: float | None = None
        self.share_width(1, 1)
        Preview(self, self.session).grid(sticky="nsew")
        side, gap = ttk.Frame(self), px(self, 8)
        side.grid(row=0, column=1, sticky="nsew", padx=(3 * gap, 0))
        self._count = ttk.Label(side, style="Hint.TLabel")
        self.title = Paragraph(side, style="Big.TLabel")
        self._words = Paragraph(side)
        self._example = PictureView(side, 100, 100)
        self._bar = ttk.Progressbar(side, maximum=1.0)
        self.button = button(side, "", self._press, "The space bar presses this too.", "Accent")
        self._count.pack(anchor="w")
        self.title.pack(fill="x")
        self._words.pack(fill="x", pady=gap)
        self.button.pack(side="bottom", fill="x", ipady=gap)
        self._bar.pack(side="bottom", fill="x", pady=gap)
        self._example.pack(fill="both", expand=True)
        self._ask()
        self.button.focus_set()
        every(self, 40, self._watch)

    @staticmethod
    def needed(plan: Plan) -> bool:
        return bool(plan.requests())

    @property
    def request(self) -> Request:
        return self._requests[self._done]

    @property
    def recording(self) -> bool:
        return self._began is not None

    def ready(self) -> bool:
        return not self.recording and self.plan.lacking() is None

    def _ask(self) -> None:
        request = self.request
        self._count.configure(text=f"Take {self._done + 1} of {len(self._requests)}")
        self.title.configure(text=self._title())
        self._example.show(self._picture())
        self._bar.configure(value=0)
        self.button.configure(text="Start recording")
        if request.kind == "rest":
            words = f"Ask the speaker to relax for {REST_SECONDS:g} seconds. Blinks and usual head movements are good."
        elif request.kind == "ignore":
            words = "Record something that must never count, such as a yawn, a cough or a reflex."
        else:
            words = "Start while the face is relaxed. Then ask for the gesture once, no harder than is comfortable."
        self._words.configure(text=words)

    def _title(self) -> str:
        kind, another = self.request
        name, choice = self.plan.names[kind], self.plan.chosen.get(kind)
        if choice is None:
            return "A resting face" if kind == "rest" else "An expression to ignore"
        if another:
            return f"{name}: the other expression"
        return f"{name}: {'their usual gesture' if choice is OTHER else choice.name.lower()}"

    def _picture(self) -> Frame | None:
        """What to show the speaker, who may not read."""
        kind, another = self.request
        if another or kind == "ignore":
            return None
        if earlier := [take for take in self.plan.kept if take.kind == kind]:
            return earlier[0].picture()
        drawn = "rest" if kind == "rest" else self.plan.chosen[kind].drawn
        return illustration(drawn) if drawn else None

    def _press(self) -> None:
        if self._began is None:
            self._start()
        elif time.monotonic() - self._began >= SHORTEST_TAKE:  # or it was a double click
            self._stop()

    def _start(self) -> None:
        self._began = time.monotonic()
        self._studio.start(self.request.kind)
        self.wizard.status.say()
        if self.request.kind == "rest":
            self._words.configure(text="Recording. It stops by itself.")
            self.button.configure(text="● Recording: stop early")
        else:
            self._words.configure(text="Recording. There is no hurry: press Done when the face has relaxed again.")
            self.button.configure(text="● Done")

    def _watch(self) -> None:
        if self._began is None:
            return
        seconds, resting = self._studio.seconds, self.request.kind == "rest"
        self._bar.configure(value=seconds / (REST_SECONDS if resting else LONGEST_TAKE))
        finished = resting and seconds >= REST_SECONDS
        if self.session.live_face and not resting:
            start, let_go, end = DEMO_TIMING
            self.wizard.act(self.plan.drawn(self.request) if start <= seconds < let_go else "rest")
            finished = seconds >= end
        if finished or time.monotonic() - self._began >= LONGEST_TAKE:
            self._stop()

    def _stop(self) -> None:
        self._began = None
        self.wizard.act("rest")
        try:
            take = self._studio.stop()
            if self._studio.seconds < SHORTEST_TAKE / 2:
                raise InputError("The face was hardly seen in that take. Check the picture and record it again.")
        except InputError as error:
            self.wizard.status.error(self.session.camera_problem or str(error))
        else:
            self.plan.add(take)
            self._done += 1
            self.session.voice.tone("accept")
            if self._done == len(self._requests):
                self.wizard.go_on()
                return
            self.wizard.status.good("Recorded.")
        self._ask()
