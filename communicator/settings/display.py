"""How the window looks."""

from typing import Annotated, Literal

from msgspec import Meta

from communicator.settings.section import Section


class DisplaySettings(Section):
    theme: Annotated[
        Literal["light", "dark", "high contrast"], Meta(title="Colours", description="The window's colours.")
    ] = "light"
