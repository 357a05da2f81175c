"""From takes to a model, with an honest opinion of how well it will work."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from communicator.switch.grade import Grade, TakeGrade
from communicator.switch.lineup import choose_views, line_up
from communicator.switch.model import METHOD, Model
from communicator.switch.takes import KINDS, MAX_TAKES, Calibration, Kind, Take
from communicator.switch.timing import hold_time
from communicator.switch.viewfinder import Recorder
from recognition.errors import InputError
from recognition.expression.examples import Recording, learn, trace
from recognition.expression.features import has_colour

__all__ = ["KINDS", "Calibration", "Grade", "Kind", "Model", "Recorder", "Take", "TakeGrade", "calibrate", "load_model"]


def calibrate(takes: Sequence[Take], networks: Path | None = None) -> tuple[Calibration, Model, Grade]:
    """Learn a person's face. Raises InputError, saying what to change, if the expressions cannot be told apart."""
    for kind in ("rest", "yes"):
        if not any(take.kind == kind for take in takes):
            raise InputError(f"There is no take of {kind}; record one.")
    if len(takes) > MAX_TAKES:
        raise InputError(f"There are {len(takes)} takes; keep the best {MAX_TAKES} or fewer.")
    runs = [run for run in line_up(takes, networks) if len(run.times)]
    recordings = [Recording(run.kind, run.times, run.patches) for run in runs]
    colour = all(has_colour(run.patches[0]) for run in runs)
    window, courses = trace(recordings, colour)
    lessons = tuple(learn(recordings, window, courses, c) for c in (True, False)[not colour :])
    portraits = {take.kind: take.picture() for take in reversed(takes)}
    model = Model(choose_views(runs), lessons, {}, portraits, networks is not None)
    grade = Grade("Not yet tested on other takes.", (), tuple(TakeGrade(t.kind, True, "Not tested") for t in takes))
    return Calibration(tuple(takes), hold_time(recordings, courses)), model, grade


def load_model(calibration: Calibration, networks: Path | None = None, cached: bytes | None = None) -> Model:
    """The cached model if it is sound and was made in the present way, otherwise a new one."""
    if cached:
        with suppress(InputError):
            model = Model.from_bytes(cached)
            if model.method == METHOD and (model.networks or networks is None):
                return model
    return calibrate(calibration.takes, networks)[1]
