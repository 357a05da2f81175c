import pytest
from msgspec.structs import replace

from communicator.devices.drawn_face import DrawnFace, LiveFace, demo_takes
from communicator.profile.layout import CALIBRATION
from communicator.profile.store import create_profile
from communicator.session.whose import suggest_profile
from communicator.signals import Signal
from communicator.switch.calibration import Calibration, Recorder
from communicator.switch.practice import Outcome
from communicator.ui.caregiver.face import FacePage
from communicator.ui.wizard.practice import Practice
from tests.wizard.bedside import span

RIGHT, WRONG = {Signal.YES: "tongue", Signal.NO: "open"}, {Signal.YES: "open", Signal.NO: "tongue"}


def test_examples_are_added_and_the_addition_undone(calibrated):
    profile = calibrated.session.profile
    before, page = profile.calibration(), calibrated.open(FacePage)
    assert page.undo.instate(["disabled"])
    for words in ("Add examples", "Next"):
        calibrated.press(words)
    calibrated.take(page.overlay, "rest")
    calibrated.take(page.overlay, "tongue")
    for words in ("Skip to review", "Next", "Save"):
        calibrated.press(words)
    calibrated.until(lambda: "from 9 takes" in calibrated.words() and not page.overlay)
    assert profile.calibration().takes[:7] == before.takes
    calibrated.press("Undo")
    calibrated.until(lambda: "from 7 takes" in calibrated.words())
    assert profile.calibration() == before


def test_leaving_the_page_gives_the_camera_back(bedside):
    page = bedside.open(FacePage)
    assert all(each.instate(["disabled"]) for each in (page.extend, page.practise, page.undo))
    bedside.press("Calibrate")
    assert bedside.session.lent
    page.destroy()
    assert not bedside.session.lent and not bedside.root.winfo_children()


def test_practice_counts_hits_and_swaps_and_says_nothing(calibrated):
    calibrated.session.go("answer")
    page = calibrated.open(Practice, questions=3)
    calibrated.assert_fits(page)
    calibrated.press("Start")
    for answer in (RIGHT, WRONG, RIGHT):
        calibrated.until(lambda: page.round.asked)
        calibrated.gesture(answer[page.round.asked], lambda: not page.round.asked)
    calibrated.until(lambda: "2 of 3 right" in calibrated.words())
    calibrated.assert_fits(page)
    assert page.round.outcomes == [Outcome.HIT, Outcome.SWAP, Outcome.HIT]
    assert not calibrated.session.lent and not calibrated.session.view.said


def test_a_proposed_acceptance_time_is_saved_only_when_taken(calibrated):
    session = calibrated.session
    session.change_settings(replace(session.settings, switch=replace(session.settings.switch, acceptance_time=4)))
    page = calibrated.open(Practice, questions=2)
    calibrated.press("Start")
    calibrated.until(lambda: page.round.asked)
    calibrated.gesture(RIGHT[page.round.asked], lambda: session.sight.progress > 0.2)
    calibrated.wait(0.5)
    calibrated.press("Stop")
    assert session.settings.switch.acceptance_time == 4
    calibrated.press("Use")
    session.flush()
    assert 0.2 <= session.profile.settings.switch.acceptance_time < 2


def test_the_head_is_outlined_and_more_numbers_rebuild_it_better(calibrated):
    look = calibrated.open(FacePage).look
    calibrated.press("Take a look")
    calibrated.until(lambda: look.study)
    assert 200 < look.study.outlined.shape[1] < 400
    errors = []
    for count in (1, look.numbers["to"]):
        look.numbers.set(count)
        errors.append(look.reconstruction.mse)
    assert errors[1] < errors[0] / 2
    calibrated.stage.face.show("away")
    calibrated.until(lambda: calibrated.session.sight.box is None)
    calibrated.press("Take a look")
    calibrated.until(lambda: "No face is in view" in calibrated.words())


def test_another_speakers_profile_is_offered_and_never_opened_unasked(calibrated):
    create_profile("two").save_calibration(Calibration(tuple(demo_takes(seed=1, gestures=1)), None))
    opened = []
    calibrated.open(FacePage, open_profile=opened.append)
    calibrated.stage.face = LiveFace(seed=1)
    calibrated.wait(0.5)
    calibrated.press("Whose face")
    calibrated.until(lambda: "looks like two" in calibrated.words())
    assert not opened
    calibrated.press("Open two")
    assert opened == ["two"]


def test_damaged_and_uncalibrated_profiles_are_passed_over(learned):
    frames = [DrawnFace().draw()]
    create_profile("empty")
    (create_profile("damaged").folder / CALIBRATION).write_bytes(b"not a calibration")
    assert suggest_profile(frames) is None
    create_profile("one").save_calibration(learned[0])
    assert suggest_profile(frames) == "one"
    assert suggest_profile([DrawnFace().draw("away")]) is None


@pytest.fixture
def real_profiles(shared):
    """Three people, each with two seconds of one recording."""
    for name, clip, start in (("a", "open", 15), ("c", "open", 14.2), ("d", "first", 0)):
        takes = []
        for kind, offset in (("rest", 0), ("yes", 1)):
            recorder = Recorder(kind)
            for t, frame in span(shared / "recordings" / name / f"{clip}.mp4", start + offset, start + offset + 1):
                recorder.add(frame, t)
            takes.append(recorder.take())
        create_profile(name).save_calibration(Calibration(tuple(takes), None))


def test_real_people_are_told_apart_in_other_recordings(shared, real_profiles):
    for clip, name in (("a/brows", "a"), ("d/second", "d"), ("stranger/conversation", None)):
        frames = [frame for _, frame in span(shared / "recordings" / f"{clip}.mp4", 0, 2)[::12]]
        assert suggest_profile(frames) == name
