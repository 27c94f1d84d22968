"""A large back-off model of word triples in three bytes a gram: a randomised language model.

A gram is stored as a fingerprint of its hash, so the table is used straight from the disk, with no index to
build. It cannot list its grams, and it mistakes one unknown gram in 4,000 for a known one.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from markov_gui.core.ngrams.kneser_ney import STEP, Floats
from markov_gui.core.text.symbols import Ints, Mask

BUCKET = 16
"""Slots. Their fingerprints fill half a line of a processor's cache."""
LEAST_BACKOFF = -3.0
"""A back-off weight may be above 1, so its surprisal is stored as its distance from this."""

_WORD_BITS = 20
_MULTIPLIERS = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9], np.uint64)


def gram_keys(firsts: Ints | int, seconds: Ints, thirds: Ints | int) -> Ints:
    """Of triples. A pair has 0 for its first word, and a pair's back-off has 0 for its third."""
    keys: Ints = (np.int64(1 << _WORD_BITS) * firsts + seconds << _WORD_BITS) + thirds
    return keys


@dataclass(frozen=True)
class FingerprintTable:
    """A byte for each of many keys. Both arrays have a row for each bucket, and no fingerprint is 0."""

    fingerprints: Ints
    values: Ints

    @classmethod
    def of(cls, keys: Ints, values: Ints, worth: Floats, most_slots: int) -> "FingerprintTable":
        """A full bucket keeps the keys of the greatest worth."""
        buckets = min(4 * len(keys), most_slots) // BUCKET + 1
        homes, fingerprints = _hashed(keys, buckets)
        order = np.lexsort([-worth, homes])
        homes = homes.take(order)
        slots = np.arange(len(keys)) - homes.searchsorted(homes)
        fits = slots < BUCKET
        table = cls(np.zeros((buckets, BUCKET), np.uint16), np.zeros((buckets, BUCKET), np.uint8))
        table.fingerprints[homes[fits], slots[fits]] = fingerprints.take(order[fits])
        table.values[homes[fits], slots[fits]] = values.take(order[fits])
        return table

    def lookup(self, keys: Ints) -> tuple[Mask, Ints]:
        """Whether each key is there, and if so its value."""
        homes, fingerprints = _hashed(keys, len(self.values))
        slots = homes * BUCKET + (self.fingerprints.take(homes, axis=0) == fingerprints[:, None]).argmax(1)
        return self.fingerprints.take(slots) == fingerprints, self.values.take(slots)


def _hashed(keys: Ints, buckets: int) -> tuple[Ints, Ints]:
    hashes = keys.astype(np.uint64) * _MULTIPLIERS[0]
    hashes = (hashes ^ hashes >> 32) * _MULTIPLIERS[1]
    homes = (hashes >> 32) * buckets >> 32
    return homes.astype(np.int64), np.maximum((hashes >> 16).astype(np.uint16), 1)


class Surprisals(NamedTuple):
    """Of each word: alone, after one word and after two; and whether that pair and that triple are known."""

    alone: Floats
    by_pair: Floats
    by_triple: Floats
    pair_known: Mask
    triple_known: Mask


@dataclass(frozen=True)
class HashedTriples:
    """All values are in units of `STEP`. `singles` and `backoffs` have one for each word."""

    singles: Ints
    backoffs: Ints
    table: FingerprintTable

    def after(self, firsts: Ints, seconds: Ints, thirds: Ints) -> Surprisals:
        """Of the third words. Word 0 is unknown, and nothing before it counts."""
        firsts = firsts * (seconds > 0)
        keys = (
            gram_keys(0, seconds, thirds),
            gram_keys(firsts, seconds, 0),
            gram_keys(firsts, seconds, thirds),
        )
        known, values = (part.reshape(3, -1) for part in self.table.lookup(np.concatenate(keys)))
        pair_known = known[0] & (seconds > 0) & (thirds > 0)
        triple_known = known[2] & (firsts > 0) & (thirds > 0)
        pair, backoff, triple = values * STEP
        alone = self.singles.take(thirds) * STEP
        by_pair = np.where(pair_known, pair, alone + self.backoffs.take(seconds) * STEP)
        backed_off = by_pair + (backoff + LEAST_BACKOFF) * known[1]
        return Surprisals(
            alone, by_pair, np.where(triple_known, triple, backed_off), pair_known, triple_known
        )
