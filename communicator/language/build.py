"""Builds a language's tables and writes them to standard output. `tables.load_tables` runs it as a child process."""

import sys
from itertools import islice
from typing import Any

import numpy as np

from communicator.language import sources, sphinx
from communicator.language.adaptation import adapt
from communicator.language.corpus import EDGE, Ids, Shares
from communicator.language.lexicon import Lexicon
from communicator.language.tables import Tables
from communicator.language.text import END, WORD, fold, sentences

TRIGRAM_WORDS = 45_000  # the rest of its vocabulary is surnames from the news
SPELLING_WORDS = 20_000
NUMBERS = {str(number): 4e-4 / (number + 3) for number in (*range(101), *range(1920, 2051))}
LISTED_SHARE = 0.2  # of wordfreq in the English single-word shares: it knows newer words than the trigram
SENTENCE_END = 0.15


def build(code: str) -> Tables:
    listed = sources.frequencies(code)
    alphabet = sources.alphabet(code, listed)
    listed = {word: share for word, share in listed.items() if not word.strip(alphabet + "'")}
    written = sources.messages(code)
    phrases = sorted({fold(message) for message in written})
    parts = [words for message in written for words in sentences(fold(message))]
    vocabulary = {END, *listed, *NUMBERS, *(word for words in parts for word in words)}

    trigram = sphinx.read_trigram(sphinx.trigram_path()) if code == "en" else None
    if trigram:
        commonest = np.argsort(-trigram[1].probability)[:TRIGRAM_WORDS]
        vocabulary.update(word for number in commonest if WORD.fullmatch(word := trigram[0][number]))
    lexicon = Lexicon(sorted(vocabulary))
    assert len(lexicon) <= 1 << 16, "word ids are stored in 16 bits"
    shares = listed | NUMBERS | {END: SENTENCE_END}
    single = np.array([shares.get(word, 1e-8) for word in lexicon.words], np.float32)
    single /= single.sum()
    message_ids = lexicon.encode(parts)
    tables = Tables(
        words=lexicon.words,
        alphabet=list(alphabet),
        capitals=sources.capitals(written),
        phrases=phrases,
        phrase_ranks=_ranks(phrases, lexicon, message_ids),
        message_ids=message_ids,
        spellings=list(islice(listed, SPELLING_WORDS)),
        **(_forward_rows(lexicon, single, *trigram) if trigram else _no_rows(single)),
    )
    del trigram
    return adapt(tables)


def _ranks(phrases: list[str], lexicon: Lexicon, message_ids: Ids) -> Ids:
    """Each phrase's place when those most like the other messages come first."""
    size = len(lexicon)
    singles = np.bincount(message_ids, minlength=size)
    pairs, counts = np.unique(message_ids[:-1].astype(np.int64) * size + message_ids[1:], return_counts=True)
    ids = lexicon.encode([WORD.findall(phrase) for phrase in phrases]).astype(np.int64)
    if len(ids) == 1:
        return np.empty(0, np.int32)
    seen = counts[np.minimum(pairs.searchsorted(ids[:-1] * size + ids[1:]), len(pairs) - 1)]
    likelihood = (seen - 1 + 20 * singles[ids[1:]] / len(message_ids)) / (singles[ids[:-1]] + 20)
    surprise = np.add.reduceat(-np.log(likelihood), np.flatnonzero(ids[:-1] == EDGE))
    return np.argsort(np.argsort(surprise, kind="stable")).astype(np.int32)


def _forward_rows(
    lexicon: Lexicon,
    listed: Shares,
    words: list[str],
    singles: sphinx.Order,
    pairs: sphinx.Order,
    triples: sphinx.Order,
) -> dict[str, Any]:
    """The trigram over our own ids, in rows by context."""
    size = len(lexicon)
    as_context = np.array([EDGE if word == "<s>" else lexicon.id(word) for word in words], np.int32)
    as_next = np.array([EDGE if word == "</s>" else lexicon.id(word) for word in words], np.int32)
    single, backoff = np.zeros(size, np.float32), np.ones(size, np.float32)
    single[as_next[as_next >= 0]] = singles.probability[as_next >= 0]
    backoff[as_context[as_context >= 0]] = singles.backoff[as_context >= 0]

    def keys(ids: Ids) -> Any:
        """Contexts as numbers; negative for one with a word that was left out."""
        earlier = as_context[ids[0]].astype(np.int64)
        return earlier if len(ids) == 1 else earlier << 16 | as_context[ids[1]]

    def rows(order: sphinx.Order) -> tuple[Any, Any, Any]:
        contexts, following = keys(order.ids[:-1]), as_next[order.ids[-1]]
        kept = np.flatnonzero((contexts >= 0) & (following >= 0))
        kept = kept[np.argsort(contexts[kept], kind="stable")]
        return contexts[kept].astype(np.uint32), following[kept].astype(np.uint16), order.probability[kept]

    pair_keys, pair_words, pair_shares = rows(pairs)
    triple_keys, triple_words, triple_shares = rows(triples)
    contexts, starts = np.unique(triple_keys, return_index=True)
    weighted = np.flatnonzero(pairs.backoff != 1)
    weighted_keys = keys(pairs.ids[:, weighted])
    at = np.minimum(contexts.searchsorted(weighted_keys), len(contexts) - 1)
    found = contexts[at] == weighted_keys
    triple_backoff = np.ones(len(contexts), np.float32)
    triple_backoff[at[found]] = pairs.backoff[weighted[found]]
    return {
        "single": (1 - LISTED_SHARE) * single + LISTED_SHARE * listed,
        "pair_rows": pair_keys.searchsorted(np.arange(size + 1, dtype=np.uint32)).astype(np.int32),
        "pair_words": pair_words,
        "pair_shares": pair_shares,
        "pair_backoff": backoff,
        "triple_contexts": contexts,
        "triple_rows": np.append(starts, len(triple_keys)).astype(np.int32),
        "triple_words": triple_words,
        "triple_shares": triple_shares,
        "triple_backoff": triple_backoff,
    }


def _no_rows(single: Shares) -> dict[str, Any]:
    no_words, no_shares = np.empty(0, np.uint16), np.empty(0, np.float32)
    return {
        "single": single,
        "pair_rows": np.zeros(len(single) + 1, np.int32),
        "pair_words": no_words,
        "pair_shares": no_shares,
        "pair_backoff": np.ones_like(single),
        "triple_contexts": np.empty(0, np.uint32),
        "triple_rows": np.zeros(1, np.int32),
        "triple_words": no_words,
        "triple_shares": no_shares,
        "triple_backoff": no_shares,
    }


if __name__ == "__main__":
    sys.stdout.buffer.write(build(sys.argv[1]).to_bytes())
