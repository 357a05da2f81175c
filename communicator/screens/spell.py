"""Spell: a message is written by answering yes/no questions, any of which may be misread."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from communicator.effects import Cue
from communicator.language.belief import Belief, Option
from communicator.language.questions import Answer, Question, is_certain, next_question
from communicator.language.text import END, agreement, fold
from communicator.screens import offer, spell_pages
from communicator.screens.base import Desk, Screen
from communicator.screens.spell_tutorial import Tutorial
from communicator.signals import Signal
from communicator.view import Page

if TYPE_CHECKING:
    from communicator.language.model import Language

TOUCH_MISREAD = 1e-3
LONG_RUN = 12  # of no, after which other ways are offered
FEW_UNANSWERED = 5


@dataclass(frozen=True, slots=True)
class Progress:
    """All that the answers so far amount to. `noes` counts those since the last yes."""

    belief: Belief
    question: Question
    answers: tuple[Answer, ...] = ()
    noes: int = 0
    confirmed: bool = False  # the last answer was a yes to "Say this?"


@dataclass(frozen=True, slots=True)
class Offer:
    """A yes leads to the screen `to`, or first to the offer `then`."""

    heading: str
    to: str = ""
    then: "Offer | None" = None


# After a run of no, misreads are evidently about, so leaving takes two yeses.
WAYS_OUT = (
    Offer("Use the plain keyboard?", then=Offer("Leave for the keyboard now?", "keyboard")),
    Offer(offer.QUESTION, then=Offer("Leave for the menu now?", "menu")),
)
STILL_THERE = Offer("Are you still there?")
LAST_OFFER = Offer(offer.QUESTION, "menu")


class SpellScreen(Screen):
    name = "spell"
    uses_language = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.language: Language | None = None
        self.now: Progress | None = None
        self.kept: Progress | None = None  # as of the last gesture: waiting may be taken back to here
        self.given = ""  # the text that the belief started from, with its capitals
        self.written = ""  # the message as this screen left it
        self.agreed = ""  # the message as of the last yes
        self.offers: tuple[Offer, ...] = ()
        self.quiet = offer.MenuOffer()
        self.tutorial: Tutorial | None = Tutorial()
        self.waited = 0.0
        self.patience = FEW_UNANSWERED
        self.paused = False

    def enter(self) -> None:
        # A model that was only reloaded must not cost the answers given so far.
        reloaded, now_using = self.desk.language, self.language
        carries_on = reloaded and now_using and reloaded.code == now_using.code and self.kept and self.kept.answers
        if self.written != self.desk.message.text or not (reloaded is now_using or carries_on):
            self._start()
        self.now, self.offers, self.paused = self.kept, (), False
        self._ask()

    def accept(self, signal: Signal) -> None:
        if self.quiet.showing:
            if signal is Signal.YES:
                self.desk.go("menu")
        elif self.paused:
            self.paused = False
        else:
            self._answer(signal is Signal.YES)
            self._keep()
        self._ask()

    def elapse(self, seconds: float) -> None:
        settings = self.desk.settings
        if not self.desk.one_gesture or self.now is None:
            showing, self.quiet = self.quiet.showing, self.quiet.after(seconds, self.desk)
            if self.quiet.showing and not showing and not settings.scanning.spoken:
                self._cue()
        elif not self.paused:
            self.waited += seconds
            if self.waited >= max(settings.writing.answer_time, settings.gestures.offer_time if self.offers else 0):
                self._unanswered()
                self._ask()

    def touch(self, key: str) -> None:
        if key in (spell_pages.MENU.key, spell_pages.KEYBOARD.key):
            self.desk.go(key)
            return
        if self.page().layout != "question":
            return
        yes = key != spell_pages.NONE.key
        if self._teaching:
            self._answer(yes)
        elif self.now:
            options = self.now.question.options
            chosen = tuple(option for place, option in enumerate(options) if key == f"option {place}")
            if chosen or not yes:
                self._weigh(self.now, chosen or options, yes, TOUCH_MISREAD)
                self._keep()
        self._ask()

    def page(self) -> Page:
        waits = self.desk.one_gesture
        if self.quiet.showing:
            return self.quiet.page
        if self.now is None or self.language is None:
            return spell_pages.notice("Spell is not ready. Open the menu?", "The words are still loading.", "Menu")
        if self.paused:
            return spell_pages.notice("Paused", "Make your gesture to carry on.", "Carry on")
        if self.offers:
            if self.offers[0] is STILL_THERE:
                return spell_pages.notice(STILL_THERE.heading, "Yes, if you meant no to those.", "Carry on")
            hint = "Wait to carry on here." if waits else "Answer no to carry on here."
            return spell_pages.notice(self.offers[0].heading, hint, "Yes", "Carry on")
        if self._teaching and self.tutorial:
            return self.tutorial.page(waits=waits)
        question, written = self.now.question, fold(self.written)
        if question.confirms:
            shown = self.language.capitalise(self._as_given(question.stem))
            heading = spell_pages.SAY_THIS
            if self.now.confirmed:  # each must look new, or the speaker takes their yes for missed
                belief = self.now.belief.after(question.options, True, self._misread)
                answers = (*self.now.answers, (question.options, True))
                last = is_certain(belief, question.options[0], answers, self._misread)
                heading += " One last yes." if last else " Again, to be sure."
            return spell_pages.confirming(question, written, shown, heading, waits=waits)
        return spell_pages.asking(question, written, waits=waits)

    @property
    def _teaching(self) -> bool:
        return self.desk.tutorial and self.tutorial is not None and not self.desk.message.text

    @property
    def _misread(self) -> float:
        return self.desk.settings.writing.misreads / 100

    def _start(self) -> None:
        self.language = self.desk.language
        self.given = self.written = self.agreed = self.desk.message.text
        self.now = self.kept = None
        if self.language:
            belief = Belief.starting_from(fold(self.given), self.language.next_characters)
            self.now = self.kept = Progress(belief, next_question(belief))

    def _answer(self, yes: bool) -> None:
        if self.now is None:
            if yes:
                self.desk.go("menu")
        elif self.offers:
            first, self.offers = self.offers[0], self.offers[1:]
            if yes and first.then:
                self.offers = (first.then,)
            elif yes and first.to:
                # The run of no may only have been the way to this offer, so it must not cost the message.
                self.kept = self.now
                self._write(self.agreed)
                self.desk.go(first.to)
        elif self._teaching and self.tutorial:
            self.tutorial = self.tutorial.after(yes)
        else:
            self._weigh(self.now, self.now.question.options, yes, self._misread)

    def _weigh(self, now: Progress, options: tuple[Option, ...], yes: bool, misread: float) -> None:
        belief, answers = now.belief.after(options, yes, misread), (*now.answers, (options, yes))
        confirmed = yes and now.question.confirms
        if confirmed and is_certain(belief, options[0], answers, self._misread):
            self._write(options[0].text)
            self.desk.say_message()
            self._start()
            return
        noes = 0 if yes else now.noes + 1
        self.now = Progress(belief, next_question(belief, noes, now.question.settled), answers, noes, confirmed)
        if yes:
            self.patience = FEW_UNANSWERED
        elif noes % LONG_RUN == 0:
            self.offers = WAYS_OUT

    def _unanswered(self) -> None:
        """With one gesture, waiting means no, but only a later gesture makes it count."""
        first = self.offers[0] if self.offers else None
        if first is STILL_THERE:
            # Someone who does mean a long run of no must get further next time.
            self.now, self.offers, self.patience = self.kept, (LAST_OFFER,), self.patience + FEW_UNANSWERED
        elif first is LAST_OFFER:
            self.offers, self.paused = (), True
        else:
            self._answer(False)
            if self.now and self.kept and self.now.noes - self.kept.noes >= min(self.patience, 4 * LONG_RUN):
                self.offers = (STILL_THERE, *self.offers)

    def _keep(self) -> None:
        if self.now is not self.kept and self.now:
            self.kept = self.now
            settled, written = self.now.question.settled, fold(self.written)
            if settled not in (written, written.rstrip()):
                self._write(settled)
            if not self.now.noes:
                self.agreed = self.written

    def _write(self, text: str) -> None:
        self.written = self._as_given(text)
        self.desk.edit(lambda message: message.replaced(self.written))

    def _as_given(self, text: str) -> str:
        """With the capitals that it came with from another screen."""
        folded = fold(self.given)
        agreed = agreement(folded, text) if len(folded) == len(self.given) else 0
        return self.given[:agreed] + text[agreed:]

    def _ask(self) -> None:
        self.waited, self.quiet = 0.0, offer.MenuOffer()
        if not self.desk.going:
            self._cue()

    def _cue(self) -> None:
        settings = self.desk.settings
        if not (settings.writing.speak_questions or settings.scanning.spoken):
            return
        page = self.page()
        if page.prompt is None and self.now and self.language:
            question, predict = self.now.question, self.language.next_characters
            after = {option: predict(option.text) for option in question.options}
            words = {option for option, shares in after.items() if shares.get(" ", 0) + shares.get(END, 0) > 0.5}
            self.desk.emit(Cue(spell_pages.aloud(question, fold(self.written), words)))
        else:
            labels = [cell.label.rstrip("…") for row in page.rows for cell in row if cell]
            self.desk.emit(Cue(" ".join([page.heading, "; or ".join(labels), page.hint])))
