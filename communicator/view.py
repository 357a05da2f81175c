"""What the speaker sees, as plain values. Equal views look the same, so a window redraws only on change."""

from dataclasses import dataclass
from typing import Literal

Layout = Literal["grid", "chart", "question", "notice"]


@dataclass(frozen=True, slots=True)
class Cell:
    """One button, option or chart entry.

    A touch on it is reported by `key`; with no key it cannot be touched. `picture` is a reference that
    `boards.pictures.render` resolves. `detail` is a second, smaller line, such as a Morse code in dots
    and dashes. The first `settled` characters of the label are already written, and are drawn quieter.
    """

    key: str
    label: str
    picture: str | None = None
    detail: str = ""
    background: str | None = None
    border: str | None = None
    highlighted: bool = False
    dimmed: bool = False
    settled: int = 0


Row = tuple[Cell | None, ...]


@dataclass(frozen=True, slots=True)
class Page:
    """The middle of the window.

    Layouts: `grid` is buttons, with None for a gap; `chart` is many small entries under the `code` in
    progress; `question` is one yes/no question in `heading` over options in fixed places; `notice` is
    `heading` and `hint` alone, large. `header` (suggestions) and `footer` (Back, Menu) are lower rows of
    buttons above and below `rows`. `hint` is a line of teaching. `guess` follows the message, and must
    look unlike it.

    `prompt` names any yes/no question other than the speller's, whose true answer is yes exactly when the
    intended message begins with one of `starts_with` or is one of `equals`.
    """

    layout: Layout = "grid"
    heading: str = ""
    hint: str = ""
    rows: tuple[Row, ...] = ()
    header: Row = ()
    footer: Row = ()
    code: str = ""
    guess: str = ""
    yes_does: str = ""
    no_does: str = ""
    prompt: str | None = None
    starts_with: tuple[str, ...] = ()
    equals: tuple[str, ...] = ()

    @property
    def focus(self) -> tuple[str, ...]:
        rows = (self.header, *self.rows, self.footer)
        return tuple(cell.label for row in rows for cell in row if cell and cell.highlighted)


@dataclass(frozen=True, slots=True)
class View:
    """The whole window. `said` is the last thing spoken, to show while there is no message.

    `page.yes_does` and `page.no_does` are after any remapping: they belong on the tiles of the gestures as
    calibrated, and an empty one means that the gesture does nothing now. `gestures` is 1 or 2.
    """

    screen: str
    message: str
    said: str
    page: Page
    gestures: int
    calling: bool
