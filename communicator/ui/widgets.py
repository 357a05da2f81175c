"""Small parts that every page is built from.

Nothing here grabs the keyboard or waits for an answer, so the speaker can go on talking whatever is open.
"""

from __future__ import annotations

import logging
import threading
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from tkinter import filedialog, ttk
from typing import TYPE_CHECKING, Any, TypeVar

from communicator.ui.theme import SMALL, palette, px
from recognition.errors import InputError

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL import Image, ImageTk

log = logging.getLogger(__name__)
T = TypeVar("T")
W = TypeVar("W", bound=tk.Widget)


def explain(error: BaseException) -> str:
    """One sentence for the caregiver. A fault of the program's own is logged, and worded as such."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}."
    log.error("Unexpected fault in a window", exc_info=error)
    return f"That did not work, through a fault in the program ({type(error).__name__}). The log has the details."


def tooltip(widget: W, text: str) -> W:
    """Explain `widget` on hover, and hand it back so that it can be laid out in the same line."""
    from tktooltip import ToolTip

    def attach(event: tk.Event[Any]) -> None:
        # A ToolTip is a whole window, so a page of forty would open slowly if each were made in advance.
        if not tips:
            colours = palette(widget)
            look = {"font": SMALL, "bg": colours.text, "fg": colours.surface, "width": px(widget, 360), "pady": 6}
            tips.append(ToolTip(widget, text, delay=0.6, follow=False, parent_kwargs={"master": widget}, **look))
            tips[0].on_enter(event)

    tips: list[Any] = []
    if text:
        widget.bind("<Enter>", attach, add=True)
    return widget


def button(parent: tk.Misc, text: str, command: Callable[[], object], tip: str = "", kind: str = "") -> ttk.Button:
    """A button that Enter presses as well as Space. `kind` is "", "Accent" or "Danger"."""
    made = ttk.Button(parent, text=text, command=command, style=f"{kind}.TButton" if kind else "TButton")
    made.bind("<Return>", lambda _: made.invoke())
    return tooltip(made, tip)


def every(widget: tk.Misc, milliseconds: int, step: Callable[[], object]) -> Callable[[], None]:
    """Call `step` again and again until `widget` is destroyed or the returned function is called."""
    root, timer = widget.nametowidget("."), ""

    def run() -> None:
        nonlocal timer
        timer = root.after(milliseconds, run)  # first, so that one failing step does not end the rest
        step()

    def stop() -> None:
        root.after_cancel(timer)

    timer = root.after(milliseconds, run)
    # A window is also told when each of its children is destroyed.
    widget.bind("<Destroy>", lambda event: stop() if str(event.widget) == str(widget) else None, add=True)
    return stop


def in_background(
    widget: tk.Misc, work: Callable[[], T], done: Callable[[T], object], failed: Callable[[str], object]
) -> None:
    """Run `work` on a thread, then call `done(result)` or `failed(sentence)` from Tk's own.

    `work` must not touch Tk. Neither is called if `widget` has been destroyed by then.
    """
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:  # noqa: BLE001 - handed to the page, which shows it
            outcome.set_exception(error)

    def collect() -> None:
        if outcome.done():
            stop()
            if error := outcome.exception():
                failed(explain(error))
            else:
                done(outcome.result())

    threading.Thread(target=run, name="window job", daemon=True).start()
    stop = every(widget, 30, collect)


def choose_file(widget: tk.Misc, *, save: bool = False, **options: Any) -> Path | None:
    """The system's own file dialog. On macOS it stops Tk's timers, so the window is told, lest it be taken for hung."""
    root = widget.nametowidget(".")
    root.event_generate("<<DialogOpened>>")
    try:
        name = (filedialog.asksaveasfilename if save else filedialog.askopenfilename)(parent=widget, **options)
    finally:
        with suppress(tk.TclError):  # the program may have been closed meanwhile
            root.event_generate("<<DialogClosed>>")
    return Path(name) if name else None


class Paragraph(ttk.Label):
    """Text that wraps to the width it is given. Lay it out with fill="x" or sticky="ew"."""

    def __init__(self, parent: tk.Misc, text: str = "", style: str = "TLabel") -> None:
        super().__init__(parent, text=text, style=style, justify="left", width=1, wraplength=px(parent, 600))
        self.bind("<Configure>", lambda event: self.configure(wraplength=max(event.width - 4, 60)))


class StatusLine(Paragraph):
    """Where a page says what happened, in place of a dialog."""

    def say(self, text: str = "") -> None:
        self.configure(text=text, style="TLabel")

    def good(self, text: str) -> None:
        self.configure(text=f"✓ {text}", style="Good.TLabel")

    def error(self, text: str) -> None:
        self.configure(text=f"⚠ {text}", style="Error.TLabel")

    def attempt(self, action: Callable[[], object], success: str = "") -> bool:
        """Do `action` and show how it went. True if it worked."""
        try:
            action()
        except (InputError, OSError) as error:
            self.error(explain(error))
            return False
        if success and self.winfo_exists():  # the action may have closed the page
            self.good(success)
        elif self.winfo_exists():
            self.say()
        return True

    def run(self, work: Callable[[], object], success: str, then: Callable[[], object] = lambda: None) -> None:
        """Do slow `work` in the background, and show how it went."""

        def done(_: object) -> None:
            self.good(success)
            then()

        self.say("Working…")
        in_background(self, work, done, self.error)


def fit_frame(frame: NDArray[Any], size: tuple[int, int], mirror: bool = False) -> Image.Image:
    """A camera frame (BGR or grey, 8 bits) as the largest RGB picture of its shape that fits in `size`."""
    import cv2
    from PIL import Image

    height, width = frame.shape[:2]
    scale = min(size[0] / width, size[1] / height)
    small = cv2.resize(frame, (max(1, round(width * scale)), max(1, round(height * scale))))
    if mirror:
        small = cv2.flip(small, 1)
    return Image.fromarray(cv2.cvtColor(small, cv2.COLOR_GRAY2RGB if small.ndim == 2 else cv2.COLOR_BGR2RGB))


class Photo:
    """One Tk image, repainted in place: making a new one for each frame costs six times as much."""

    def __init__(self, widget: tk.Misc) -> None:
        self._widget = widget
        self._shape: tuple[str, tuple[int, int]] | None = None
        self.image: ImageTk.PhotoImage | None = None

    def paint(self, picture: Image.Image) -> bool:
        """True when `image` had to be replaced, so whatever shows it must be told."""
        from PIL import ImageTk

        if self.image is not None and self._shape == (picture.mode, picture.size):
            self.image.paste(picture)
            return False
        self._shape = (picture.mode, picture.size)
        self.image = ImageTk.PhotoImage(picture, master=self._widget)
        return True


class PictureView(tk.Canvas):
    """Shows a picture or live video, centred and fitted to whatever room it has. Items drawn on it stay on top."""

    def __init__(self, parent: tk.Misc, width: int = 320, height: int = 240) -> None:
        super().__init__(parent, width=px(parent, width), height=px(parent, height), highlightthickness=0)
        self._photo = Photo(self)
        self._item = self.create_image(0, 0)
        self._shown: tuple[NDArray[Any] | Image.Image | None, bool] = (None, False)
        self.area = (0, 0, 0, 0)
        """Left, top, width and height of the picture on the canvas, for drawing over it."""
        self.bind("<Configure>", lambda _: self.show(*self._shown))
        self.bind("<<ThemeChanged>>", lambda _: self.configure(background=palette(self).background))

    def show(self, picture: NDArray[Any] | Image.Image | None, mirror: bool = False) -> None:
        """Takes a BGR or grey array, a Pillow image, or None for nothing. Only arrays are mirrored."""
        from PIL import Image, ImageOps

        self._shown = (picture, mirror)
        self.itemconfigure(self._item, state="hidden" if picture is None else "normal")
        if picture is None:
            return
        room = (self.winfo_width(), self.winfo_height())
        if min(room) <= 1:  # not laid out yet
            room = (self.winfo_reqwidth(), self.winfo_reqheight())
        is_image = isinstance(picture, Image.Image)
        fitted = ImageOps.contain(picture, room) if is_image else fit_frame(picture, room, mirror)  # type: ignore[arg-type]
        if self._photo.paint(fitted):
            self.itemconfigure(self._item, image=self._photo.image, anchor="nw")
        self.area = ((room[0] - fitted.width) // 2, (room[1] - fitted.height) // 2, *fitted.size)
        self.coords(self._item, *self.area[:2])


class Scrolled(ttk.Frame):
    """Put widgets in `.body`. It scrolls when they do not fit, by wheel, bar or Tab."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        self._canvas = tk.Canvas(self, highlightthickness=0, width=1, height=1, yscrollincrement=px(self, 20))
        self._bar = ttk.Scrollbar(self, command=self._canvas.yview, takefocus=False)
        self.body = ttk.Frame(self._canvas)
        self._window = self._canvas.create_window(0, 0, window=self.body, anchor="nw")
        self._canvas.configure(yscrollcommand=self._bar.set)
        self._canvas.grid(sticky="nsew")
        self._bar.grid(row=0, column=1, sticky="ns")
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        self.columnconfigure(1, minsize=self._bar.winfo_reqwidth())  # or the bar would rewrap the text that needs it
        for part in (self._canvas, self.body):  # later, since hiding the bar now would abort the layout under way
            part.bind("<Configure>", lambda _: self.after_idle(self._measure))
        self._canvas.bind("<<ThemeChanged>>", lambda _: self._canvas.configure(background=palette(self).background))
        if not self.bind_all("<MouseWheel>"):
            for sequence in ("<MouseWheel>", "<Button-4>", "<Button-5>"):
                self.bind_all(sequence, _roll, add=True)
            self.bind_all("<<TraverseIn>>", _reveal, add=True)
            for kind in ("TCombobox", "TSpinbox"):  # scrolling past a setting must not change it
                for sequence in ("<MouseWheel>", "<Button-4>", "<Button-5>"):
                    self.unbind_class(kind, sequence)

    def _measure(self) -> None:
        width, room, needed = self._canvas.winfo_width(), self._canvas.winfo_height(), self.body.winfo_reqheight()
        self._canvas.itemconfigure(self._window, width=width)
        self._canvas.configure(scrollregion=(0, 0, width, max(room, needed)))
        if needed > room:
            self._bar.grid()
        else:
            self._bar.grid_remove()

    def roll(self, steps: int) -> None:
        self._canvas.yview_scroll(steps, "units")

    def reveal(self, widget: tk.Misc) -> None:
        """Scroll just far enough that `widget` and a little around it can be seen."""
        step = px(self, 20)
        top = widget.winfo_rooty() - self._canvas.winfo_rooty()
        below = top + widget.winfo_height() - self._canvas.winfo_height()
        if top < 0:
            self.roll(top // step - 1)
        elif below > 0:
            self.roll(below // step + 3)


def _scrolled_around(widget: object) -> Scrolled | None:
    while isinstance(widget, tk.Misc) and not isinstance(widget, Scrolled):
        widget = widget.master
    return widget if isinstance(widget, Scrolled) else None


def _roll(event: tk.Event[tk.Misc]) -> None:
    scrolls_itself = isinstance(event.widget, tk.Text | tk.Listbox | ttk.Treeview)
    if not scrolls_itself and (area := _scrolled_around(event.widget)):
        area.roll(-3 if event.num == 4 or event.delta > 0 else 3)


def _reveal(event: tk.Event[tk.Misc]) -> None:
    if area := _scrolled_around(event.widget):
        area.reveal(event.widget)


def _focus(widget: tk.Misc, _event: object) -> str:
    widget.focus_set()
    return "break"


class Question(ttk.Frame):
    """A question laid over `parent`, in place of a dialog. Escape cancels it.

    `agreed` gets the typed text ("" without `text`). If it raises InputError the question stays and shows why.
    """

    def __init__(
        self,
        parent: tk.Misc,
        question: str,
        verb: str,
        agreed: Callable[[str], object],
        text: str | None = None,
        danger: bool = False,
    ) -> None:
        super().__init__(parent)
        self._agreed, self._asked_from = agreed, parent.focus_lastfor()
        self.box = ttk.Frame(self)
        self.box.place(relx=0.5, rely=0.42, anchor="center", width=px(self, 520))
        Paragraph(self.box, question, "Heading.TLabel").pack(fill="x", pady=(0, 10))
        self.entry = ttk.Entry(self.box)
        self.status = StatusLine(self.box)
        row = ttk.Frame(self.box)
        cancel = button(row, "Cancel", self.destroy)
        agree = button(row, verb, self.agree, kind="Danger" if danger else "Accent")
        if text is not None:
            self.entry.insert(0, text)
            self.entry.selection_range(0, "end")
            self.entry.pack(fill="x")
            self.entry.bind("<Return>", lambda _: self.agree())
        self.status.pack(fill="x", pady=6)
        row.pack(anchor="e")
        cancel.pack(side="left", padx=8)
        agree.pack(side="left")
        for part in (self.entry, cancel, agree):
            part.bind("<Escape>", self._cancel)
        first = cancel if text is None else self.entry  # Tab must not wander into the page beneath
        agree.bind("<<NextWindow>>", partial(_focus, first))
        first.bind("<<PrevWindow>>", partial(_focus, agree))
        self.place(x=0, y=0, relwidth=1, relheight=1, bordermode="outside")
        first.focus_set()

    def agree(self) -> None:
        try:
            self._agreed(self.entry.get().strip())
        except (InputError, OSError) as error:
            self.status.error(explain(error))
        else:
            if self.winfo_exists():
                self.destroy()

    def destroy(self) -> None:
        """Hand the focus back, or a keyboard user would have to start again from the top."""
        if self._asked_from and self._asked_from.winfo_exists() and str(self.focus_lastfor()).startswith(str(self)):
            self._asked_from.focus_set()
        super().destroy()

    def _cancel(self, _event: object) -> str:
        self.destroy()
        return "break"
