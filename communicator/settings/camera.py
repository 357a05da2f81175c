"""Which camera, and which way up."""

from typing import Annotated, Literal

from msgspec import Meta

from communicator.settings.section import Section


class CameraSettings(Section, frozen=True):
    name: Annotated[str, Meta(title="Camera", description="The camera to use. Empty means the first one found.")] = ""
    rotate: Annotated[
        Literal[0, 90, 180, 270],
        Meta(title="Turn the picture", description="Degrees clockwise, for a camera mounted on its side."),
    ] = 0
    mirror: Annotated[
        bool, Meta(title="Mirror the picture", description="Swap left and right. Calibrate again after changing this.")
    ] = False
