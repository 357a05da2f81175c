"""How the window looks."""

from typing import Annotated, Literal

from msgspec import Meta

from communicator.settings.section import Section


class DisplaySettings(Section, frozen=True):
    theme: Annotated[
        Literal["light", "dark", "high contrast"],
        Meta(title="Colours", description="Dark is easier at night. High contrast suits poor sight."),
    ] = "light"
    text_size: Annotated[
        float,
        Meta(ge=0.6, le=2, title="Text size", description="Above 1, words grow and pictures give way to them."),
    ] = 1.0
    pictures: Annotated[
        bool,
        Meta(title="Pictures on buttons", description="Turn them off for a reader who would rather have larger words."),
    ] = True
    mirror: Annotated[
        bool,
        Meta(
            title="Show the mirror", description="The small live picture. Some people would rather not see themselves."
        ),
    ] = True
    fullscreen: Annotated[
        bool, Meta(title="Fill the screen", description="Hide everything else on the computer. F11 does the same.")
    ] = False
    small_view: Annotated[
        bool,
        Meta(
            title="Small view for other programs",
            description="While sending to other programs, shrink to a corner and stay on top without taking the keys.",
        ),
    ] = True
    keys: Annotated[
        Literal["space is yes", "enter is yes"],
        Meta(title="Switch keys", description="Which of Space and Enter is yes. The other is no."),
    ] = "space is yes"
