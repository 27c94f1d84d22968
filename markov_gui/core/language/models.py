"""A language's word list and models, read from the folder that `tools/bundle/language` writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path

import numpy as np

from markov_gui.core.language.associations import Associations
from markov_gui.core.language.grammar import Grammar
from markov_gui.core.language.tokens import lowered, numbered
from markov_gui.core.language.word_index import WordIndex
from markov_gui.core.ngrams.hashed import HashedTriples
from markov_gui.core.ngrams.kneser_ney import Floats, KneserNey
from markov_gui.core.ngrams.storage import load_array, load_keys, load_model, load_table
from markov_gui.core.text.symbols import Ints, Mask

_COMMON = 15_000
"""So many of the commonest words are enough for most of any text."""


def class_symbols(of_word: Ints, numbers: Ints, capitals: Mask) -> Ints:
    """What a model of classes reads: twice each word's class, plus 1 if the word has a capital."""
    return of_word.take(numbers).astype(np.uint32) * 2 + capitals


def pair_keys(firsts: Ints, seconds: Ints) -> Ints:
    return firsts.astype(np.int64) << 20 | seconds


@dataclass(frozen=True)
class WordClasses:
    """Words sorted into classes that are something like parts of speech, with a model of their order."""

    of_word: Ints
    surprisals: Floats
    """Of each word, given its class."""
    model: KneserNey

    def symbols(self, numbers: Ints, capitals: Mask) -> Ints:
        return class_symbols(self.of_word, numbers, capitals)


@dataclass(frozen=True)
class WordPairs:
    """The commonest pairs of words in a source far larger than the prose. `keys` ascend."""

    keys: Ints
    pmi: Floats

    def lookup(self, firsts: Ints, seconds: Ints) -> tuple[Mask, Floats]:
        """Whether each pair is listed, and if so its pointwise mutual information; otherwise 0."""
        keys = pair_keys(firsts, seconds)
        places = self.keys.searchsorted(keys)
        listed = self.keys.take(places, mode="clip") == keys
        return listed, listed * self.pmi.take(places, mode="clip").astype(np.float32)


@dataclass(frozen=True)
class Language:
    """Each part is loaded when it is first used, and never changes. Words are known by their numbers."""

    folder: Path

    @cached_property
    def words(self) -> list[str]:
        """Words and punctuation in lower case: those of the prose, commonest first, and then those of the
        word lists. Word 0 is empty, and stands for any other."""
        return (self.folder / "words.txt").read_text("utf-8").split("\n")

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.words, count()))

    def encode(self, tokens: Sequence[str]) -> tuple[Ints, Mask]:
        """Each token's number, and whether it has a capital."""
        words, capitals = lowered(tokens)
        return self.find(words), capitals

    def find(self, words: Sequence[str]) -> Ints:
        """Each folded word's number, or 0. A few are found sooner than all of `numbers` could be made."""
        if len(words) > _COMMON or "numbers" in vars(self):
            return numbered(self.numbers, words)
        found = numbered(self.common, words)
        (places,) = (found == 0).nonzero()
        rare = [words[place] for place in places.tolist()]
        found[places] = numbered({word: self.index.number(word) for word in set(rare)}, rare)
        return found

    @cached_property
    def common(self) -> dict[str, int]:
        return dict(zip(self.words[:_COMMON], count()))

    @cached_property
    def index(self) -> WordIndex:
        return WordIndex(
            self.words, *(load_array(self.folder, name) for name in ("alphabetical", "by_ending"))
        )

    @cached_property
    def surprisals(self) -> Floats:
        """Of each word with no context, in the language as it is written today."""
        return load_array(self.folder, "surprisals")

    @cached_property
    def casing(self) -> Ints:
        """For each word, its uses within a sentence: a row without a capital, and a row with one."""
        return load_array(self.folder, "casing")

    @cached_property
    def never_names(self) -> Mask:
        """For each word, whether a dictionary has it only without a capital, as it has "angina"."""
        return load_array(self.folder, "never_names")

    @cached_property
    def word_model(self) -> KneserNey:
        """Triples of words."""
        return load_model(self.folder / "triples")

    @cached_property
    def large_model(self) -> HashedTriples:
        """Triples of words from a source far larger than the prose. Its only mark is the full stop, which
        stands for either end of any sentence."""
        folder = self.folder / "large"
        return HashedTriples(
            load_array(folder, "singles"), load_array(folder, "backoffs"), load_table(folder)
        )

    @cached_property
    def associations(self) -> Associations:
        folder = self.folder / "associations"
        return Associations(load_array(folder, "uses"), load_array(folder, "rates"), load_table(folder))

    @cached_property
    def pairs(self) -> WordPairs:
        return WordPairs(load_keys(self.folder / "pairs"), load_array(self.folder / "pairs", "pmi"))

    @cached_property
    def coarse(self) -> WordClasses:
        """Few classes, in runs of five."""
        return self._classes(self.folder / "coarse")

    @cached_property
    def medium(self) -> WordClasses:
        """More classes, in runs of four."""
        return self._classes(self.folder / "medium")

    @cached_property
    def fine(self) -> WordClasses:
        """Many classes, in runs of three."""
        return self._classes(self.folder / "fine")

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar.load(self.folder)

    @cached_property
    def letters(self) -> KneserNey:
        return load_model(self.folder / "letters")

    @cached_property
    def backwards(self) -> KneserNey:
        """Letters from right to left."""
        return load_model(self.folder / "backwards")

    @staticmethod
    def _classes(folder: Path) -> WordClasses:
        return WordClasses(load_array(folder, "of_word"), load_array(folder, "in_class"), load_model(folder))
