"""How well a calibration reads takes that it did not learn from, in plain words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from communicator.settings.switch import SwitchSettings
from communicator.signals import Phase
from communicator.switch.gate import Gate
from communicator.switch.takes import Kind, Take
from communicator.switch.timing import Timing
from recognition.expression.examples import GESTURES, REST, Course
from recognition.expression.lesson import Lesson, learn
from recognition.expression.reader import ExpressionReader

_FOLDS = 3
_RATE = 15  # frames a second at which a take is played to the switch
_LONGEST = 600  # seconds of one take


@dataclass(frozen=True)
class TakeGrade:
    kind: Kind
    ok: bool
    note: str


@dataclass(frozen=True)
class Grade:
    """A verdict of one sentence, sentences on what to change, and a result for each take in the order given."""

    verdict: str
    advice: tuple[str, ...]
    takes: tuple[TakeGrade, ...]

    @property
    def good(self) -> bool:
        return all(take.ok for take in self.takes)


def grade(
    takes: Sequence[Take], courses: Mapping[int, Course], faults: Mapping[int, str], lesson: Lesson, timing: Timing
) -> Grade:
    """Judge `takes`, of which the numbered `courses` were learned from and the numbered `faults` left out."""
    heard = dict(_held_out(courses, lesson, timing))
    results = tuple(
        TakeGrade(take.kind, False, f"{faults[number]}; left out")
        if number in faults
        else _result(take.kind, heard.get(number))
        for number, take in enumerate(takes)
    )
    tested = [number for number in heard if takes[number].kind in GESTURES]
    right = sum(results[number].ok for number in tested)
    wrong = any(set(signals) - {takes[number].kind} for number, signals in heard.items())
    missed = [kind for kind in GESTURES if any(takes[n].kind == kind and not heard[n] for n in tested)]
    untested = [kind for kind in GESTURES if Counter(course.kind for course in courses.values())[kind] == 1]
    advice = []
    if wrong:
        advice.append("Record the marked takes again, or choose expressions that differ more.")
    if missed:
        advice.append(f"Add takes of {' and '.join(missed)}, each starting from rest and held for a second.")
    if faults:
        advice.append("Drop the takes that were left out, and record them again.")
    if untested:
        advice.append(f"Add another take of {' and of '.join(untested)}, so that each can be tested on the other.")
    if tested:
        opinion = "Not reliable yet" if wrong else "Usable" if missed or untested else "Good"
        verdict = f"{opinion}: {right} of {len(tested)} gestures were read rightly when left out of the learning."
    else:
        verdict = "The expressions can be told apart, but there are too few takes to test how well."
    return Grade(verdict, tuple(advice), results)


def _result(kind: Kind, signals: list[str] | None) -> TakeGrade:
    if signals is None:
        return TakeGrade(kind, True, "Learned; no other take to test it")
    if wrong := [signal for signal in signals if signal != kind]:
        return TakeGrade(kind, False, f"Read as {wrong[0]}")
    if kind in GESTURES:
        return TakeGrade(
            kind, bool(signals), f"Read as {kind}" if signals else f"Missed: unlike the other {kind} takes"
        )
    return TakeGrade(kind, True, "Gave no signal")


def _held_out(courses: Mapping[int, Course], lesson: Lesson, timing: Timing) -> Iterator[tuple[int, list[str]]]:
    """The signals that each take gives to a switch taught without it. A kind's only take cannot be left out."""
    by_kind = [[number for number in courses if courses[number].kind == kind] for kind in lesson.examples]
    for fold in range(_FOLDS):
        left_out = [number for numbers in by_kind if len(numbers) > 1 for number in numbers[fold::_FOLDS]]
        if left_out:
            kept = [course for number, course in courses.items() if number not in left_out]
            reader = ExpressionReader(learn(kept, lesson.window, lesson.colour))
            rest = next(course for course in kept if course.kind == REST)
            yield from ((number, _play(courses[number], rest, reader, timing)) for number in left_out)


def _play(course: Course, rest: Course, reader: ExpressionReader, timing: Timing) -> list[str]:
    """Through the real gate, from a moment of rest. A photo, or a take that ends while held, is held for a second."""
    times = course.recording.times - course.recording.times[0]
    expressions = [reader.read_maps(maps) for maps in (rest.maps, *course.recording.maps)]
    clock = np.arange(-0.2, min(times[-1], _LONGEST) + (1 if course.formed[-1] else 0.05), 1 / _RATE)
    gate = Gate(SwitchSettings(), timing)
    shown = np.searchsorted(times, clock + 0.01, side="right")
    events = (event for t, index in zip(clock, shown, strict=True) for event in gate.step(expressions[index], t))
    return [str(event.signal) for event in events if event.phase is Phase.ACCEPTED]
