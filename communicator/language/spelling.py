"""How a word that no list holds is likely to be spelled, so that any word can be written."""

from functools import lru_cache

import numpy as np

from communicator.language.corpus import EDGE, Corpus, Shares, Trust
from communicator.language.text import DIGITS, END

FOREIGN_LETTERS = "abcdefghijklmnopqrstuvwxyzàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßœ"  # for names and borrowed words
FOREIGN_SHARE = 1e-4
DIGIT_SHARE = 0.05  # of unknown words that begin with one
TRUST = (Trust(0.5, 20), Trust(0.7, 20), Trust(0.8, 20))


class Spelling:
    """A model of characters, over the spellings of known words."""

    def __init__(self, alphabet: str, words: list[str]) -> None:
        self.characters = [END, *dict.fromkeys(alphabet + "'" + DIGITS + FOREIGN_LETTERS)]
        self._ids = {character: number for number, character in enumerate(self.characters)}
        text = "\0".join(["", *words, ""]).translate({ord(letter): self._ids[letter] for letter in self.characters[1:]})
        ids = np.frombuffer(text.encode("utf-32-le"), np.int32)
        self._corpus = Corpus(ids, np.ones(len(ids), np.float32))
        counts = np.bincount(ids, minlength=len(self.characters))
        self._single = (counts / len(ids) + FOREIGN_SHARE).astype(np.float32)
        self._digits = np.array([character.isdigit() for character in self.characters], np.float32) / len(DIGITS)
        self._after = lru_cache(maxsize=4096)(self._predict)

    def next(self, prefix: str) -> dict[str, float]:
        """What follows `prefix`, with END for the end of the word."""
        return dict(zip(self.characters, self._after(prefix[-len(TRUST) :]).tolist(), strict=True))

    def share(self, prefix: str) -> float:
        """The share of unknown words that begin with `prefix`."""
        share = 1.0
        for at, character in enumerate(prefix):
            number = self._ids.get(character)
            share *= FOREIGN_SHARE if number is None else float(self._after(prefix[:at][-len(TRUST) :])[number])
        return share

    def _predict(self, tail: str) -> Shares:
        shares = self._corpus.sharpen(self._single, [EDGE, *(self._ids.get(letter, -1) for letter in tail)], TRUST)
        if not tail:
            shares[EDGE] = 0
            shares += DIGIT_SHARE * self._digits
        elif tail[-1].isdigit():
            shares *= 0.05
            shares += 0.5 * self._digits
            shares[EDGE] += 0.45
        else:
            shares += 0.002 * self._digits + 0.01 * self._single
        shares /= shares.sum()
        return shares
