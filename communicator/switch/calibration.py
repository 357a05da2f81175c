"""From takes to a model, with an honest opinion of how well it will work."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from communicator.switch.grade import Grade, TakeGrade, grade
from communicator.switch.lineup import Run, choose_views, line_up, strangers
from communicator.switch.model import METHOD, Model
from communicator.switch.takes import KINDS, MAX_TAKES, Calibration, Kind, Take
from communicator.switch.timing import fit_timing, hold_time
from communicator.switch.vetting import like, vet
from communicator.switch.viewfinder import Recorder
from recognition.arrays import Array
from recognition.errors import InputError
from recognition.expression.examples import GESTURES, REST, Course, Recording, trace
from recognition.expression.features import has_colour, maps
from recognition.expression.lesson import learn
from recognition.expression.reader import ExpressionReader

__all__ = ["KINDS", "Calibration", "Grade", "Kind", "Model", "Recorder", "Take", "TakeGrade", "calibrate", "load_model"]

_ANOTHER_FACE = "Unlike the resting face"


def calibrate(takes: Sequence[Take], networks: Path | None = None) -> tuple[Calibration, Model, Grade]:
    """Learn a person's face. Raises InputError, saying what to change, if the expressions cannot be told apart."""
    model, courses, faults = _learn(takes, networks, refuse=True)
    calibration = Calibration(tuple(takes), hold_time(list(courses.values())))
    return calibration, model, grade(takes, courses, faults, model.lessons[0], model.timing)


def load_model(calibration: Calibration, networks: Path | None = None, cached: bytes | None = None) -> Model:
    """The cached model if it is sound and was made in the present way, otherwise a new one.

    A calibration that was once accepted is not refused later, when another finder or method might judge it harder.
    """
    if cached:
        with suppress(InputError):
            model = Model.from_bytes(cached)
            if model.method == METHOD:
                return model
    return _learn(calibration.takes, networks, refuse=False)[0]


def _learn(
    takes: Sequence[Take], networks: Path | None, refuse: bool
) -> tuple[Model, dict[int, Course], dict[int, str]]:
    """The model, the courses of the takes that it learned from, and why it left out the others, by their numbers."""
    for kind in (REST, "yes"):
        if not any(take.kind == kind for take in takes):
            raise InputError(f"There is no take of {kind}; record one.")
    if len(takes) > MAX_TAKES:
        raise InputError(f"There are {len(takes)} takes; keep the best {MAX_TAKES} or fewer.")
    runs = line_up(takes, networks)
    faults = dict.fromkeys(strangers(runs), _ANOTHER_FACE)
    _spare_or_refuse(takes, faults, refuse=True)
    coloured = [has_colour(run.patches[len(run.patches) // 2]) for run in runs if len(run.patches)]
    colour = bool(np.mean(coloured) > 0.5)
    recordings = {number: _recording(run, colour) for number, run in enumerate(runs) if number not in faults}
    window, courses = _trace(recordings, faults)
    if unfit := vet(courses, window):
        faults = _spare_or_refuse(takes, faults | unfit, refuse)
        window, courses = _trace(recordings, faults)
    kept = list(courses.values())
    lessons = (learn(kept, window, True), learn(kept, window, False)) if colour else (learn(kept, window, False),)
    portraits: dict[str, Array] = {}
    for number, course in courses.items():
        if course.kind not in portraits:
            portraits[course.kind] = takes[number].picture(int(runs[number].indices[course.peak]))
    views = choose_views([runs[number] for number in courses])
    return Model(views, lessons, fit_timing(ExpressionReader(lessons[0]), kept), portraits), courses, faults


def _recording(run: Run, colour: bool) -> Recording:
    return Recording(run.kind, run.times, np.array([maps(patch, colour) for patch in run.patches]))


def _trace(recordings: Mapping[int, Recording], faults: Mapping[int, str]) -> tuple[Array, dict[int, Course]]:
    numbers = [number for number in recordings if number not in faults]
    window, courses = trace([recordings[number] for number in numbers])
    return window, dict(zip(numbers, courses, strict=True))


def _spare_or_refuse(takes: Sequence[Take], faults: dict[int, str], refuse: bool) -> dict[int, str]:
    """The faults, once it is sure that they leave a take of rest and of each gesture."""
    for kind in (REST, *GESTURES):
        numbers = [number for number, take in enumerate(takes) if take.kind == kind]
        if not numbers or not all(number in faults for number in numbers):
            continue
        if refuse:
            raise InputError(_refusal(kind, faults[numbers[0]]))
        faults = {number: fault for number, fault in faults.items() if number not in numbers or fault == _ANOTHER_FACE}
    return faults


def _refusal(kind: str, fault: str) -> str:
    if fault == _ANOTHER_FACE:
        return f"The face in {kind} is unlike the resting face; record one person, facing the camera, in one light."
    if fault == like(REST):
        return f"The {kind} looks like rest; record it again, going from rest to a larger or different expression."
    return "The yes and the no look alike; record two expressions that differ more, or use only one."
