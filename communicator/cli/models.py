"""`communicator models install`."""

import argparse

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress

from communicator.devices import networks


def run(args: argparse.Namespace) -> None:
    console = Console(stderr=True)
    with Progress(
        "{task.description}",
        BarColumn(),
        DownloadColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("Copying" if args.folder else "Downloading from Google's storage", total=None)
        folder = networks.install(args.folder, lambda done, total: bar.update(task, completed=done, total=total))
    print(f"The face networks are in {folder}, and their checksums are right.")
