"""A back-off model from elsewhere, over a language's own words and cut to a size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from markov_gui.core.language.tokens import numbered
from markov_gui.core.ngrams.hashed import BUCKET, LEAST_BACKOFF, FingerprintTable, HashedTriples, gram_keys
from markov_gui.core.ngrams.kneser_ney import STEP, Floats
from markov_gui.core.ngrams.storage import save_arrays
from markov_gui.core.text.symbols import Ints

_MOST_SLOTS = 3_400_000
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


def write_large_model(folder: Path, vocabulary: Mapping[str, int], source: BackoffModel) -> None:
    """Both ends of a sentence become the full stop. The grams that change the model least are left out."""
    numbers = numbered(vocabulary, ["." if word in ("<s>", "</s>") else word for word in source.words])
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
    keys = np.concatenate([gram_keys(*pairs.words[:, contexts], 0), gram_keys(0, *pairs.words)])
    values = _stored(np.concatenate([pairs.backoffs[contexts] - LEAST_BACKOFF, pairs.surprisals]))
    shorter = HashedTriples(
        _stored(singles), _stored(backoffs), FingerprintTable.of(keys, values, len(keys) // 4 + 1)
    )

    # A gram's worth is its probability, times the error of backing off from it.
    first, second = pairs.words
    of_pairs = np.exp(-singles[first] - pairs.surprisals)
    pair_errors = abs(backoffs[first] + singles[second] - pairs.surprisals)
    first, second, third = triples.words
    context = singles[first] + shorter.after(0 * first, first, second).by_pair
    of_triples = np.exp(-context - triples.surprisals)
    triple_errors = abs(shorter.after(first, second, third).by_triple - triples.surprisals)
    worth = np.concatenate([np.ones(contexts.sum()), of_pairs * pair_errors, of_triples * triple_errors])
    order = np.argsort(-worth, kind="stable")
    table = FingerprintTable.of(
        np.concatenate([keys, gram_keys(*triples.words)]).take(order),
        np.concatenate([values, _stored(triples.surprisals)]).take(order),
        min(2 * len(order), _MOST_SLOTS) // BUCKET + 1,
    )
    save_arrays(folder, singles=shorter.singles, backoffs=shorter.backoffs, **vars(table))


def _renumbered(grams: Grams, numbers: Ints) -> Grams:
    words = numbers.take(grams.words)
    known = words.all(axis=0)
    return Grams(words[:, known], grams.surprisals[known], grams.backoffs[known])


def _stored(surprisals: Floats) -> Ints:
    steps: Floats = surprisals / STEP
    return steps.round().clip(0, 255).astype(np.uint8)
