"""How the computer speaks."""

from typing import Annotated

from msgspec import Meta, field

from communicator.settings.section import Section


class VoiceSettings(Section):
    name: Annotated[
        str, Meta(title="Voice", description="The speaker's voice. Empty means the system's own for the language.")
    ] = ""
    language: Annotated[str, Meta(title="Voice language", description="A code such as en, es or de.")] = "en"
    rate: Annotated[int, Meta(ge=60, le=400, title="Speed", description="Words a minute.")] = 160
    volume: Annotated[float, Meta(ge=0.1, le=1, title="Volume", description="1 is the loudest.")] = 1.0
    pronunciations: Annotated[
        dict[str, str], Meta(title="Pronunciations", description="A word, and a spelling that sounds right.")
    ] = field(default_factory=dict)
