"""What a table counts, letters or words, and how its symbols are spelt."""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from markov_gui.core import limits
from markov_gui.core.errors import UserError
from markov_gui.core.ngrams.counting import GramTable, count_grams, merge
from markov_gui.core.ngrams.letters import check_order, textbook_table
from markov_gui.core.progress import Progress, in_stages, stage, unwatched
from markov_gui.core.text.characters import is_unspaced
from markov_gui.core.text.corpus import Corpus, Text, sample_of
from markov_gui.core.text.symbols import Ints, typed, visible
from markov_gui.core.text.tokens import TEXTBOOK_WORDS, WORDS_AND_MARKS, Tokens, tokens_of

_SORTED_AT_ONCE = 1 << 15
"""One call of `sorted` holds the GIL throughout."""
_UNSPACED_SHARE = 0.2
"""A text with more Chinese or the like than this does not part its words with spaces."""


class Units:
    """Characters, whose symbols are their code points."""

    name = "character"

    def spell(self, symbols: Iterable[int]) -> str:
        """A gram as a string, which `symbols` reads back."""
        return "".join(map(chr, symbols))

    def symbols(self, gram: str) -> list[int]:
        return list(map(ord, gram))

    def shown(self, gram: str) -> str:
        return visible(gram)

    def prose(self, symbols: Iterable[int]) -> str:
        """A walk as running text."""
        return self.spell(symbols)

    def rows_starting(self, table: GramTable, start: str) -> tuple[int, int]:
        """The rows whose k-grams begin with what someone typed, or with as much as a k-gram can hold."""
        return table.span(self.symbols(typed(start)[: table.width - 1]))


@dataclass(frozen=True, eq=False)
class Words(Units):
    """Words, whose symbols are their places in the sorted `vocabulary`. Grams thus sort as they read."""

    vocabulary: Sequence[str]
    name = "word"

    def spell(self, symbols: Iterable[int]) -> str:
        return " ".join(map(self.vocabulary.__getitem__, symbols))

    def symbols(self, gram: str) -> list[int]:
        places = ((bisect_left(self.vocabulary, word), word) for word in gram.split())
        return [place if word in self.vocabulary[place : place + 1] else -1 for place, word in places]

    def shown(self, gram: str) -> str:
        return " ".join(map(visible, gram.split()))

    def prose(self, symbols: Iterable[int]) -> str:
        words = ["", *map(self.vocabulary.__getitem__, symbols)]
        return "".join(
            " " * bool(before and not (is_unspaced(before[-1]) or is_unspaced(word[0]))) + word
            for before, word in pairwise(words)
        )

    def rows_starting(self, table: GramTable, start: str) -> tuple[int, int]:
        """The last word may be unfinished, unless a space follows it."""
        words, order = _spaced(start).split(), table.width - 1
        if not words or len(words) > order or start[-1].isspace():
            return table.span(self.symbols(" ".join(words[:order])))
        *whole, begun = words
        rows = range(*table.span(self.symbols(" ".join(whole))))

        def first_from(word: str) -> int:
            symbol = bisect_left(self.vocabulary, word)
            return rows.start + bisect_left(rows, symbol, key=lambda row: table.symbol(row, len(whole)))

        return first_from(begun), first_from(begun + chr(0x10FFFF))


LETTERS = Units()


def counted(
    corpus: Corpus, order: int, by_words: bool, progress: Progress = unwatched
) -> tuple[GramTable, Units]:
    """The table of that order. Each text is its own circle, and their counts add."""
    if not by_words:
        return textbook_table(corpus, order, progress), LETTERS
    check_order(order, limits.WORD_ORDER)
    words, texts = corpus.memo.get(_numbered, lambda: _numbered(corpus, stage(progress, 0, 0.6)), progress)
    counting = stage(progress, 0.6, 1)
    tables = [count_grams([symbols], order + 1, circular=True, progress=counting) for symbols in texts]
    return merge(tables, counting), words


def _numbered(corpus: Corpus, progress: Progress) -> tuple[Words, list[Ints]]:
    """The words of all the texts, and each text as their symbols."""
    texts = [_tokens(text, part) for text, part in in_stages(corpus.texts, stage(progress, 0, 0.8))]
    runs = []
    for tokens in texts:
        for start in range(0, len(tokens.vocabulary), _SORTED_AT_ONCE):
            progress(0.8)
            runs.append(sorted(tokens.vocabulary[start : start + _SORTED_AT_ONCE]))
    vocabulary = [word for word, _ in groupby(heapq.merge(*runs))]
    progress(0.9)
    places = {word: place for place, word in enumerate(vocabulary)}
    symbols = [np.array([places[word] for word in tokens.vocabulary], np.uint32) for tokens in texts]
    return Words(vocabulary), [own.take(tokens.ids) for own, tokens in zip(symbols, texts, strict=True)]


def _tokens(text: Text, progress: Progress) -> Tokens:
    """What lies between white space or, in a script that has none, each character."""
    sample = sample_of(text.content, 600)
    unspaced = sum(map(is_unspaced, sample)) > _UNSPACED_SHARE * len(sample)
    tokens = tokens_of(text, WORDS_AND_MARKS if unspaced else TEXTBOOK_WORDS, progress)
    if not len(tokens):
        raise UserError(f"{text.title} holds only blank space, so it has no words to count.")
    return tokens


def _spaced(start: str) -> str:
    """Chinese may be typed without spaces between its characters."""
    return "".join(f" {character} " if is_unspaced(character) else character for character in start)
