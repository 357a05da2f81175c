import errno
import time
from contextlib import closing

import pytest
from msgspec.structs import replace

from communicator.profile.store import create_profile, open_profile
from communicator.session.session import Session
from communicator.signals import Phase, Reading, Signal
from communicator.switch import FaceSwitch


class Clock:
    def __init__(self):
        self.ahead = 0.0

    def __call__(self):
        return time.monotonic() + self.ahead


def until(session, condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        session.tick()
        time.sleep(0.01)


def wait(session, clock, seconds):
    for _ in range(round(seconds * 2)):
        clock.ahead += 0.5
        session.tick()


def press(session, signal):
    session.key(signal, Phase.ACCEPTED)
    session.key(signal, Phase.RELEASED)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def morse(clock):
    with closing(Session(create_profile("one"), "keys", "morse", clock)) as session:
        yield session


def test_the_language_arrives_without_splitting_a_code(morse, clock):
    press(morse, Signal.NO)
    morse.key(Signal.YES, Phase.ACCEPTED)
    morse.key(Signal.YES, Phase.RELEASED)
    until(morse, lambda: morse.view.page.header and morse.view.message)
    assert morse.view.message == "n"


def test_sleep_neither_makes_a_hold_nor_says_a_word(morse, clock):
    morse.go("answer")
    morse.key(Signal.NO, Phase.ACCEPTED)
    clock.ahead += 8 * 3600
    morse.key(Signal.NO, Phase.RELEASED)
    assert (morse.view.screen, morse.view.said) == ("answer", "")


def test_a_draft_that_the_disk_refused_is_saved_when_it_can_be(morse, clock, monkeypatch):
    save, full = morse.profile.save_draft, [True]

    def save_draft(draft):
        if full:
            raise OSError(errno.ENOSPC, "No space left on device")
        save(draft)

    monkeypatch.setattr(morse.profile, "save_draft", save_draft)
    press(morse, Signal.YES)
    wait(morse, clock, 3)
    morse.flush()
    full.clear()
    assert morse.view.message == "e"
    assert ["No space" in notice for notice in morse.notices()] == [True]
    wait(morse, clock, 6)
    morse.flush()
    assert open_profile("one").draft().text == "e"


def test_settings_apply_at_once_and_are_kept(morse):
    morse.go("answer")
    morse.change_settings(replace(morse.settings, gestures=replace(morse.settings.gestures, use="swapped")))
    press(morse, Signal.NO)
    morse.flush()
    assert morse.view.said == "Yes"
    assert open_profile("one").settings.gestures.use == "swapped"


def test_the_face_works_again_after_the_switch_fails(monkeypatch):
    read, faults = FaceSwitch.read, [RuntimeError("injected")]

    def failing(self, frame, t):
        if faults:
            raise faults.pop()
        return read(self, frame, t)

    monkeypatch.setattr(FaceSwitch, "read", failing)
    with closing(Session(create_profile("one"), "demo", "answer")) as session:
        until(session, lambda: not faults and session.sight.reading is Reading.REST)
        rested = session.sight.t + 1
        until(session, lambda: session.sight.t > rested)
        session.live_face.show("tongue")
        until(session, lambda: session.view.said)
        assert session.view.said == "Yes"
    assert open_profile("one").progress() == []


def test_a_gesture_chooses_nothing_from_behind_a_message_that_fills_the_screen(morse, monkeypatch):
    morse.go("boards")
    failures = [[("Hello", "There is no sound device.")]]
    monkeypatch.setattr(morse.voice, "failures", lambda: failures.pop() if failures else [])
    morse.tick()
    before = morse.view
    assert morse.unspoken.text == "Hello"
    press(morse, Signal.YES)
    assert (morse.unspoken, morse.view) == (None, before)
