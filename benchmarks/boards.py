"""Importing boards and showing them, on made-up sets of three sizes.

The peer is the same job done in the plain way with the standard library: unzip the file and load each board's JSON.
The web apps that read Open Board Format cannot be run beside this one.
"""

import io
import json
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.report import Figure, show
from communicator.boards import pictures, symbols
from communicator.boards.model import BoardSet
from communicator.boards.starters import starter_boards
from communicator.engine import Engine
from communicator.profile.store import open_profile
from communicator.settings import Settings
from communicator.signals import Abilities

ROWS, COLUMNS, PICTURE_SIZE = 4, 6, 128
#: Boards, different pictures, and the import's target in seconds.
SETS = ((100, 240, 3), (1000, 240, 30), (200, 4800, None))
PLAIN = """
import json, pathlib, sys, zipfile
zipfile.ZipFile(sys.argv[1]).extractall(sys.argv[2])
boards = [json.loads(file.read_bytes()) for file in pathlib.Path(sys.argv[2]).rglob("*.obf")]
"""


def make_pictures(count: int) -> Iterator[tuple[str, bytes]]:
    """One in five is a real SVG symbol; the rest are PNGs of 300 pixels and about 27 kB, as symbol libraries have."""
    random, drawings = np.random.default_rng(0), symbols.search("", count // 5)
    for number in range(count):
        if number % 5 == 0:
            yield f"images/{number}.svg", symbols.content(None, drawings[number // 5][0]) or b""
        else:
            file, blocks = io.BytesIO(), random.integers(0, 256, (75, 75, 3), np.uint8)
            Image.fromarray(blocks).resize((300, 300), Image.Resampling.NEAREST).save(file, "PNG", compress_level=1)
            yield f"images/{number}.png", file.getvalue()


def make_board(number: int, boards: int, paths: list[str]) -> dict[str, object]:
    """Its first row opens other boards, so that the set is a tree."""
    buttons, images = [], []
    for cell in range(ROWS * COLUMNS):
        picture, child = (number * ROWS * COLUMNS + cell) % len(paths), number * COLUMNS + cell + 1
        link = {"load_board": {"path": f"boards/{child}.obf"}} if cell < COLUMNS and child < boards else {}
        colours = {"background_color": f"rgb(255, {10 * cell}, 170)", "border_color": "#444"}
        buttons.append({"id": cell, "label": f"word {number} {cell}", "image_id": picture, **colours, **link})
        images.append({"id": picture, "path": paths[picture], "license": {"type": "CC BY-SA"}})
    grid = {"rows": ROWS, "columns": COLUMNS, "order": np.arange(len(buttons)).reshape(ROWS, COLUMNS).tolist()}
    return {"id": number, "name": f"Board {number}", "buttons": buttons, "images": images, "grid": grid}


def make_set(path: Path, boards: int, picture_count: int) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in make_pictures(picture_count):
            archive.writestr(name, data)
        paths = archive.namelist()
        for number in range(boards):
            archive.writestr(f"boards/{number}.obf", json.dumps(make_board(number, boards, paths)))
        archive.writestr("manifest.json", json.dumps({"format": "open-board-0.1", "root": "boards/0.obf"}))


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def python(*words: object) -> None:
    subprocess.run([sys.executable, *map(str, words)], check=True, stdout=subprocess.DEVNULL)


def showing(name: str, boards: BoardSet) -> Iterator[Figure]:
    """From a choice to the next board's view, and then its pictures, none of which has been drawn before."""
    views, drawings = [], []
    links = [(y, x, b.link) for y, row in enumerate(boards.boards[boards.root].rows) for x, b in enumerate(row) if b]
    for y, x, link in links:
        if link:
            engine = Engine(Settings(), Abilities(), boards)
            views.append(seconds(engine.touch, f"{y},{x}") + seconds(engine.view))
            refs = [button.picture for button in boards.boards[link].visible]
            pictures.forget()
            drawings.append(sum(seconds(pictures.render, boards, ref, PICTURE_SIZE) for ref in refs))
    view = 1000 * max(views)
    yield Figure(f"{name}: choice to next board's view, worst", f"{view:.1f} ms", "", "50 ms", view < 50)
    yield Figure(f"{name}: one board's pictures, uncached, median", f"{1000 * statistics.median(drawings):.0f} ms")


def measure() -> Iterator[Figure]:
    yield from showing("Adult starter", starter_boards("adult"))
    for count, picture_count, target in SETS:
        with tempfile.TemporaryDirectory() as scratch:
            file, profile = Path(scratch, "set.obz"), Path(scratch, "profile")
            make_set(file, count, picture_count)
            name = f"{count:,} boards, {picture_count:,} pictures, {file.stat().st_size / 1e6:.0f} MB"
            ours = seconds(python, "-m", "communicator", "boards", "import", file, "--profile", profile)
            plain = f"{seconds(python, '-c', PLAIN, file, Path(scratch, 'plain')):.2f} s to unzip and parse, unchecked"
            goal, met = (f"{target} s", ours < target) if target else ("", None)
            yield Figure(f"{name}: `boards import`", f"{ours:.2f} s", plain, goal, met)
            out = seconds(python, "-m", "communicator", "boards", "export", file, "--profile", profile)
            yield Figure(f"{name}: `boards export`", f"{out:.2f} s")
            yield Figure(f"{name}: opening at start-up", f"{seconds(open_profile(profile).boards):.2f} s")
            yield from showing(name, open_profile(profile).boards())


if __name__ == "__main__":
    show(measure())
