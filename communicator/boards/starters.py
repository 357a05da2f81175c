"""The boards and settings that a new profile begins with."""

from importlib.resources import files
from importlib.resources.abc import Traversable

from communicator.boards.model import BoardSet
from communicator.boards.obf.archive import LoosePack
from communicator.boards.obf.read import read_pack
from recognition.errors import InputError

#: Each starter's name, and what a caregiver is told about it. The first is the default.
STARTERS = {
    "adult": "Adult: care needs, pain, comfort, feelings, people, questions and chat",
    "child": "Child: core words to put together, with play, food, people and feelings",
    "first": "First choices: two large pictures at a time, for learning to choose",
}


def _folder(name: str) -> Traversable:
    if name not in STARTERS:
        raise InputError(f"There is no starter called {name!r}, so choose one of {', '.join(STARTERS)}.")
    return files("communicator.starters") / name


def starter_boards(name: str) -> BoardSet:
    found = sorted(_folder(name).iterdir(), key=lambda file: file.name)
    return read_pack(LoosePack({file.name: file.read_bytes() for file in found if file.is_file()}), name)[0]


def starter_settings(name: str) -> str:
    """The starter's settings, as TOML."""
    return (_folder(name) / "settings.toml").read_text("utf-8")
