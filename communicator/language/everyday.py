"""The next word in everyday talk: the general model, adapted by the model-written messages."""

import numpy as np

from communicator.language.corpus import Corpus, Shares, Trust
from communicator.language.tables import Tables

TRUST = (Trust(0.9, 10), Trust(0.9, 3), Trust(0.9, 3))


class Everyday:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._corpus = Corpus(tables.message_ids)
        counts = np.bincount(tables.message_ids, minlength=len(tables.words))
        single = (counts + 20_000 * tables.single) / (counts.sum() + 20_000)
        self._lift = np.sqrt(single / tables.single).astype(np.float32)

    def next_word(self, context: tuple[int, ...]) -> Shares:
        shares = self._tables.general(context) * self._lift
        return self._corpus.sharpen(shares / shares.sum(), context, TRUST)
