"""The next word in everyday talk: the general n-grams, corrected by the model-written messages."""

import numpy as np

from communicator.language.corpus import EDGE, Corpus, Shares, Trust, blend
from communicator.language.tables import Tables

PAIR_TRUST = Trust(0.7, 5)
PAIR_POWER = 0.5
LONGER_TRUST = (Trust(0.9, 10), Trust(0.7, 2), Trust(0.8, 3))  # contexts of two, three and four words
USUAL_LENGTH = 2.6  # words and the opening edge, at which the general model's chance of an end is right
LENGTH_POWER = 0.9


class Everyday:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._corpus = Corpus(tables.message_ids)
        self._has_trigram = len(tables.triple_words) > 0

    def next_word(self, context: tuple[int, ...]) -> Shares:
        """`context` is the sentence so far, from its opening edge if it is short."""
        levels = self._corpus.followers(context[-1 - len(LONGER_TRUST) :])
        shares = self._tables.after_one(context[-1])
        if levels:
            # The messages know one word of context and the trigram two, so they scale it and do not replace it.
            (ids, counts), (discount, strength) = levels[0], PAIR_TRUST
            expected = shares[ids] / shares.sum() * (strength + discount * len(ids))
            lift = (1 + (counts - discount) / expected) ** (PAIR_POWER if self._has_trigram else 1)
        if len(context) > 1:
            self._tables.refine(shares, context[-2], context[-1])
        if levels:
            shares[ids] *= lift
        shares[EDGE] *= (len(context) / USUAL_LENGTH) ** LENGTH_POWER if len(context) > 1 else 0
        shares *= np.float32(1 / shares.sum())
        return blend(shares, levels[1:], LONGER_TRUST)
