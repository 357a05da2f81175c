"""How the computer speaks."""

from typing import Annotated

from msgspec import Meta, field

from communicator.settings.section import Section


class VoiceSettings(Section, frozen=True):
    name: Annotated[
        str, Meta(title="Voice", description="The speaker's voice. Empty means the system's own for the language.")
    ] = ""
    language: Annotated[
        str,
        Meta(
            title="Voice language",
            description="For when no voice is named: a code such as en-US or de. Empty means that of the messages.",
        ),
    ] = ""
    rate: Annotated[int, Meta(ge=80, le=400, title="Speed", description="Words a minute.")] = 160
    volume: Annotated[float, Meta(ge=0.1, le=1, title="Volume", description="1 is the loudest.")] = 1.0
    output: Annotated[
        str,
        Meta(title="Loudspeaker", description="Where messages and the call ring play. Empty means the system's own."),
    ] = ""
    cue_name: Annotated[
        str,
        Meta(title="Cue voice", description="Reads out highlights. Empty means one that differs from the speaker's."),
    ] = ""
    cue_rate: Annotated[int, Meta(ge=80, le=400, title="Cue speed", description="Words a minute.")] = 190
    cue_volume: Annotated[
        float, Meta(ge=0.05, le=1, title="Cue volume", description="As a share of the speaker's volume.")
    ] = 0.5
    cue_output: Annotated[
        str,
        Meta(
            title="Cue earphone",
            description="Where cues and clicks play, so that only the speaker hears them. Empty means the loudspeaker.",
        ),
    ] = ""
    pronunciations: Annotated[
        dict[str, str], Meta(title="Pronunciations", description="A word or phrase, and a spelling that sounds right.")
    ] = field(default_factory=dict)
