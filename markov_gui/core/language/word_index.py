"""Finding the words of a list by how they begin or end."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from markov_gui.core.text.symbols import Ints

_LAST_CHARACTER = chr(0x10FFFF)


@dataclass(frozen=True)
class WordIndex:
    """`alphabetical` holds the words' numbers in order of their spellings, and `by_ending` in order of
    their spellings read backwards."""

    words: Sequence[str]
    alphabetical: Ints
    by_ending: Ints

    @classmethod
    def of(cls, words: Sequence[str]) -> "WordIndex":
        backwards = [word[::-1] for word in words]
        orders = (sorted(range(len(words)), key=spellings.__getitem__) for spellings in (words, backwards))
        return cls(words, *(np.array(order, np.uint32) for order in orders))

    def number(self, word: str) -> int:
        """Or 0, if it is not listed."""
        order = self.alphabetical.data
        number: int = order[bisect_right(order, word, key=self.words.__getitem__) - 1]
        return number if self.words[number] == word else 0

    def beginning(self, head: str) -> Ints:
        """The longer words that begin so."""
        return _continuing(self.alphabetical, head, self.words.__getitem__)

    def ending(self, tail: str) -> Ints:
        """The longer words that end so."""
        return _continuing(self.by_ending, tail[::-1], lambda number: self.words[number][::-1])


def _continuing(order: Ints, start: str, spelling: Callable[[int], str]) -> Ints:
    low = bisect_right(order.data, start, key=spelling)
    return order[low : bisect_right(order.data, start + _LAST_CHARACTER, low, key=spelling)]
