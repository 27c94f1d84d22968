"""The words that a misspelling may stand for, and all that can be said of each without its neighbours."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rapidfuzz.distance import OSA, Levenshtein
from rapidfuzz.process import cdist, cpdist

from markov_gui.core.spelling.channel import Traits, channel_scores, traits_of
from markov_gui.core.spelling.context import SYMBOLS, book_lift
from markov_gui.core.spelling.lexicon import (
    CAPITAL,
    NOTHING,
    SIGNS,
    UNSUGGESTED,
    Floats,
    Lexicon,
    attested,
    guess_sounds,
)
from markov_gui.core.spelling.sounds import LONGEST, letters_of, sound_keys
from markov_gui.core.symbols import Ints

FEATURES = (
    *("channel", "channel a letter", "rare in speech", "rare in books", "rare in prose", "very rare"),
    *("edits", "one edit", "two edits", "sound edits", "same sound", "same first", "same last", "same set"),
    *("longer", "shorter", "plural lost", "apostrophe", "name", "split", "split pair", "attested"),
    *("other", "other's length"),
)
"""The last two belong to the last place of each shortlist, which stands for any word that is not on it."""

_COMMON_WORDS = 20_000
_COMMON, _RARE, _SPLITS = 30, 8, 2
PLACES = _COMMON + _RARE + _SPLITS + 2
_BATCH = 48


@dataclass(frozen=True)
class Shortlists:
    """A row of `PLACES` for each misspelling. `numbers[..., 1]` is the second word of a split."""

    numbers: Ints
    features: Floats

    def __getitem__(self, rows: Ints | slice) -> "Shortlists":
        return Shortlists(self.numbers[rows], self.features[rows])

    def scores(self, weights: Floats) -> Floats:
        """Minus infinity in the places that are empty."""
        filled = self.numbers[..., 0] != NOTHING
        filled[:, -1] = True
        return np.where(filled, self.features @ weights[: len(FEATURES)], -np.inf)


@dataclass(frozen=True)
class _Shelf:
    """Words to search, with a handicap for being rare."""

    numbers: Ints
    words: list[str]
    keys: list[str]
    handicaps: Ints

    def nearest(self, words: Sequence[str], keys: Sequence[str], count: int) -> Ints:
        costs = cdist(words, self.words, scorer=OSA.distance, dtype=np.uint8) * np.int16(10)
        costs += cdist(keys, self.keys, scorer=Levenshtein.distance, dtype=np.uint8) * np.int16(10)
        costs += self.handicaps
        nearest = np.zeros((len(words), count), np.intp)
        if taken := min(count, len(self.words)):
            nearest[:, :taken] = self.numbers[np.argpartition(costs, taken - 1, axis=1)[:, :taken]]
        return nearest


class Finder:
    """Common words are all compared with a misspelling; rare ones only if they start with its sound."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._rare_shelves: dict[str, _Shelf] = {}

    @cached_property
    def _handicaps(self) -> Ints:
        rarity = np.minimum(self.lexicon.rarity[:, 0], self.lexicon.rarity[:, 1])
        handicaps: Ints = (rarity // 5 + 4 * (self.lexicon.flags & CAPITAL)).astype(np.int16)
        return handicaps

    @cached_property
    def _by_rarity(self) -> Ints:
        offered = np.flatnonzero(self.lexicon.flags & UNSUGGESTED == 0)
        return offered[np.argsort(self._handicaps[offered], kind="stable")]

    def _shelf(self, numbers: Ints) -> _Shelf:
        rows, lexicon = numbers.tolist(), self.lexicon
        words, keys = (list(map(column.__getitem__, rows)) for column in (lexicon.words, lexicon.keys))
        return _Shelf(numbers, words, keys, self._handicaps[numbers])

    @cached_property
    def _common_shelf(self) -> _Shelf:
        return self._shelf(np.sort(self._by_rarity[:_COMMON_WORDS]))

    def _rare_shelf(self, initial: str) -> _Shelf:
        if initial not in self._rare_shelves:
            rare = self._by_rarity[_COMMON_WORDS:]
            self._rare_shelves[initial] = self._shelf(rare[self.lexicon.initials[rare] == ord(initial)])
        return self._rare_shelves[initial]

    def candidates(self, words: Sequence[str]) -> Ints:
        keys = sound_keys(words)
        numbers = np.zeros((len(words), PLACES, 2), np.int32)
        for start in range(0, len(words), _BATCH):
            rows = slice(start, start + _BATCH)
            numbers[rows, :_COMMON, 0] = self._common_shelf.nearest(words[rows], keys[rows], _COMMON)
        by_initial = defaultdict(list)
        for row, key in enumerate(keys):
            by_initial[key[:1] or "a"].append(row)
        for initial, group in by_initial.items():
            shelf = self._rare_shelf(initial)
            found = shelf.nearest([words[row] for row in group], [keys[row] for row in group], _RARE)
            numbers[group, _COMMON : _COMMON + _RARE, 0] = found
        for row, word in enumerate(words):
            for place, split in enumerate(self._splits(word)[:_SPLITS], _COMMON + _RARE):
                numbers[row, place] = split
        known = attested(words)
        listed = (numbers[:, : _COMMON + _RARE, 0] == known[:, None]).any(axis=1)
        numbers[:, -2, 0] = np.where(listed | (known < len(SIGNS)), NOTHING, known)
        return numbers

    def _splits(self, word: str) -> list[tuple[int, int]]:
        find, flags = self.lexicon.numbers.get, self.lexicon.flags
        splits = [
            (first, second)
            for cut in range(1, min(len(word), LONGEST - 1))
            if (first := find(word[:cut])) and (second := find(word[cut:]))
            if not (flags[first] | flags[second]) & UNSUGGESTED and max(first, second) < SYMBOLS
        ]
        return sorted(splits, key=sum)

    def shortlists(self, words: Sequence[str], channel: Floats) -> Shortlists:
        """`words` are folded, and no longer than `LONGEST`."""
        return self.shortlists_of(words, self.candidates(words), channel)

    def shortlists_of(self, words: Sequence[str], numbers: Ints, channel: Floats) -> Shortlists:
        features = self.features(words, numbers)
        order = np.argsort([len(word) for word in words], kind="stable")
        for start in range(0, len(words), _BATCH):
            rows = order[start : start + _BATCH]
            scores = channel_scores(channel, *self.traits([words[row] for row in rows], numbers[rows]))
            features[rows] = with_channel(features[rows], scores.reshape(-1, PLACES))
        return Shortlists(numbers, features)

    def _written_out(self, numbers: Ints) -> list[str]:
        words = self.lexicon.words
        return [
            f"{words[first]} {words[second]}" if second else words[first] if first else ""
            for first, second in numbers.reshape(-1, 2).tolist()
        ]

    def traits(self, words: Sequence[str], numbers: Ints) -> tuple[Traits, Traits]:
        """What the channel needs of each candidate, and of the misspelling beside it."""
        first, second = numbers.reshape(-1, 2).T
        meant, written = letters_of(self._written_out(numbers)), letters_of(words)
        sounds = self.lexicon.sounds[first]
        sounds[second != NOTHING] = guess_sounds(meant[second != NOTHING])
        typed = traits_of(written, guess_sounds(written))
        return traits_of(meant, sounds), {
            name: np.repeat(t, numbers.shape[1], 1) for name, t in typed.items()
        }

    def features(self, words: Sequence[str], numbers: Ints) -> Floats:
        """The `FEATURES` of each place, with those of the channel still to be filled in."""
        lexicon, shape = self.lexicon, numbers.shape[:2]
        first, second = numbers[..., 0], numbers[..., 1]
        split = second != NOTHING
        offered = self._written_out(numbers)
        keys = [lexicon.keys[a] + (lexicon.keys[b] if b else "") for a, b in numbers.reshape(-1, 2).tolist()]

        def distances(typed: Sequence[str], others: list[str]) -> Ints:
            repeated = [word for word in typed for _ in range(shape[1])]
            return cpdist(repeated, others, scorer=OSA.distance, dtype=np.int32).reshape(shape)

        edits, sound_edits = distances(words, offered), distances(sound_keys(words), keys)
        meant, written = letters_of(offered).reshape(*shape, LONGEST), letters_of(words)[:, None]
        (length, last, used), (typed_length, typed_last, typed_used) = _outline(meant), _outline(written)
        rarity = (lexicon.rarity[first] / 10 + split[..., None] * (lexicon.rarity[second] / 10) - 10) / 2
        plural = ord("s") - ord("a") + 1
        columns = [
            0,
            8 / (typed_length + 2),
            *np.moveaxis(rarity, -1, 0),
            np.maximum(rarity.min(axis=-1), 0),
            *(edits, edits <= 1, edits == 2, sound_edits, sound_edits == 0),
            *(meant[..., 0] == written[..., 0], last == typed_last, used == typed_used),
            *(np.maximum(length - typed_length, 0), np.maximum(typed_length - length, 0)),
            (typed_last == plural) & (last != plural),
            (used & ~typed_used) >> 27 & 1,
            (lexicon.flags[first] | lexicon.flags[second]) & CAPITAL,
            split,
            split * book_lift((first * split).astype(np.intp), second),
            (first == attested(words)[:, None]) & ~split,
        ]
        features = np.zeros((*shape, len(FEATURES)), np.float32)
        for n, column in enumerate(columns):
            features[..., n] = column
        features[:, -1] = 0
        features[:, -1, -2], features[:, -1, -1] = 1, typed_length[:, 0] / 4
        return features


def with_channel(features: Floats, scores: Floats) -> Floats:
    """Fill in the channel's scores. The second feature holds a factor for them until then."""
    features[:, :-1, 0] = scores[:, :-1]
    features[..., 1] *= features[..., 0]
    return features


def _outline(letters: Ints) -> tuple[Ints, Ints, Ints]:
    """Each word's length, its last letter, and a bit for each letter that it uses."""
    length = np.count_nonzero(letters, axis=-1)
    last = np.take_along_axis(letters, length[..., None] - 1, axis=-1)[..., 0]
    return length, last, np.bitwise_or.reduce(np.int32(1) << letters, axis=-1)
