"""Moves a general model, which is mostly news and telephone talk, towards the words of everyday messages.

Each word's shares are scaled, in every context, by how much commoner it is in the messages (marginal
adaptation). A word that the messages seldom use borrows that evidence from words that keep the same company,
so "waffles" gains from "pancakes", and "senator" loses with "congressman".
"""

from dataclasses import replace

import numpy as np

from communicator.language.corpus import Shares
from communicator.language.tables import Tables

MESSAGE_WEIGHT = 13  # of the messages' counts, against the general share of each word
LIFT_POWER = 0.7
FLATTENING = 0.9  # the power to which the trigram is raised: it is too sure of itself outside its own subjects
BORROWERS, LENDERS, COMPANY = 9000, 3000, 150  # how many of the commonest words play each part
LIKENESS_POWER = 30
BORROWED = 0.6


def adapt(tables: Tables) -> Tables:
    size, ids = len(tables.words), tables.message_ids
    variety = np.bincount(np.unique(ids[:-1].astype(np.int64) * size + ids[1:]) % size, minlength=size)
    general = tables.single / tables.single.sum()
    everyday = general + MESSAGE_WEIGHT * variety / len(ids)
    everyday = (everyday / everyday.sum()).astype(np.float32)
    if not len(tables.pair_words):
        return replace(tables, single=everyday)

    evidence = np.log(everyday / general)
    commonest = np.argsort(-everyday)[:BORROWERS]
    borrowed = _among_alike(evidence[commonest], _company(tables, commonest)) - evidence[commonest]
    evidence *= LIFT_POWER
    evidence[commonest] += BORROWED * borrowed / (1 + variety[commonest] / 2)
    lift = np.exp(evidence)
    lift /= (tables.single**FLATTENING * lift).sum()
    return replace(
        tables,
        single=tables.single**FLATTENING * lift,
        pair_shares=tables.pair_shares**FLATTENING * lift[tables.pair_words],
        pair_backoff=tables.pair_backoff**FLATTENING,
        triple_shares=tables.triple_shares**FLATTENING * lift[tables.triple_words],
        triple_backoff=tables.triple_backoff**FLATTENING,
    )


def _company(tables: Tables, words: np.ndarray) -> Shares:
    """A unit vector for each word: which of the commonest words come before it, and which after."""
    size, common = len(tables.words), np.argsort(-tables.single)[:COMPANY]
    row_of, column_of = np.full(size, -1, np.int16), np.full(size, -1, np.int16)
    row_of[words], column_of[common] = np.arange(len(words)), np.arange(COMPANY)
    firsts = np.repeat(np.arange(size, dtype=np.uint16), np.diff(tables.pair_rows))
    sides = []
    for own, other in ((tables.pair_words, firsts), (firsts, tables.pair_words)):
        seen = np.flatnonzero((row_of[own] >= 0) & (column_of[other] >= 0))
        side = np.zeros((len(words), COMPANY), np.float32)
        side[row_of[own[seen]], column_of[other[seen]]] = tables.pair_shares[seen] * tables.single[firsts[seen]]
        sides.append(side / (2 * side.sum(axis=1, keepdims=True) + 1e-12))
    company: Shares = np.sqrt(np.hstack(sides))
    return company


def _among_alike(values: Shares, company: Shares) -> Shares:
    """For each word, the mean of `values` over other words, weighted by how alike their company is."""
    means = np.empty_like(values)
    for start in range(0, len(values), 500):
        rows = slice(start, start + 500)
        likeness = np.exp(LIKENESS_POWER * np.log(np.maximum(company[rows] @ company[:LENDERS].T, 0.1)))
        np.fill_diagonal(likeness[:, start:], 0)
        means[rows] = (likeness @ values[:LENDERS] + 1e-9 * values[rows]) / (likeness.sum(axis=1) + 1e-9)
    return means
