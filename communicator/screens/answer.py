"""Answer: yes says "Yes" and no says "No". Its twin presses keys in other programs."""

from dataclasses import replace

from communicator.effects import PressKey
from communicator.screens import offer
from communicator.screens.answer_words import answers
from communicator.screens.base import Desk, Screen
from communicator.screens.scanning import MENU, ScanningScreen, button
from communicator.signals import Signal
from communicator.view import Page


def _buttons(heading: str, labels: dict[str, str]) -> Page:
    row = (button(Signal.YES, labels[Signal.YES], "1F44D"), button(Signal.NO, labels[Signal.NO], "1F44E"))
    return Page(heading=heading, rows=(row,), footer=(MENU,), yes_does=row[0].label, no_does=row[1].label)


class AnswerScreen(Screen):
    name = "answer"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.offer = offer.MenuOffer()

    def enter(self) -> None:
        self.offer = offer.MenuOffer()
        self.desk.cue(self.page().heading)

    def answer(self, signal: str) -> None:
        self.desk.say(answers(self.desk.settings)[signal])

    def accept(self, signal: Signal) -> None:
        if not self.offer.showing:
            self.answer(signal)
        elif signal is Signal.YES:
            self.desk.go("menu")
        self.offer = offer.MenuOffer()

    def elapse(self, seconds: float) -> None:
        self.offer = self.offer.after(seconds, self.desk)

    def touch(self, key: str) -> None:
        if key == MENU.key:
            self.desk.go(key)
        elif key in tuple(Signal):
            self.accept(Signal(key))

    def buttons(self) -> Page:
        return _buttons("Yes and no", answers(self.desk.settings))

    def page(self) -> Page:
        return self.offer.page if self.offer.showing else self.buttons()


class ScannedAnswerScreen(ScanningScreen):
    """Answer for a speaker with one gesture."""

    name = "answer"
    fixed_pattern = "linear"

    def buttons(self) -> Page:
        return _buttons("Yes and no", answers(self.desk.settings))

    def choose(self, key: str) -> None:
        if key == MENU.key:
            super().choose(key)
        else:
            self.desk.say(answers(self.desk.settings)[key])


class SwitchScreen(AnswerScreen):
    """The face as a switch for any other program."""

    name = "switch"

    @property
    def keys(self) -> dict[str, str]:
        chosen = self.desk.settings.other_programs
        return {Signal.YES: chosen.yes_key, Signal.NO: chosen.no_key}

    def answer(self, signal: str) -> None:
        self.desk.emit(PressKey(self.keys[signal]))

    def elapse(self, seconds: float) -> None:
        # The offer would take presses from the other program, so it is only for those who cannot hold.
        if self.desk.abilities.hold_time is None:
            super().elapse(seconds)

    def buttons(self) -> Page:
        labels = {signal: f"Press {key}" for signal, key in self.keys.items()}
        return replace(_buttons("Switch", labels), hint="Gestures press keys in the window in front.")
