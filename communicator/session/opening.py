"""An engine and a language model, as a profile describes them."""

from typing import TYPE_CHECKING

from communicator.boards.model import BoardSet
from communicator.engine import Engine
from communicator.files import cache_home
from communicator.profile.profile import Profile
from communicator.screens.base import RECENT_MESSAGES
from communicator.signals import Abilities

if TYPE_CHECKING:
    from communicator.language.model import Language


def calibrated_abilities(profile: Profile) -> Abilities | None:
    calibration = profile.calibration()
    return calibration.abilities if calibration else None


def recent_messages(profile: Profile) -> tuple[str, ...]:
    return tuple(profile.recent(RECENT_MESSAGES))


def open_engine(profile: Profile, t: float = 0.0) -> Engine:
    engine = Engine(profile.settings, calibrated_abilities(profile) or Abilities(), profile.boards(), t)
    engine.desk.recent = recent_messages(profile)
    return engine


def open_language(profile: Profile, boards: BoardSet) -> "Language":
    """This blocks, for a few seconds if the model has never been built."""
    from communicator.language.model import load_language

    writing = profile.settings.writing
    history = profile.messages() if writing.learn else ()
    return load_language(
        writing.language, cache_home() / "language", history, known=boards.texts(), names=profile.words()
    )
