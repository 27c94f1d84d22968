"""A back-off model from elsewhere, over a language's own words and cut to a size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from markov_gui.core.language.tokens import numbered
from markov_gui.core.ngrams.hashed import LEAST_BACKOFF, FingerprintTable, HashedTriples, gram_keys
from markov_gui.core.ngrams.kneser_ney import Floats, in_steps
from markov_gui.core.ngrams.storage import save_arrays
from markov_gui.core.text.symbols import Ints

_MOST_SLOTS = 2_300_000
"""This sets the model's size, at three bytes a slot."""
_UNKNOWN = 18.0
"""The surprisal of a word that the model lacks: about that of its rarest."""


@dataclass(frozen=True)
class Grams:
    """A back-off model's grams of one length. `words` has a row for each position, first word first."""

    words: Ints
    surprisals: Floats
    backoffs: Floats


@dataclass(frozen=True)
class BackoffModel:
    """Its words are in lower case, with `<s>` and `</s>` around a sentence and no punctuation."""

    words: Sequence[str]
    singles: Grams
    pairs: Grams
    triples: Grams

    def numbers(self, vocabulary: Mapping[str, int]) -> Ints:
        """Of its words in another vocabulary. Both ends of a sentence become the full stop."""
        return numbered(vocabulary, ["." if word in ("<s>", "</s>") else word for word in self.words])

    def pair_shares(self) -> Floats:
        """Each pair's probability, given nothing."""
        singles = self.singles.surprisals.copy()
        singles[self.words.index("<s>")] = singles[self.words.index("</s>")]
        shares: Floats = np.exp(-singles.take(self.pairs.words[0]) - self.pairs.surprisals)
        return shares


def write_large_model(folder: Path, vocabulary: Mapping[str, int], source: BackoffModel) -> None:
    """The grams that change the model least are left out."""
    numbers = source.numbers(vocabulary)
    start, end = source.words.index("<s>"), source.words.index("</s>")
    singles, backoffs = np.full(len(vocabulary), _UNKNOWN), np.zeros(len(vocabulary))
    singles[numbers], backoffs[numbers] = source.singles.surprisals, source.singles.backoffs
    singles[numbers[end]], backoffs[numbers[end]] = (
        source.singles.surprisals[end],
        source.singles.backoffs[start],
    )
    singles[0], backoffs[0] = _UNKNOWN, 0

    pairs, triples = (_renumbered(grams, numbers) for grams in (source.pairs, source.triples))
    contexts = pairs.backoffs != 0
    first, second = pairs.words
    keys = np.concatenate([gram_keys(first[contexts], second[contexts], 0), gram_keys(0, first, second)])
    values = in_steps(np.concatenate([pairs.backoffs[contexts] - LEAST_BACKOFF, pairs.surprisals]))
    shorter = HashedTriples(
        in_steps(singles),
        in_steps(backoffs),
        FingerprintTable.of(keys, values, np.ones(len(keys)), 4 * len(keys)),
    )

    # A gram's worth is its probability, times the error of backing off from it.
    of_pairs = np.exp(-singles[first] - pairs.surprisals)
    pair_errors = abs(backoffs[first] + singles[second] - pairs.surprisals)
    first, second, third = triples.words
    context = singles[first] + shorter.after(0 * first, first, second).by_pair
    of_triples = np.exp(-context - triples.surprisals)
    triple_errors = abs(shorter.after(first, second, third).by_triple - triples.surprisals)
    worth = np.concatenate([np.ones(contexts.sum()), of_pairs * pair_errors, of_triples * triple_errors])
    keys = np.concatenate([keys, gram_keys(*triples.words)])
    table = FingerprintTable.of(
        keys, np.concatenate([values, in_steps(triples.surprisals)]), worth, _MOST_SLOTS
    )
    save_arrays(folder, singles=shorter.singles, backoffs=shorter.backoffs, **vars(table))


def _renumbered(grams: Grams, numbers: Ints) -> Grams:
    words = numbers.take(grams.words)
    known = words.all(axis=0)
    return Grams(words[:, known], grams.surprisals[known], grams.backoffs[known])
