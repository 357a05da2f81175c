"""Everything that a caregiver can adjust. The file, the window and the manual all follow these definitions."""

from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from communicator.settings.camera import CameraSettings
from communicator.settings.display import DisplaySettings
from communicator.settings.screens import (
    CareSettings,
    GestureSettings,
    MorseSettings,
    OtherProgramSettings,
    ScanSettings,
)
from communicator.settings.section import Section
from communicator.settings.switch import SwitchSettings
from communicator.settings.voice import VoiceSettings
from communicator.settings.writing import WritingSettings


class Settings(Section, frozen=True):
    camera: Annotated[CameraSettings, Meta(title="Camera")] = field(default_factory=CameraSettings)
    switch: Annotated[SwitchSettings, Meta(title="Face switch")] = field(default_factory=SwitchSettings)
    gestures: Annotated[GestureSettings, Meta(title="Gestures")] = field(default_factory=GestureSettings)
    scanning: Annotated[ScanSettings, Meta(title="Scanning")] = field(default_factory=ScanSettings)
    writing: Annotated[WritingSettings, Meta(title="Writing")] = field(default_factory=WritingSettings)
    morse: Annotated[MorseSettings, Meta(title="Morse")] = field(default_factory=MorseSettings)
    voice: Annotated[VoiceSettings, Meta(title="Voice")] = field(default_factory=VoiceSettings)
    display: Annotated[DisplaySettings, Meta(title="Display")] = field(default_factory=DisplaySettings)
    care: Annotated[CareSettings, Meta(title="Care")] = field(default_factory=CareSettings)
    other_programs: Annotated[OtherProgramSettings, Meta(title="Other programs")] = field(
        default_factory=OtherProgramSettings
    )

    @property
    def speech(self) -> VoiceSettings:
        """The voice settings, with the language of the messages unless they name another."""
        return replace(self.voice, language=self.voice.language.strip() or self.writing.language)
