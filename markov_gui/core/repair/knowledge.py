"""What Best guess learns from the ticked texts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from markov_gui.core.counting import GramTable, count_grams
from markov_gui.core.progress import Pulse, stage, unwatched
from markov_gui.core.repair.blend import fitted_weights
from markov_gui.core.repair.english import English, general_english
from markov_gui.core.repair.folding import Typography, fold, in_capitals, tokens
from markov_gui.core.repair.smoothing import Smoothed, smooth
from markov_gui.core.symbols import Ints, code_points
from markov_gui.core.text import Corpus
from markov_gui.core.tokens import Lexicon, whole_word_pieces

_LONG_TEXT = 6_000_000
_WIDE_ALPHABET = 400
_USES_PER_GRAM = 100


@dataclass(frozen=True)
class Knowledge:
    """Smoothed models of the ticked texts, beside general English."""

    letters: Smoothed
    brief: Smoothed
    """Letters at an order so low that its counts are all large: the best model of DNA, say."""
    words: Smoothed
    vocabulary: dict[str, int]
    """Words in lower case, numbered from 1."""
    uses: Ints
    """How often the word of each number occurs."""
    english: English
    englishness: float
    """The share of the texts that general English predicts better than `brief` does."""
    typography: Typography
    capitals: bool
    """The texts are in capitals, and were learnt in lower case."""

    @cached_property
    def commonest(self) -> list[str]:
        """The vocabulary, commonest first."""
        words = list(self.vocabulary)
        return [words[n] for n in np.argsort(-self.uses[1:], kind="stable").tolist()]


def knowledge_of(corpus: Corpus, pulse: Pulse = unwatched) -> Knowledge:
    return corpus.memo.get("repair", lambda: learn(corpus, general_english(), pulse), pulse)


def learn(corpus: Corpus, english: English, pulse: Pulse = unwatched) -> Knowledge:
    excerpts = list(_excerpts(corpus))
    sample = fold("\n".join(excerpts))
    capitals = in_capitals(sample)
    lexicon = Lexicon()
    lexicon.number([""])
    numbers = []

    def folded_pieces() -> Iterator[Ints]:
        done = 0
        for text in corpus.texts:
            for piece in whole_word_pieces(text.content, size=1 << 15):
                pulse(0.35 * (done := done + len(piece)) / corpus.size)
                folded = fold(piece)
                numbers.append(lexicon.number(tokens(folded.lower())))
                yield code_points(folded.lower() if capitals else folded)
            if len(corpus.texts) > 1 or folded != folded.lstrip() or " " in folded.strip():
                yield code_points(" ")

    width = 5 if len(set(sample)) > _WIDE_ALPHABET else 10
    width = width if corpus.size < _LONG_TEXT else width * 4 // 5
    table = count_grams(folded_pieces(), width, circular=True, pulse=pulse)
    letters, brief = smooth(table, pulse=stage(pulse, 0.4, 0.8)), smooth(_well_counted(table))
    del table
    # A text of nothing but white space has no words, and is given one that no message holds.
    numbers = [part for part in numbers if len(part)] or [lexicon.number(["\t"])]
    table = count_grams(numbers, 3, circular=True, pulse=pulse)
    words, singles = smooth(table, pulse=stage(pulse, 0.85, 1)), table.shortened(1)
    codes = code_points(sample.lower() if capitals else sample)
    costs = np.array([english.letters.read(codes).costs, brief.read(codes).costs])
    return Knowledge(
        letters,
        brief,
        words,
        {word: number for number, word in enumerate(lexicon.words()) if number},
        np.concatenate([[0], singles.counts]),
        english,
        float(fitted_weights(costs, np.ones(2))[0]),
        Typography(excerpts),
        capitals,
    )


def _excerpts(corpus: Corpus, count: int = 40, length: int = 500) -> Iterator[str]:
    """Passages spread evenly through the texts."""
    for text in corpus.texts:
        for start in range(0, len(text.content), max(length, corpus.size // count)):
            yield text.content[start : start + length]


def _well_counted(table: GramTable) -> GramTable:
    width = 1
    while width < min(5, table.width) and len(table.group_starts(width + 1)) * _USES_PER_GRAM < table.total:
        width += 1
    return table.shortened(width)
