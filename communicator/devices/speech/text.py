"""From the speaker's text to what a speech engine is given."""

import re
import unicodedata
from collections.abc import Mapping

LONGEST_PART = 200
_BREAKS = (r"[.!?\u2026]\s|[\u3002\uff01\uff1f]", r"[,;:]\s|[\u3001\uff0c]", r"\s")


def plain(text: str) -> str:
    """One line without control characters. eSpeak takes some as commands, and another program would take Enter."""
    text = "".join(" " if unicodedata.category(character) in ("Cc", "Cs") else character for character in text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


class Pronouncer:
    """Respells whole words and phrases in any letter case, the longest first. A respelling is never respelled."""

    def __init__(self, pronunciations: Mapping[str, str]) -> None:
        self._spellings = {_fold(word): plain(sound) for word, sound in pronunciations.items() if plain(word)}
        words = sorted({plain(word) for word in pronunciations} - {""}, key=len, reverse=True)
        either = "|".join(re.sub("['\u2019]", "['\u2019]", re.escape(word)) for word in words)
        self._words = re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE) if words else None

    def parts(self, text: str) -> list[str]:
        """The text as it should sound, in parts short enough that a long message starts at once."""
        text = plain(text)
        if self._words:
            text = self._words.sub(lambda match: self._spellings.get(_fold(match[0]), match[0]), text)
        # Between [[ and ]], eSpeak and Piper read phonemes and macOS reads commands.
        return _split(re.sub(r"\[(?=\[)", "[ ", text))


def _fold(word: str) -> str:
    return plain(word).replace("\u2019", "'").casefold()


def _split(text: str) -> list[str]:
    parts, start = [], 0
    while len(text) - start > LONGEST_PART:
        head = text[start : start + LONGEST_PART]
        ends = next(filter(None, ([match.end() for match in re.finditer(each, head)] for each in _BREAKS)), [len(head)])
        parts.append(head[: ends[-1]])
        start += ends[-1]
    return [part.strip() for part in [*parts, text[start:]] if part.strip()]
