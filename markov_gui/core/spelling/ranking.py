"""Scoring candidates by their neighbours, and by the words that their text has used before."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from markov_gui.core.ngrams.kneser_ney import Floats
from markov_gui.core.spelling.candidates import PRIORS, Shortlists
from markov_gui.core.spelling.context import CorpusModel, Stream, Windows, context_features
from markov_gui.core.spelling.lexicon import NAME, NOTHING, NUMBERS, Lexicon, table, token
from markov_gui.core.spelling.weights import IN_CONTEXT, weights
from markov_gui.core.spelling.words import TextWords
from markov_gui.core.text.characters import BREAK
from markov_gui.core.text.symbols import Ints, Mask, among

HISTORY = 5000
"""How many words back "earlier" reaches."""


def single(numbers: Ints) -> Ints:
    """As candidates of one word each."""
    return np.pad(numbers[:, None], ((0, 0), (0, 1)))


def tokens_of(lexicon: Lexicon, numbers: Ints) -> Ints:
    """The two tokens of each candidate."""
    tokens = lexicon.tokens[numbers[:, 0]]
    split = numbers[:, 1] != NOTHING
    tokens[split, 1] = lexicon.tokens[numbers[split, 1], 0]
    return tokens


def has_context(words: TextWords, unknown: Mask, places: Ints) -> Mask:
    """Whether each of these words has a known word within two places of it on its line."""
    known, joined = np.pad(~unknown, 2), np.pad(words.gaps & BREAK == 0, 1)
    before: Mask = joined[places + 1] & (known[places + 1] | (joined[places] & known[places]))
    after: Mask = joined[places + 2] & (known[places + 3] | (joined[places + 3] & known[places + 4]))
    return before | after


@dataclass(frozen=True)
class ContextScorer:
    """For a piece of text. `history` has the numbers of up to `HISTORY` earlier words, then of its own."""

    lexicon: Lexicon
    stream: Stream
    history: Ints
    corpus: CorpusModel | None

    def name_fit(self, places: Ints) -> Floats:
        """What the neighbours would add to the score of a name at each place."""
        rows, tokens = np.arange(len(places)), np.tile([NAME, NOTHING], (len(places), 1))
        windows = Windows(self.stream.around(places, places), rows, tokens, rows < 0)
        return weights(IN_CONTEXT).score(dict(context_features(windows, self.corpus)))

    def advantages(self, around: Ints, meant: Ints, written: Ints) -> Floats:
        """How much better each of `meant` scores than `written`, between that column of neighbours."""
        if not len(meant):
            return np.zeros(0)
        numbers, columns = np.concatenate([meant, written]), np.tile(np.arange(len(meant)), 2)
        surprisals = (self.lexicon.surprisals[numbers] * (numbers != NOTHING)[..., None]).sum(axis=1) / 20
        features = dict(zip(PRIORS, surprisals.T, strict=True)) | self.fits(around, columns, numbers)
        first, second = np.split(weights(IN_CONTEXT).score(features), 2)
        advantages: Floats = first - second
        return advantages

    def fits(self, around: Ints, columns: Ints, numbers: Ints) -> dict[str, Floats]:
        """How each word or pair of words fits between `around[:, column]`, by general English alone.

        The ticked texts have no say about real words, since one of them may be the text that is checked.
        """
        tokens, split = tokens_of(self.lexicon, numbers), numbers[:, 1] != NOTHING
        perfect = among(around[2, columns], [token("been"), token("got"), token("had")])
        tokens[perfect & ~split & (tokens[:, 1] == token("is")), 1] = token("has")  # As in "it's been".
        return dict(context_features(Windows(around, columns, tokens, split), None))

    def features(self, places: Ints, shortlists: Shortlists) -> dict[str, Floats]:
        """Those that depend on the text, for the candidates of the words at these places, end to end."""
        rows, columns = np.nonzero(shortlists.numbers[..., 0])
        numbers, around = shortlists.numbers[rows, columns], self.stream.around(places, places)
        tokens, split = tokens_of(self.lexicon, numbers), numbers[:, 1] != NOTHING
        features = dict(context_features(Windows(around, rows, tokens, split), self.corpus))
        owned = table("nouns").take(around[2, rows], mode="clip") - 0.5
        features["possessive, before a noun"] = (tokens[:, 1] == token("'s")) * owned
        return features | self.earlier_uses(places[rows], numbers)

    def earlier_uses(self, places: Ints, numbers: Ints) -> dict[str, Floats]:
        """Whether the text has used each candidate before its place, and beside the same neighbours."""
        split = numbers[:, 1] != NOTHING
        word = np.where(split, -1, numbers[:, 0]).astype(np.int64)
        share = np.exp(self.lexicon.surprisals[word].mean(axis=1) / -10)
        now = places + len(self.history) - len(self.stream.starts)
        uses, pairs = self._uses
        expected = share * np.minimum(now, HISTORY)
        left, right = self.stream.around(places, places)[1:3].astype(np.int64)
        again = [pairs.before(pair, now) for pair in (left * NUMBERS + word, word * NUMBERS + right)]
        return {
            "used earlier": np.log1p(uses.before(word, now) / (0.02 + 10 * expected)),
            "pair used earlier": np.minimum(again, 1).sum(axis=0) * ~split,
        }

    @cached_property
    def _uses(self) -> tuple["_Uses", "_Uses"]:
        """Of words, and of each word after the one before it."""
        known = np.where(self.history > NOTHING, self.history, -1).astype(np.int64)
        return _Uses(self.history), _Uses(np.append(-1, known[:-1] * NUMBERS + known[1:]))


class _Uses:
    """Where each value occurs in a sequence: a sorted array of value and position as one number."""

    def __init__(self, values: Ints) -> None:
        self._keys = np.sort(values.astype(np.int64) * NUMBERS + np.arange(len(values)))

    def before(self, values: Ints, positions: Ints) -> Ints:
        """How often each value occurs within `HISTORY` before the position beside it."""
        bounds = values * NUMBERS + np.stack([np.maximum(positions - HISTORY, 0), positions])
        first, last = np.searchsorted(self._keys, bounds)
        count: Ints = last - first
        return count
