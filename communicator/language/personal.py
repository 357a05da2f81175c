"""What the model knows of one speaker: their own messages, their boards, and the caregiver's list."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from communicator.language.corpus import EDGE, Corpus, Ids, Shares, Trust
from communicator.language.lexicon import UNKNOWN, Lexicon
from communicator.language.text import WORD, fold, sentences

MOST_MESSAGES = 3000  # different ones, the newest; of older messages only the new words are kept
MOST_OLD_MESSAGES, MOST_OLD_WORDS = 30_000, 5000
MOST_LISTED = 30_000
LONGEST = 300  # characters of a message that are learned
RECENT_WORDS = 300

LISTED_TRUST = (Trust(0.9, 600), Trust(0.9, 15), Trust(0.8, 4))
OWN_TRUST = (Trust(0.7, 50), Trust(0.7, 5), Trust(0.5, 1.5), Trust(0.3, 1))
UNUSUAL_SHARE = 1e-6
UNUSUAL_WEIGHT = 3  # of a sentence with a name or an unusual word: only the speaker can teach these, at great cost
LISTED_WORD = 5e-4  # the share that each rare listed word gains
OWN_WORD = 2e-3  # and each of the last words said
MOST_GAINED = 0.02  # by all the words of either kind


class Habits:
    """The speaker's own messages. Bounded, so that years of use cost no more time than the first months."""

    def __init__(self, lexicon: Lexicon, general: Shares, history: Sequence[str]) -> None:
        self._lexicon, self._general = lexicon, general
        self.messages: dict[str, int] = {}  # with how often each was said, the newest last
        times = Counter(reversed(history))
        for message in reversed(list(islice(times, MOST_MESSAGES))):
            self._count(message, times.pop(message))
        older = WORD.findall(fold(" ".join(dict.fromkeys(" ".join(islice(times, MOST_OLD_MESSAGES)).split()))))
        names = dict.fromkeys(word for word in older if lexicon.id(word) == UNKNOWN and len(word) <= LONGEST)
        self._vocabulary = _distinct(lexicon.encode([list(islice(names, MOST_OLD_WORDS))]))
        self._ids = np.array([EDGE], np.int32)
        self._weights = np.ones(1, np.float32)
        self._append(self.messages)

    def add(self, message: str) -> None:
        """The bound is applied at the next load, so that this never holds up the window."""
        if message := self._count(message, 1):
            self._append({message: 1})

    def sharpen(self, shares: Shares, context: tuple[int, ...]) -> Shares:
        if not self.messages:
            return shares
        _gain(shares, self._vocabulary, LISTED_WORD)
        _gain(shares, self._recent_words, OWN_WORD)
        return self._corpus.sharpen(shares, context, OWN_TRUST)

    def _count(self, message: str, times: int) -> str:
        """The message as it is counted: "" if it has no words."""
        message = fold(message[:LONGEST]).strip()
        if not WORD.search(message):
            return ""
        self.messages[message] = self.messages.pop(message, 0) + times
        return message

    def _append(self, messages: dict[str, int]) -> None:
        parts = [(words, times) for message, times in messages.items() for words in sentences(message)]
        ids = self._lexicon.encode([words for words, _ in parts])[1:]
        lengths = np.array([len(words) + 1 for words, _ in parts], np.intp)
        unusual = np.logical_or.reduceat(rare(ids, self._general, UNUSUAL_SHARE), lengths.cumsum() - lengths)
        weights = np.repeat(np.where(unusual, UNUSUAL_WEIGHT, 1) * [times for _, times in parts], lengths)
        self._ids = np.append(self._ids, ids)
        self._weights = np.append(self._weights, weights.astype(np.float32))
        self._corpus = Corpus(self._ids, self._weights)
        self._recent_words = _distinct(self._ids[-RECENT_WORDS:])
        self._vocabulary = _distinct(np.append(self._vocabulary, ids))


class Listed:
    """Words and phrases from boards and the caregiver's list: likelier than others, though never yet said."""

    def __init__(self, lexicon: Lexicon, entries: Iterable[str]) -> None:
        entries = list(islice(dict.fromkeys(entry[:LONGEST] for entry in entries), MOST_LISTED))
        folded = list(dict.fromkeys(fold(entry).strip() for entry in entries))
        parts = [words for entry in folded for words in sentences(entry)]
        self.entries = entries
        self.phrases = [entry for entry in folded if " " in entry]
        self._words = _distinct(lexicon.encode(parts))
        self._corpus = Corpus(lexicon.encode([words for words in parts if len(words) > 1]))

    def sharpen(self, shares: Shares, context: tuple[int, ...], general: Shares) -> Shares:
        if not len(self._words):
            return shares
        _gain(shares, self._words[rare(self._words, general, LISTED_WORD / 10)], LISTED_WORD)
        return self._corpus.sharpen(shares, context, LISTED_TRUST)


def rare(ids: Ids, general: Shares, limit: float) -> NDArray[np.bool_]:
    """Which of these words have a share under `limit` in the language at large, or are not in it."""
    return (ids >= len(general)) | (general.take(ids, mode="clip") < limit)


def _distinct(ids: Ids) -> Ids:
    return np.unique(ids[ids != EDGE])


def _gain(shares: Shares, ids: Ids, each: float) -> None:
    """Moves a little of `shares` to each of these words."""
    if len(ids):
        gained = min(MOST_GAINED, each * len(ids))
        shares *= np.float32(1 - gained)
        shares[ids] += gained / len(ids)
