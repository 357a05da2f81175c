"""Lays out the strip along the bottom: mirror, tracking state, the two gestures and the caregiver's button."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from PIL import Image

from communicator.signals import Signal
from communicator.ui.speaker.look import Look
from communicator.ui.speaker.parts import Box, Picture, Run, Words, words
from communicator.ui.speaker.stage import Part, Rect, Target
from communicator.ui.theme import mix

CAREGIVER = "window:caregiver"
TILE = "window:tile:"


@dataclass(frozen=True, slots=True)
class Tile:
    """One gesture: its picture or key, what it does now, and how near it is to counting or to a hold."""

    signal: Signal
    does: str
    key: str
    progress: float = 0.0
    counted: bool = False
    portrait: Image.Image | None = field(default=None, compare=False)
    portrait_id: int = 0


@dataclass(frozen=True, slots=True)
class Tracking:
    state: str
    advice: str = ""
    mood: Literal["good", "plain", "bad"] = "plain"
    camera: bool = True


@dataclass(frozen=True, slots=True)
class Banner:
    """A notice. It may offer the caregiver buttons, as (key, label), but nothing ever waits for them."""

    text: str
    buttons: tuple[tuple[str, str], ...] = ()
    urgent: bool = False


def mirror_rect(strip: Rect) -> Rect:
    return strip.cut_left(strip.height * 4 / 3)[0]


def draw_strip(
    tracking: Tracking, tiles: tuple[Tile, ...], opening: float, rect: Rect, mirror: bool, look: Look
) -> Iterator[Part]:
    """`opening` runs from 0 to 1 while the caregiver's button is held."""
    gap = look(10)
    if mirror:
        rect = rect.cut_left(mirror_rect(rect).width, gap)[1]
    door, rect = rect.cut_right(look(92), gap)
    state, rect = rect.cut_left(0.29 * rect.width, gap)
    yield from _tracking(tracking, state, look)
    yield from draw_tiles(tiles, rect, look)
    yield from _door(opening, door, look)


def draw_tiles(tiles: tuple[Tile, ...], rect: Rect, look: Look) -> Iterator[Part]:
    for tile, place in zip(tiles, rect.columns(len(tiles), look(10)), strict=True):
        yield from _tile(tile, place, look)


def draw_banner(banner: Banner, rect: Rect, look: Look) -> Iterator[Part]:
    colours = look.colours
    fill, ink = (colours.danger, colours.on_danger) if banner.urgent else (colours.surface, colours.text)
    yield look.card(rect, fill, ((look(2), colours.danger if banner.urgent else colours.accent),))
    rect = rect.inset(look(14), look(4))
    for key, label in reversed(banner.buttons):
        place, rect = rect.cut_right(look.lettering.width(label, look(16), True) + look(36), look(8))
        yield from look.button(place.inset(0, look(3)), key, label, fill, pale=banner.urgent)
    yield words(rect, banner.text, ink, look(24 if banner.urgent else 17), banner.urgent, "start")


def _tracking(tracking: Tracking, rect: Rect, look: Look) -> Iterator[Part]:
    colours = look.colours
    colour = {"good": colours.good, "plain": colours.muted, "bad": colours.warning}[tracking.mood]
    rect = rect.inset(0, look(4 if len(tracking.advice) > 24 else 14))
    state, advice = rect.cut_top(look(28)) if tracking.advice else (rect, None)
    sign = {"good": "● ", "plain": "", "bad": "▲ "}[tracking.mood]
    yield Words(state, (Run(sign + tracking.state, colour, bold=True),), look(19), align="start")
    if advice:
        yield words(advice, tracking.advice, colours.muted, look(15), align="start")


def _tile(tile: Tile, rect: Rect, look: Look) -> Iterator[Part]:
    colours = look.colours
    own = colours.yes if tile.signal is Signal.YES else colours.no
    yield look.card(rect, bands=((look(4), own),) if tile.counted else None)
    inner = rect.inset(look(7))
    if tile.portrait:
        face, inner = inner.cut_left(inner.height * tile.portrait.width / tile.portrait.height, look(6))
        yield Picture(face, tile.portrait_id, tile.portrait, colours.surface, radius=look(7))
    bar, inner = inner.inset(look(5), 0).cut_bottom(look(8), look(1))
    name, does = inner.cut_top(look(18))
    runs = (Run(tile.signal.upper(), own, bold=True), Run(f"  {tile.key}", colours.muted))
    yield Words(name, runs, look(14), align="start")
    yield words(does, tile.does or "–", colours.text if tile.does else colours.muted, look(26), True, "start")  # noqa: RUF001
    yield from _bar(bar, tile.progress, own, look)
    yield Target(rect, TILE + tile.signal)


def _door(opening: float, rect: Rect, look: Look) -> Iterator[Part]:
    colours = look.colours
    yield look.card(rect)
    bar, inner = rect.inset(look(10), look(7)).cut_bottom(look(8), look(3))
    name, how = inner.inset(-look(5), look(8)).rows(2, 0)
    yield words(name, "Caregiver", colours.muted, look(15), bold=True)
    yield words(how, "press, hold", colours.muted, look(12))
    if opening:
        yield from _bar(bar, opening, colours.accent, look)
    yield Target(rect, CAREGIVER)


def _bar(rect: Rect, progress: float, colour: str, look: Look) -> Iterator[Part]:
    track = mix(look.colours.surface, look.colours.border, 0.25)
    yield Box(rect, track, look.colours.surface)
    if progress > 0:
        yield Box(rect.cut_left(progress * rect.width)[0], colour, track)
