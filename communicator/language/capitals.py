"""Adds the capitals, so that the speaker never spends a gesture on one."""

import re
from collections.abc import Callable, Iterable

from communicator.language.text import SENTENCE_BREAK, WORD, sentences

GERMAN_NOUN = re.compile(r".{3,}(ung|heit|keit|schaft|tion|tät|ling)(en)?|.{3,}(nis|nisse|ismus)")


class Capitals:
    """`usual` holds the words that the language always writes with capitals, as it writes them."""

    def __init__(self, code: str, usual: Iterable[str]) -> None:
        self._code = code
        self._usual = {form.lower(): form for form in usual}
        self._listed: dict[str, str] = {}

    def know(self, entries: Iterable[str], is_ordinary: Callable[[str], bool]) -> None:
        """Takes names from boards and lists. An ordinary word is no name just because its button says "Water"."""
        forms = {
            word.lower(): word
            for entry in entries
            for words in sentences(entry)
            for word in (words if len(words) <= 3 else words[1:])
            if word != word.lower() and not is_ordinary(word.lower())
        }
        self._listed = forms

    def add(self, text: str) -> str:
        """Only adds: capitals that are there stay, and so does the length of the text."""
        starts = {
            word.start()
            for at in (0, *(stop.end() for stop in SENTENCE_BREAK.finditer(text)))
            if (word := WORD.search(text, at))
        }
        return WORD.sub(lambda word: self._written(word[0], word.start() in starts), text)

    def _written(self, word: str, first: bool) -> str:
        if word != word.lower():
            return word
        name, mark, rest = word.partition("'")
        form = self._listed.get(word) or self._usual.get(word)
        if not form and rest == "s" and (owner := self._listed.get(name) or self._usual.get(name)):
            form = owner + mark + rest
        if not form and (first or (self._code == "de" and GERMAN_NOUN.fullmatch(word))):
            form = ("İ" if self._code == "tr" and word[0] == "i" else word[0].upper()) + word[1:]
        return form if form and len(form) == len(word) else word
