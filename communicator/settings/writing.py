"""The language model and the speller."""

from typing import Annotated

from msgspec import Meta

from communicator.settings.section import Section


class WritingSettings(Section):
    language: Annotated[
        str, Meta(title="Language", description="The language of the messages: a code such as en, es or de.")
    ] = "en"
    learn: Annotated[
        bool,
        Meta(title="Learn from messages", description="Remember what is written, so that it is quicker next time."),
    ] = True
