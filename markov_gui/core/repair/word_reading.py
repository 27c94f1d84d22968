"""Some rows of words, as each model of words reads them."""

from functools import cached_property

import numpy as np

from markov_gui.core.language.tokens import numbered
from markov_gui.core.ngrams.hashed import Surprisals
from markov_gui.core.ngrams.kneser_ney import BREAK, Floats, Trace
from markov_gui.core.ngrams.mixture import mix
from markov_gui.core.repair.mixture import ModelMixture
from markov_gui.core.text.symbols import Ints, Mask, among

_UNKNOWN_TO_TEXT, _UNKNOWN_TO_LANGUAGE = 4, 6
"""Surprisals for the spelling of a word that a model lacks, without which it would rival the rare words."""
_PRIOR_USES = 5000
"""The language's frequencies count for as much as this many words of the texts."""
_PRIOR_CASING = np.array([[0.8], [0.2]])
_STOPS = (".", "!", "?", ";", ":")
_UNSPOKEN = (",", "'", " '", "-", "--", "—", "(", ")")
"""The large model was counted without these, and with any of `_STOPS` as a full stop."""


class WordReading:
    """`words` are folded, and a line break begins each row. Each array has a value for each word.

    Those that concern the language may be asked for only if it has a share in the mixture.
    """

    def __init__(self, mixture: ModelMixture, words: list[str]) -> None:
        self.mixture, self.words = mixture, words
        self._models, self._language = mixture.models, mixture.models.language
        self.own = numbered(self._models.vocabulary, words)
        """The words' numbers in the texts."""

    @cached_property
    def numbers(self) -> Ints:
        """The words' numbers in the language."""
        return self._language.find(self.words)

    @cached_property
    def breaks(self) -> Mask:
        found: Mask = np.array(self.words, object) == "\n"
        return found

    @cached_property
    def text(self) -> Trace:
        return self._models.words.read(self.own)

    @cached_property
    def general(self) -> Trace:
        # The model knows word 0, and would carry a context from row to row.
        return self._language.word_model.read(np.where(self.breaks, BREAK, self.numbers))

    @cached_property
    def stops(self) -> Mask:
        return self._among(_STOPS)

    @cached_property
    def unspoken(self) -> Mask:
        return self._among(_UNSPOKEN)

    @cached_property
    def spoken_before(self) -> tuple[Ints, Ints]:
        """The place of the last word that the large model read before each, and of the one before that."""
        last = np.roll(np.maximum.accumulate(np.arange(len(self.words)) * ~self.unspoken), 1)
        return last, last.take(last)

    @cached_property
    def large(self) -> Surprisals:
        symbols = np.where(self.stops, self._language.find(["."]), self.numbers)
        last, before_last = self.spoken_before
        firsts = symbols.take(before_last) * ~self.stops.take(last)
        return self._language.large_model.after(firsts, symbols.take(last), symbols)

    @cached_property
    def today(self) -> Floats:
        """Each word's surprisal with no context, in the language as it is written today."""
        return self._language.surprisals.take(self.numbers).astype(np.float32)

    @cached_property
    def alone(self) -> Floats:
        """Each word's surprisal with no context, in the texts and the language together."""
        prior = _PRIOR_USES * np.exp(-self.today) if self.mixture.general_share else _PRIOR_USES * 1e-9
        uses = self._models.uses.take(self.own) + prior
        surprisals: Floats = np.log((self._models.length + _PRIOR_USES) / uses)
        return surprisals

    @cached_property
    def in_text(self) -> Floats:
        surprisals: Floats = self.text.surprisals + np.float32(_UNKNOWN_TO_TEXT) * (self.own == 0)
        return surprisals

    @cached_property
    def spelling(self) -> Floats:
        """What a word that the language lacks adds to its surprisals there."""
        surprisals: Floats = np.float32(_UNKNOWN_TO_LANGUAGE) * (self.numbers == 0)
        return surprisals

    @cached_property
    def in_language(self) -> Floats:
        """By the prose and the large model together. The prose alone knows about punctuation."""
        prose = self.general.surprisals + self.spelling
        return mix([prose, np.where(self.stops | self.unspoken, prose, self.large.by_triple)], [0.55, 0.45])

    @cached_property
    def mixed(self) -> Floats:
        """By all the models of word triples."""
        return (
            mix([self.in_text, self.in_language], [0.4, 0.6]) if self.mixture.general_share else self.in_text
        )

    @cached_property
    def casing(self) -> Floats:
        """Each word's probability, within a sentence, of having no capital, and of having one."""
        prior = _PRIOR_CASING
        if self.mixture.general_share:
            prior = _updated(prior / 2, self._language.casing[:, self.numbers])
        return _updated(2 * prior, self._models.casing[:, self.own])

    def _among(self, marks: tuple[str, ...]) -> Mask:
        numbers = self._language.find(marks)
        return among(self.numbers, numbers[numbers > 0])


def _updated(prior: Floats, counts: Ints) -> Floats:
    """The shares of the rows, with `prior` as so many uses more."""
    shares: Floats = (counts + prior) / (counts + prior).sum(axis=0)
    return shares
