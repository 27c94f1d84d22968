"""A quick, rough search for the words that a misspelling may stand for.

A word's merit is how many letters it has in the same order as the misspelling, and how many of its sound
key, less a handicap for being long or rare. The units are quarters of a natural logarithm of the odds.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from markov_gui.core.spelling.lexicon import CAPITAL, NOTHING, UNSUGGESTED, Lexicon, known_corrections, table
from markov_gui.core.spelling.sounds import LONGEST, initials_of, sound_keys
from markov_gui.core.text.symbols import Ints

_NEAREST, _SPLITS = 44, 2
PLACES = _NEAREST + _SPLITS + 2
"""The last but one is for the word that it is known to misspell. The last stands for any other word."""

_LETTER, _SOUND, _FIRST_LETTER = 10, 12, 10
_MARGIN = 40
"""A word this far behind the best is not worth a closer look, unless it is among the first few."""
_FEW = 6
_RAREST_HALF = 480
"""Of a split, as the sum of three surprisals: about one word in ten million."""
_BATCH = 64
_GROUPS = 200
_USUAL_INITIALS = initials_of(sound_keys([f"{chr(max(code, 32))}a" for code in range(128)]))


class Effort(NamedTuple):
    common: int
    """How many words are compared with every misspelling."""
    searched: int | None
    """How many are compared with any."""
    kept: int


THOROUGH, QUICK = Effort(16_000, None, _NEAREST), Effort(3000, 36_000, 10)


@dataclass(frozen=True)
class _Bucket:
    """Words that a misspelling is compared with in one call."""

    numbers: Ints
    words: list[str]
    keys: list[str]
    first_letters: Ints
    handicaps: Ints

    def nearest(self, words: Sequence[str], keys: Sequence[str], count: int) -> tuple[Ints, Ints, Ints]:
        """At least the `count` best for each misspelling: its row, their numbers and their merits."""
        alike = LCSseq.similarity
        merits = cdist(words, self.words, scorer=alike, dtype=np.int16, score_multiplier=_LETTER)
        merits += cdist(keys, self.keys, scorer=alike, dtype=np.int16, score_multiplier=_SOUND)
        merits += (initials_of(words)[:, None] == self.first_letters) * np.int8(_FIRST_LETTER)
        merits -= self.handicaps
        bar = np.full(len(words), -(1 << 15), np.int16)
        if whole := len(self.words) // _GROUPS * _GROUPS:
            # The nth best of the groups' winners is no better than the nth best of all, and far quicker.
            winners = merits[:, :whole].reshape(len(words), -1, _GROUPS).max(axis=1)
            bar = np.sort(winners, axis=1)[:, -count]
        found = np.flatnonzero(merits >= bar[:, None])
        rows, columns = np.divmod(found, max(len(self.words), 1))
        return rows, self.numbers[columns], merits.ravel()[found]


class CandidateFinder:
    """Common words are all compared with a misspelling; rare ones only if they start with its sound."""

    def __init__(self, lexicon: Lexicon, effort: Effort = THOROUGH) -> None:
        self._kept = effort.kept
        self.lexicon = lexicon
        self._buckets: dict[int | None, _Bucket] = {}
        speech, modern, prose = lexicon.surprisals.T.astype(np.int16)
        self._surprisals = 2 * np.minimum(speech, modern + 10) + prose + 10 * (lexicon.flags & CAPITAL)
        offered = np.flatnonzero(lexicon.flags & UNSUGGESTED == 0)
        self._common, self._rare = np.split(
            offered[np.argsort(self._surprisals[offered], kind="stable")[: effort.searched]], [effort.common]
        )
        letters, sounds = lexicon.outlines.take(self._rare, axis=0).T[:2]
        self._rare_initials = np.stack([sounds, _USUAL_INITIALS.take(letters)])

    def _bucket(self, initial: int | None) -> _Bucket:
        if initial not in self._buckets:
            lexicon = self.lexicon
            numbers = self._common
            if initial is not None:  # Chorus is in the bucket of church and in that of cat.
                numbers = self._rare[(self._rare_initials == initial).any(axis=0)]
            numbers = np.sort(numbers)
            first_letters, _, lengths, key_lengths = lexicon.outlines[numbers].T.astype(np.int16)
            words, keys = (
                list(map(column.__getitem__, numbers.tolist())) for column in (lexicon.words, lexicon.keys)
            )
            handicaps = self._surprisals[numbers] // 10 + lengths + 9 * key_lengths // 2
            self._buckets[initial] = _Bucket(numbers, words, keys, first_letters.astype(np.uint8), handicaps)
        return self._buckets[initial]

    def candidates(self, words: Sequence[str], keys: Sequence[str]) -> Ints:
        """`PLACES` for each headword, each with the numbers of one word or two, or else empty."""
        numbers = np.zeros((len(words), PLACES, 2), np.int32)
        rows, found, merits = self._search(words, keys)
        others = found != np.array([self._own_number(word) for word in words])[rows]
        rows, found, merits = rows[others], found[others], merits[others]
        order = np.lexsort((found, -merits, rows))
        rows, found, merits = rows[order], found[order], merits[order]
        best = np.searchsorted(rows, rows)
        places = np.arange(len(rows)) - best
        kept = (places < _FEW) | ((places < self._kept) & (merits >= merits[best] - _MARGIN))
        numbers[rows[kept], places[kept], 0] = found[kept]
        for row, word in enumerate(words):
            for place, split in enumerate(self._splits(word)[:_SPLITS], _NEAREST):
                numbers[row, place] = split
        known = known_corrections(words)
        listed = (numbers[:, :_NEAREST, 0] == known[:, None]).any(axis=1)
        numbers[:, -2, 0] = np.where(listed, NOTHING, known)
        return numbers

    def _own_number(self, word: str) -> int:
        """A word is no candidate for itself, unless English gives it a capital."""
        number, flags = self.lexicon.numbers.get(word, NOTHING), table("flags")
        return NOTHING if number < len(flags) and flags[number] & CAPITAL else number

    def _search(self, words: Sequence[str], keys: Sequence[str]) -> list[Ints]:
        groups: dict[int | None, list[int]] = defaultdict(list, {None: list(range(len(words)))})
        for row, initial in enumerate(initials_of(keys).tolist()):
            groups[initial].append(row)
        parts = []
        for initial, group in groups.items():
            for start in range(0, len(group), _BATCH):
                batch = group[start : start + _BATCH]
                rows, *found = self._bucket(initial).nearest(
                    [words[n] for n in batch], [keys[n] for n in batch], self._kept
                )
                parts.append((np.array(batch)[rows], *found))
        return [np.concatenate(column) for column in zip(*parts, strict=True)]

    def _splits(self, word: str) -> list[tuple[int, int]]:
        find, flags, surprisals = self.lexicon.numbers.get, self.lexicon.flags, self._surprisals
        splits = [
            (first, second)
            for cut in range(1, len(word) * (len(word) < LONGEST))
            if (first := find(word[:cut])) and (second := find(word[cut:]))
            if not (flags[first] | flags[second]) & UNSUGGESTED
            and max(surprisals[first], surprisals[second]) < _RAREST_HALF
        ]
        return sorted(splits, key=lambda split: surprisals[split[0]] + surprisals[split[1]])
