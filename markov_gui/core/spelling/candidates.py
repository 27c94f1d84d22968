"""The features of each candidate for a misspelling that do not depend on its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.ngrams.loglinear import LogLinear
from markov_gui.core.spelling.channel import Traits, channel_scores, traits_of
from markov_gui.core.spelling.context import pair_pmi
from markov_gui.core.spelling.finding import CandidateFinder
from markov_gui.core.spelling.lexicon import (
    CAPITAL,
    NAME,
    NOTHING,
    SOURCES,
    Lexicon,
    guess_sounds,
    known_corrections,
    table,
)
from markov_gui.core.spelling.sounds import ALPHABET, letters_of, sound_keys
from markov_gui.core.text.symbols import Ints, Mask

PRIORS = tuple(f"surprisal in {source}" for source in SOURCES)
FEATURES = (
    *("channel", "channel a letter", *PRIORS, "often misspelt"),
    *("edits", "one edit", "two edits", "sound edits", "same sound"),
    *("same first letter", "same last letter", "same set of letters"),
    *("longer", "shorter", "plural lost", "apostrophe", "only an apostrophe"),
    *("name", "split", "split into a listed pair"),
    *("known correction", "none of these", "none of these, by length"),
)
"""The last two belong to the last place of each shortlist, which stands for any word that is not on it."""

_HOPELESS, _FEWEST = 11, 5
"""A candidate this far behind the best is beyond the help of any context. A few stay all the same."""
_BATCH = 800


@dataclass(frozen=True)
class Shortlists:
    """A row of places for each misspelling. `numbers[..., 1]` is the second word of a split."""

    numbers: Ints
    features: Floats

    @property
    def filled(self) -> Mask:
        filled: Mask = self.numbers[..., 0] != NOTHING
        filled[:, -1] = True
        return filled

    def scores(self, model: LogLinear) -> Floats:
        return np.where(self.filled, self.features @ model.vector(FEATURES), -np.inf)

    def likeliest(self, scores: Floats) -> Ints:
        """The numbers of the best candidate on each shortlist."""
        return np.take_along_axis(self.numbers, scores.argmax(axis=1)[:, None, None], axis=1)[:, 0]

    def pruned(self, scores: Floats) -> "Shortlists":
        ranked = np.sort(scores[:, :-1], axis=1)
        bar = np.minimum(ranked[:, -1] - _HOPELESS, ranked[:, -_FEWEST])
        return Shortlists(self.numbers * (scores >= bar[:, None])[..., None], self.features)


class Pairings:
    """Misspellings, each beside each of its candidates. Every array has a row for each such pair."""

    def __init__(self, lexicon: Lexicon, words: Sequence[str], numbers: Ints) -> None:
        self.rows, self.places = np.nonzero(numbers[..., 0])
        self._lexicon, self._words = lexicon, words
        self._first, self._second = numbers[self.rows, self.places].T
        self._pairs = numbers[self.rows, self.places].tolist()
        self._offered = [
            f"{lexicon.words[a]} {lexicon.words[b]}" if b else lexicon.words[a] for a, b in self._pairs
        ]
        self._meant, self._written = letters_of(self._offered), letters_of(words)
        self._outlines = _outline(self._meant), [part[self.rows] for part in _outline(self._written)]

    def traits(self, pairs: Ints) -> tuple[Traits, Traits]:
        """What the channel needs of some of the pairs."""
        meant, sounds = self._meant[pairs], self._lexicon.sounds_of(self._first[pairs])
        split = self._second[pairs] != NOTHING
        sounds[split] = guess_sounds(meant[split])
        rows, copies = np.unique(self.rows[pairs], return_inverse=True)
        written = traits_of(self._written[rows], guess_sounds(self._written[rows]))
        return traits_of(meant, sounds), {name: trait.take(copies, axis=1) for name, trait in written.items()}

    def channel(self, weights: Floats) -> Floats:
        """Scored in batches of like lengths, since a batch costs as much as its longest pair."""
        (lengths, *_), (typed_lengths, *_) = self._outlines
        scores = np.empty(len(self.rows), np.float32)
        for pairs in np.array_split(np.argsort(lengths + typed_lengths), len(scores) // _BATCH + 1):
            scores[pairs] = channel_scores(weights, *self.traits(pairs))
        return scores

    def features(self, keys: Sequence[str], channel: Floats) -> Floats:
        """All but the last two of the `FEATURES`."""
        lexicon, first, second, rows = self._lexicon, self._first, self._second, self.rows.tolist()
        split = second != NOTHING
        their_keys = [lexicon.keys[a] + lexicon.keys[b] if b else lexicon.keys[a] for a, b in self._pairs]
        edits = cpdist([self._words[row] for row in rows], self._offered, scorer=OSA.distance)
        sound_edits = cpdist([keys[row] for row in rows], their_keys, scorer=OSA.distance)
        (length, last, used), (typed_length, typed_last, typed_used) = self._outlines
        surprisals = (
            lexicon.surprisals[first] / 10 + split[:, None] * (lexicon.surprisals[second] / 10) - 10
        ) / 2
        known = (first == known_corrections(self._words)[self.rows]) & ~split
        misspelt = table("misspelt")
        others = misspelt[np.where(split | (first >= len(misspelt)), NOTHING, first)].astype(np.intp) - known
        plural, apostrophe = ALPHABET.index(b"s"), ALPHABET.index(b"'")
        columns = [
            *(channel, channel * 8 / (typed_length + 2), *surprisals.T, np.log(others + 1.0)),
            *(edits, edits <= 1, edits == 2, sound_edits, sound_edits == 0),
            *(self._meant[:, 0] == self._written[self.rows, 0], last == typed_last, used == typed_used),
            *(np.maximum(length - typed_length, 0), np.maximum(typed_length - length, 0)),
            (typed_last == plural) & (last != plural),
            (used & ~typed_used) >> apostrophe & 1,
            ((used ^ typed_used) == 1 << apostrophe) & (edits == 1),
            (lexicon.flags[first] | lexicon.flags[second]) & CAPITAL,
            *(split, pair_pmi(*(lexicon.tokens[half * split, 0] % NAME for half in (first, second))), known),
        ]
        return np.array(columns, np.float32).T


def _outline(letters: Ints) -> tuple[Ints, Ints, Ints]:
    """Each word's length, its last letter, and a bit for each letter that it uses."""
    length = np.count_nonzero(letters, axis=1)
    last = letters[np.arange(len(letters)), length - 1]
    return length, last, np.bitwise_or.reduce(np.int32(1) << letters, axis=1)


def shortlists_for(words: Sequence[str], finder: CandidateFinder, channel: Floats) -> Shortlists:
    """`words` are headwords, and no longer than `sounds.LONGEST`."""
    keys = sound_keys(words)
    numbers = finder.candidates(words, keys)
    pairings = Pairings(finder.lexicon, words, numbers)
    features = np.zeros((*numbers.shape[:2], len(FEATURES)), np.float32)
    features[pairings.rows, pairings.places, :-2] = pairings.features(keys, pairings.channel(channel))
    features[:, -1, -2], features[:, -1, -1] = 1, [len(word) / 4 for word in words]
    return Shortlists(numbers, features)
