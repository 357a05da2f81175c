"""N-gram predictions read straight from a body of text, with no tables to build or keep up to date."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int32]
Shares = NDArray[np.float32]
EDGE = 0  # the id that stands before and after every sentence


class Trust(NamedTuple):
    """How far counts at one length of context are believed (Pitman-Yor smoothing).

    Raising `discount` (0 to 1) distrusts what was seen only once; raising `strength` distrusts rare contexts.
    """

    discount: float
    strength: float


class Corpus:
    """Sentences of ids, joined by EDGE. `weights` says how many times each id was seen in its place."""

    def __init__(self, ids: Ids, weights: Shares | None = None) -> None:
        self.ids = ids
        self._weights = weights

    def places(self, context: Sequence[int]) -> list[NDArray[np.intp]]:
        """The places that follow the last id of `context`, then its last two, and so on while there are any."""
        found: list[NDArray[np.intp]] = []
        for back, wanted in enumerate(reversed(context), 1):
            places = found[-1][self.ids[found[-1] - back] == wanted] if found else self._after(wanted)
            if not len(places):
                break
            found.append(places)
        return found

    def sharpen(self, shares: Shares, context: Sequence[int], trust: Sequence[Trust]) -> Shares:
        """`shares`, moved towards what followed `context` here. `trust` has one entry for each length of context."""
        kept, additions = 1.0, []
        levels = list(zip(self.places(context[-len(trust) :]), trust, strict=False))
        for places, (discount, strength) in reversed(levels):
            ids, counts = self._count(places)
            total = float(counts.sum()) + strength
            additions.append((ids, (counts - discount) * (kept / total)))
            kept *= (strength + discount * len(ids)) / total
        shares = shares * np.float32(kept)
        for ids, addition in additions:
            shares[ids] += addition
        return shares

    def _after(self, wanted: int) -> NDArray[np.intp]:
        return np.flatnonzero(self.ids[:-1] == wanted) + 1

    def _count(self, places: NDArray[np.intp]) -> tuple[Ids, NDArray[np.float64]]:
        if self._weights is None:
            ids, counts = np.unique(self.ids[places], return_counts=True)
            return ids, counts.astype(np.float64)
        ids, which = np.unique(self.ids[places], return_inverse=True)
        return ids, np.bincount(which, self._weights[places]).astype(np.float64)
