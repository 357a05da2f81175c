"""The timing of gestures, on scripted readings."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from communicator.settings.switch import SwitchSettings
from communicator.signals import Phase
from communicator.switch.gate import Gate
from communicator.switch.timing import Timing
from recognition.expression.reader import Expression


def reading(kind, amounts, closeness, certainty=1.0, residual=0.05):
    closeness = dict(zip(("yes", "no"), closeness, strict=True))
    return Expression(kind, certainty, np.array(amounts), closeness, residual, foreign=residual > 1)


READINGS = {
    "rest": reading("rest", (0, 0), (0.1, 0.1), 0),
    "yes": reading("yes", (1, 0), (0.9, 0.5)),
    "no": reading("no", (0, 1), (0.5, 0.9)),
    "faint": reading("yes", (0.6, 0), (0.55, 0.3), 0),
    "half": reading("unsure", (0.5, 0.1), (0.48, 0.3), 0),
    "hand": reading("unsure", (0.3, 0.4), (0.5, 0.5), 0, residual=1.2),
    "away": None,
}
AKIN = Timing({"no": 0.4}, akin=True)


def play(script, timing=AKIN, rate=30, **settings):
    """The events for a script such as "rest 1, yes 0.5"."""
    gate, events, frame = Gate(SwitchSettings(**settings), timing), [], 0
    for name, seconds in map(str.split, script.split(",")):
        for _ in range(round(float(seconds) * rate)):
            events += gate.step(READINGS[name], frame / rate)
            frame += 1
    return events


def said(script, **options):
    return " ".join(event.signal for event in play(script, **options) if event.phase is Phase.ACCEPTED)


@pytest.mark.parametrize("rate", [10, 15, 30])
@pytest.mark.parametrize(
    ("script", "signals"),
    [
        ("rest 1, yes 60, rest 1", "yes"),
        ("rest 1, yes 0.2, rest 1", ""),
        ("rest 1, no 0.3, yes 1, no 1, rest 1", "yes"),
        ("rest 1, yes 1, no 30, yes 1", "yes yes"),
        ("rest 1, yes 1, rest 0.4, yes 1, rest 0.4, no 1", "yes yes no"),
        ("rest 1, yes 1, rest 0.1, yes 1", "yes"),
        ("rest 1, yes 1, hand 1, yes 1", "yes"),
        ("rest 1, yes 1, away 5, yes 5", "yes"),
        ("yes 5, rest 0.3, yes 1", "yes"),
        ("rest 1, faint 0.5, rest 1, faint 1", "yes"),
        ("rest 1, hand 2, no 0.8, rest 1", ""),
        ("rest 1, half 30, faint 5", ""),
        ("half 5, yes 1, half 5, yes 1", "yes yes"),
    ],
)
def test_one_signal_for_each_meant_gesture(script, signals, rate):
    assert said(script, rate=rate) == signals


def test_unlike_gestures_need_no_rest_between_them():
    assert said("rest 1, yes 1, no 1, yes 1", timing=Timing({}, akin=False)) == "yes no yes"


def test_a_gestures_life():
    events = play("rest 1, yes 1, rest 1, no 0.2, rest 1, no 1, away 1", acceptance_time=0.5)
    assert [(event.phase, event.signal) for event in events] == [
        *[("began", None), ("accepted", "yes"), ("released", "yes")],
        *[("began", None), ("released", None)],
        *[("began", None), ("accepted", "no"), ("cancelled", "no")],
    ]
    assert [event.t for event in events[:3]] == pytest.approx([1, 1.5, 2.1], abs=0.06)


def test_the_lockout_swallows_a_rebound_but_not_a_gesture_that_outlasts_it():
    assert said("rest 1, yes 1, rest 0.5, yes 1, rest 2", lockout=2) == "yes"
    assert said("rest 1, yes 1, rest 0.5, yes 3, rest 2", lockout=2) == "yes yes"


def test_a_camera_that_stalls_earns_nothing():
    gate = Gate(SwitchSettings(), AKIN)
    steps = [("rest", 0), ("rest", 0.1), ("yes", 0.2), ("yes", 9), ("yes", 9.1), ("yes", 9.2), ("yes", 9.3)]
    assert [e.phase for name, t in steps for e in gate.step(READINGS[name], t)] == ["began", "cancelled"]


@given(st.lists(st.tuples(st.sampled_from(list(READINGS)), st.sampled_from([0.1, 0.2, 0.5, 2.5])), max_size=15))
def test_whatever_came_before_events_are_in_order_and_the_next_gesture_counts(steps):
    script = "".join(f"{name} {seconds}, " for name, seconds in steps) + "rest 2, no 1, rest 1"
    events = play(script, rate=10)
    assert re.fullmatch("(ba?[rc])+", "".join(event.phase[0] for event in events))
    assert (events[-2].phase, events[-2].signal) == ("accepted", "no")
