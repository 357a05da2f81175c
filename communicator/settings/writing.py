"""The language model and the speller."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from communicator.settings.section import Section

# The languages for which wordfreq has a list, and that are written with an alphabet and spaces.
LanguageCode = Literal[
    "en", "es", "de", "ar", "bg", "bn", "ca", "cs", "da", "el", "fa", "fi", "fil", "fr", "he", "hi", "hu", "id",
    "is", "it", "lt", "lv", "mk", "ms", "nb", "nl", "pl", "pt", "ro", "ru", "sh", "sk", "sl", "sv", "ta", "tr",
    "uk", "ur", "vi",
]  # fmt: skip
LANGUAGES: tuple[str, ...] = get_args(LanguageCode)


class WritingSettings(Section, frozen=True):
    language: Annotated[
        LanguageCode,
        Meta(title="Language", description="The language of the messages: en is English, es Spanish and de German."),
    ] = "en"
    learn: Annotated[
        bool,
        Meta(title="Learn from messages", description="Remember what is written, so that it is quicker next time."),
    ] = True
    misreads: Annotated[
        float,
        Meta(
            ge=1,
            le=25,
            title="Slips to allow for",
            description="Of 100 answers on the Spell screen, how many may be wrong. More repairs slips sooner, but "
            "asks more questions.",
        ),
    ] = 5.0
    speak_questions: Annotated[
        bool,
        Meta(title="Speak the questions", description="Read each question on the Spell screen in the cue voice."),
    ] = False
    answer_time: Annotated[
        float,
        Meta(
            ge=1,
            le=60,
            title="Waiting means no after",
            description="With one gesture: seconds for which each question on the Spell screen waits for a yes.",
        ),
    ] = 4.0
