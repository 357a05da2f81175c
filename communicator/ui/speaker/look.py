"""The colours and the scale that the speaker's window is drawn with."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PIL import Image

from communicator.ui.speaker.lettering import Lettering
from communicator.ui.speaker.parts import Bands, Box, Code, words
from communicator.ui.speaker.stage import Part, Rect, Target
from communicator.ui.theme import Palette, mix


@dataclass(frozen=True, slots=True)
class Look:
    """Lengths are written for a 1024x600 window, and `scale` grows them. `picture` is None until it is ready."""

    colours: Palette
    scale: float
    text_scale: float
    lettering: Lettering
    picture: Callable[[str, int], Image.Image | None]

    def __call__(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def text(self, size: float) -> int:
        return round(size * self.scale * self.text_scale)

    @property
    def stark(self) -> bool:
        """High contrast: only an outline tells a card from the ground."""
        return self.colours.surface == self.colours.background

    @property
    def outline(self) -> Bands:
        colours = self.colours
        return ((self(2), colours.border),) if self.stark else ((self(1), mix(colours.surface, colours.border, 0.45)),)

    def card(self, rect: Rect, fill: str = "", bands: Bands | None = None, behind: str = "") -> Box:
        bands = self.outline if bands is None else bands
        return Box(rect, fill or self.colours.surface, behind or self.colours.background, self(12), bands)

    def code(self, rect: Rect, code: str, thickness: int, behind: str, ink: str = "") -> Code:
        """Dots take the colour of the yes tile and dashes that of the no tile, unless `ink` is given."""
        colours = tuple(ink or (self.colours.yes if mark == "." else self.colours.no) for mark in code)
        return Code(rect, code, thickness, colours, behind)

    def button(self, rect: Rect, key: str, label: str, behind: str, pale: bool = False) -> Iterator[Part]:
        """A button for the caregiver's hand. It is never scanned, and so looks unlike those that are."""
        colours = self.colours
        fill, ink = (colours.surface, colours.text) if pale else (colours.accent, colours.on_accent)
        yield Box(rect, fill, behind, rect.height // 2)
        yield words(rect.inset(self(12), 0), label, ink, self(16), bold=True)
        yield Target(rect, key)
