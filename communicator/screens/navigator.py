"""Which screen is in view, and how the speaker gets from one to another."""

from communicator.screens.answer import AnswerScreen, ScannedAnswerScreen, SwitchScreen
from communicator.screens.ask import AskScreen
from communicator.screens.base import Desk, Screen
from communicator.screens.boards import BoardsScreen
from communicator.screens.call import CallScreen
from communicator.screens.keyboard import KeyboardScreen
from communicator.screens.menu import MainMenu, MessageMenu, RecentMenu, ScreensMenu
from communicator.screens.morse import MorseScreen
from communicator.screens.morse_practice import MorsePracticeScreen
from communicator.screens.rest import RestScreen
from communicator.screens.spell import SpellScreen

WAYS_TO_TALK = (AnswerScreen, MorseScreen, MorsePracticeScreen, SpellScreen, KeyboardScreen, SwitchScreen)
COVERS = (MainMenu, MessageMenu, RecentMenu, ScreensMenu, RestScreen, CallScreen)


class Navigator:
    """One way to talk is always open (`base`). A menu, a question, rest or a call may cover it.

    Besides a screen's name, `go` takes `home`, `back` (uncover), `wake`, and `close`, which is `back` by
    default and not by choice: a speaker who was woken by accident returns to rest.
    """

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.boards, self.ask = BoardsScreen(desk), AskScreen(desk)
        self.ways: dict[str, Screen] = {"boards": self.boards} | {way.name: way(desk) for way in WAYS_TO_TALK}
        self.covers: dict[str, Screen] = {"ask": self.ask} | {cover.name: cover(desk) for cover in COVERS}
        self.scanned_answer = ScannedAnswerScreen(desk)
        self.base = self.home
        self.cover: str | None = None

    @property
    def screens(self) -> list[Screen]:
        return [*self.ways.values(), *self.covers.values(), self.scanned_answer]

    @property
    def home(self) -> str:
        settings = self.desk.settings
        return "switch" if settings.other_programs.send == "keys" else settings.care.home

    @property
    def screen(self) -> Screen:
        if self.cover:
            return self.covers[self.cover]
        return self.scanned_answer if self.base == "answer" and self.desk.one_gesture else self.ways[self.base]

    def go(self, where: str) -> None:
        if where == "close":
            where = "rest" if self.desk.just_woken else "back"
        self.desk.just_woken = where == "wake" or (where == self.cover == "menu" and self.desk.just_woken)
        if where == "home":
            where, self.boards.trail = self.home, ()
        if where == "call":
            self.desk.ring(True)
        if where in self.ways or where == "rest":
            self.ask.choices = ()
        if where in self.ways:
            self.base, self.cover = where, None
        elif where == "back":
            self.cover = "ask" if self.ask.choices else None
        else:
            self.cover = "menu" if where == "wake" else where
        self.desk.unsettled = self.base == SpellScreen.name
        self.screen.enter()

    def follow(self) -> None:
        """Go wherever the screen has asked to."""
        while where := self.desk.going:
            self.desk.going = None
            self.go(where)
