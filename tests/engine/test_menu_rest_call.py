import pytest

from communicator.boards.pictures import render
from communicator.effects import Copy, Draft, KeepPhrase, Ring
from recognition.errors import InputError
from tests.engine.transcript import Speaker


@pytest.mark.parametrize("gestures", [1, 2])
def test_the_menu_closes_when_left_alone(gestures):
    speaker = Speaker("morse", gestures=gestures).morse("a").do("hold, wait 32")
    assert (speaker.screen, speaker.text) == ("morse", "a")


def test_a_slow_scan_reaches_every_item_before_the_menu_closes():
    speaker = Speaker(gestures=1, scanning={"step_time": 10}).do("hold").choose("Ways to talk", "Morse")
    assert speaker.screen == "morse"


def test_the_menu_closes_after_two_rounds_of_no():
    assert Speaker().do("hold", *["no"] * 14).screen == "boards"


def test_the_message_is_shared_by_every_screen_and_can_be_undone():
    speaker = Speaker("morse").morse(*"hi", "menu").choose("Ways to talk", "Keyboard", "t", "Menu", "Undo")
    assert (speaker.screen, speaker.text) == ("keyboard", "hi")


def test_the_message_menu():
    speaker = Speaker("morse").morse(*"hi you")
    for item in ("Delete word", "Copy", "Speak", "Say again", "Save as a button"):
        speaker.do("hold").choose("Message", item)
    speaker.morse("a", "speak").do("hold").choose("Message", "Recent", "hi")
    assert speaker.spoken == ["hi", "hi", "a", "hi"]
    assert (speaker.all(Copy), speaker.all(KeepPhrase)) == ([Copy("hi")], [KeepPhrase("hi")])


def resting(**options):
    return Speaker("answer", **options).do("hold").choose("Rest")


def test_rest_ignores_all_but_its_pattern_and_wakes_on_call():
    speaker = resting().do("no, no, yes, yes, hold, no, yes, no, wait 30, yes, wait 30")
    assert speaker.screen == "rest"
    assert speaker.do("yes, no, yes").page.focus == ("Call for help",)
    assert speaker.choose("Back").screen == "answer"
    assert speaker.spoken == []


def test_waking_by_accident_returns_to_rest():
    assert resting().do("yes, no, yes, wait 30").screen == "rest"


@pytest.mark.parametrize("beat", [0.5, 1, 2, 2.5, 3, 4, 5, 6, 7, 8, 9.5, 12])
def test_with_one_gesture_steady_chewing_does_not_wake(beat):
    assert resting(gestures=1).do(*[f"yes, wait {beat}"] * 30).screen == "rest"


def test_with_one_gesture_three_on_cue_wake():
    speaker = resting(gestures=1)
    for _ in range(3):
        while not speaker.page.prompt:
            speaker.do("wait 0.5")
        speaker.do("yes")
    assert speaker.page.focus == ("Call for help",)


def test_a_call_rings_until_it_is_answered_and_the_speaker_can_talk_meanwhile():
    speaker = Speaker("answer").do("hold").choose("Call for help").do("wait 600, yes, yes")
    assert (speaker.all(Ring), speaker.spoken, speaker.view.calling) == ([Ring(True)], ["Yes"], True)
    speaker.engine.answer_call()
    assert speaker.do("").all(Ring) == [Ring(True), Ring(False)]


def test_the_speaker_can_cancel_a_call():
    speaker = Speaker().do("hold").choose("Call for help", "Cancel the call")
    assert (speaker.all(Ring)[-1], speaker.screen) == (Ring(False), "boards")


def test_a_question_is_answered_once_and_survives_the_menu():
    speaker = Speaker("morse")
    speaker.engine.ask("Drink?", ["Tea", " ", "Juice"])
    speaker.do("hold").choose("Back", "Juice")
    assert (speaker.spoken, speaker.screen) == (["Juice"], "morse")
    with pytest.raises(InputError):
        speaker.engine.ask("Drink?", ["Tea"])


def test_a_draft_brings_back_the_screen_the_message_rest_and_the_call():
    speaker = Speaker("morse").morse(*"hi", "menu").choose("Call for help", "Menu", "Rest")
    draft = speaker.engine.draft()
    assert draft == Draft("morse", "", "hi", resting=True, calling=True)
    again = Speaker()
    again.engine.resume(draft)
    assert again.do("").view == speaker.view
    assert again.all(Ring) == [Ring(True)]


@pytest.mark.parametrize("screen", ["answer", "keyboard", "menu", "screens", "message", "call", "rest"])
def test_every_picture_on_the_apps_own_buttons_exists(screen):
    speaker = Speaker(other_programs={"send": "keys"})
    speaker.engine.go(screen)
    pictures = [
        cell.picture for row in (*speaker.page.rows, speaker.page.footer) for cell in row if cell and cell.picture
    ]
    assert pictures
    assert [picture for picture in pictures if not render(speaker.engine.desk.boards, picture, 16)] == []


def test_a_choice_in_a_late_round_of_the_menu_counts():
    speaker = Speaker(gestures=1, scanning={"step_time": 1.0}).do("hold, wait 19.5")
    assert speaker.page.focus == ("Call for help",)
    assert speaker.do("yes").view.calling


def test_a_gesture_as_the_menu_closes_keeps_it_open_and_says_nothing():
    speaker = Speaker("answer").do("hold, wait 20.5, no")
    assert (speaker.page.focus, speaker.spoken) == (("Back",), [])


def test_with_automatic_scanning_one_stray_gesture_cannot_cancel_a_call():
    speaker = Speaker(gestures=1).do("hold").choose("Call for help", "Cancel the call")
    assert speaker.view.calling
    assert not speaker.choose("Yes, cancel the call").view.calling


def test_a_message_cleared_by_mistake_survives_a_crash_but_a_spoken_one_is_not_kept():
    again = Speaker()
    again.engine.resume(Speaker("morse").morse(*"hi", "clear").engine.draft())
    assert again.morse("undo").text == "hi"
    assert Speaker("morse").morse(*"hi", "speak").engine.draft() == Draft("morse")


def test_the_menu_speaks_abbreviations_in_full_and_never_the_start_of_a_spelled_message(english):
    speaker = Speaker("morse", language=english, morse={"abbreviations": {"ty": "thank you"}}).morse(*"ty", "menu")
    assert speaker.choose("Message", "Speak").spoken == ["Thank you"]
    speaker.morse(*"i can", "menu").choose("Ways to talk", "Spell").do("hold").choose("Message", "Speak")
    assert (speaker.screen, speaker.spoken) == ("spell", ["Thank you"])


def test_the_run_of_no_that_leads_out_of_the_speller_does_not_erase_the_message(english):
    speaker = Speaker(language=english)
    speaker.engine.resume(Draft("spell", text="I do not want the injection"))
    speaker.do(*["no"] * 12, "yes, yes")
    assert (speaker.screen, speaker.text) == ("keyboard", "I do not want the injection")
