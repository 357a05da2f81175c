"""Choosing one gesture or two, and what they are."""

import tkinter as tk
from functools import cache
from tkinter import ttk
from typing import TYPE_CHECKING

from PIL import ImageTk

from communicator.devices.drawn_face import DrawnFace
from communicator.devices.video import Frame
from communicator.switch.calibration import Kind
from communicator.ui.theme import px
from communicator.ui.widgets import Paragraph, fit_frame, tooltip
from communicator.ui.wizard.plan import CHOICES, OTHER, Choice, Plan
from communicator.ui.wizard.step import Step

if TYPE_CHECKING:
    from communicator.ui.wizard.wizard import Wizard


@cache
def illustration(drawn: str) -> Frame:
    """The drawn face's head, making an expression."""
    return DrawnFace().draw(drawn or "rest")[110:360, 210:430].copy()


class GestureStep(Step):
    label, heading = "Gestures", "Choose the gestures"

    def __init__(self, wizard: "Wizard") -> None:
        super().__init__(wizard)
        gap = px(self, 8)
        self.count = tk.IntVar(self, len(self.plan.chosen))
        self.picked: dict[Kind, tk.StringVar] = {}
        side = px(self, 120 if self.roomy else 80)
        size = side, side
        self._tips: dict[Kind, Paragraph] = {}
        self._pictures = [ImageTk.PhotoImage(fit_frame(illustration(c.drawn), size), master=self) for c in CHOICES]
        words = "Choose movements that the speaker can make at will, without tiring, and seldom makes by accident."
        Paragraph(self, words).grid(columnspan=len(CHOICES) + 1, sticky="ew")
        row = ttk.Frame(self)
        row.grid(columnspan=len(CHOICES) + 1, sticky="w", pady=gap)
        for count, text, tip in (
            (2, "Two gestures: yes and no", "Quicker, and the speaker sets the pace."),
            (1, "One gesture", "The highlight moves by itself, and the gesture chooses."),
        ):
            choice = ttk.Radiobutton(row, text=text, value=count, variable=self.count, command=self._changed)
            tooltip(choice, tip).pack(side="left", padx=(0, 3 * gap))
        self._offer("yes", 2)
        self._offer("no", 4)
        self._no_row = self.grid_slaves(row=4) + self.grid_slaves(row=5)
        self.columnconfigure(tuple(range(1, len(CHOICES) + 1)), weight=1, uniform="choices")
        self._changed()

    @staticmethod
    def needed(plan: Plan) -> bool:
        return not plan.extending

    def ready(self) -> bool:
        chosen = self._chosen()
        return chosen["yes"] is OTHER or chosen["yes"] is not chosen.get("no")

    def finish(self) -> None:
        self.plan.choose(self._chosen())

    def _offer(self, kind: Kind, row: int) -> None:
        usual = self.plan.chosen.get(kind, Plan().chosen[kind])
        self.picked[kind] = variable = tk.StringVar(self, usual.name)
        ttk.Label(self, text=self.plan.names[kind], style="Title.TLabel").grid(row=row, sticky="w", padx=(0, 12))
        for column, (choice, picture) in enumerate(zip(CHOICES, self._pictures, strict=True), start=1):
            tile = ttk.Radiobutton(self, text=choice.name, value=choice.name, variable=variable, style="Toolbutton")
            tile.configure(command=self._changed, takefocus=True, compound="top")
            if choice is OTHER:
                tile.configure(text=choice.name.replace(" ", "\n"))
            else:
                tile.configure(image=picture)
            tooltip(tile, choice.tip).grid(row=row, column=column, sticky="nsew", padx=3, pady=(px(self, 6), 2))
        self._tips[kind] = Paragraph(self, style="Hint.TLabel")
        self._tips[kind].grid(row=row + 1, column=1, columnspan=len(CHOICES), sticky="ew", padx=3)

    def _chosen(self) -> dict[Kind, Choice]:
        by_name = {choice.name: choice for choice in CHOICES}
        return {kind: by_name[name.get()] for kind, name in list(self.picked.items())[: self.count.get()]}

    def _changed(self) -> None:
        for widget in self._no_row:
            (widget.grid if self.count.get() == 2 else widget.grid_remove)()
        for kind, choice in self._chosen().items():
            self._tips[kind].configure(text=f"{choice.name}: {choice.tip[0].lower()}{choice.tip[1:]}")
        if not self.ready():
            self.wizard.status.error("Yes and no need different gestures.")
        elif outdated := self.plan.outdated(self._chosen()):
            self.wizard.status.say(f"Going on drops {len(outdated)} of the takes already recorded.")
        else:
            self.wizard.status.say()
