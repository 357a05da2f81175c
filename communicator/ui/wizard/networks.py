"""The button that installs the face networks."""

import tkinter as tk
from collections.abc import Callable
from pathlib import Path
from tkinter import ttk

from communicator.devices import networks
from communicator.session.session import Session
from communicator.ui.theme import px
from communicator.ui.widgets import StatusLine, button, choose_file, every, in_background


class NetworksPanel(ttk.Frame):
    """Says whether the networks are there, and installs them. `then` is called once they are."""

    def __init__(self, parent: tk.Misc, session: Session, then: Callable[[], object] = lambda: None) -> None:
        super().__init__(parent)
        self._session, self._then = session, then
        self._share = 0.0
        self.status = StatusLine(self)
        self._buttons = ttk.Frame(self)
        self._bar = ttk.Progressbar(self, maximum=1.0)
        megabytes = sum(network.size for network in networks.NETWORKS) / 1e6
        tip = f"Downloads two files ({megabytes:.1f} MB) from Google. No picture ever leaves this computer."
        button(self._buttons, "Install the face networks", lambda: self.install(None), tip).pack(side="left")
        tip = "With no internet: choose a folder or memory stick that holds the two .tflite files."
        button(self._buttons, "From a folder…", self._choose_folder, tip).pack(side="left", padx=px(self, 8))
        ttk.Label(self, text="Face networks", style="Heading.TLabel").pack(anchor="w")
        self.status.pack(fill="x")
        if networks.installed():
            self.status.good("The face networks are installed.")
        else:
            self.status.say("Optional. They help to follow a head that turns or tilts far.")
            self._buttons.pack(anchor="w", pady=(px(self, 6), 0))

    def install(self, folder: Path | None) -> None:
        def progress(done: int, total: int) -> None:
            self._share = done / total

        def failed(sentence: str) -> None:
            end()
            self.status.error(f"{sentence} It still works without them.")
            self._buttons.pack(anchor="w", pady=(px(self, 6), 0))

        def done(_: Path) -> None:
            end()
            self.status.good("The face networks are installed.")
            self._session.reload_calibration()
            self._then()

        def end() -> None:
            stop()
            self._bar.pack_forget()

        self._share = 0.0
        self.status.say("Installing the face networks…")
        self._buttons.pack_forget()
        self._bar.pack(fill="x", pady=(px(self, 6), 0))
        stop = every(self, 50, lambda: self._bar.configure(value=self._share))
        in_background(self, lambda: networks.install(folder, progress), done, failed)

    def _choose_folder(self) -> None:
        if folder := choose_file(self, folder=True, mustexist=True, title="The folder with the face networks"):
            self.install(folder)
