"""Candidates for a gap of unknown length: words that fit what is left of one, and short runs of letters."""

from itertools import islice, takewhile

import numpy as np

from markov_gui.core.language.tokens import lowered, numbered, tokens
from markov_gui.core.language.word_index import WordIndex
from markov_gui.core.ngrams.kneser_ney import Floats, KneserNey
from markov_gui.core.repair.mixture import ModelMixture
from markov_gui.core.repair.search import Search, Site
from markov_gui.core.repair.typography import GAP
from markov_gui.core.text.characters import ATTACHED, LETTER, UNSPACED, kind
from markov_gui.core.text.symbols import Ints

_LETTERS, _LETTERS_WITHOUT_WORDS = 3, 6
_TRIED, _KEPT = 3000, 30


class StretchSearch:
    """Proposes fillings of one character or more for the place between two pieces of a plain message."""

    def __init__(self, mixture: ModelMixture, search: Search) -> None:
        self._mixture = mixture
        self._search = search
        self._matches: dict[tuple[str, str], list[str]] = {}

    def fillings(self, before: str, after: str) -> list[str]:
        start, end = _letters(before[::-1])[::-1], _letters(after)
        found = []
        # The letters on either side may be part of the lost word, or have lost the space before it.
        for head in dict.fromkeys([start, ""]):
            for tail in dict.fromkeys([end, ""]):
                left, right = before.removesuffix(head), after.removeprefix(tail)
                for word in self._likeliest(self._matching(head.lower(), tail.lower()), left, right):
                    middle = word[len(head) : len(word) - len(tail)]
                    forms = [middle] if head else [middle, middle.capitalize()]
                    found += [" " * (head != start) + form + " " * (tail != end) for form in forms]
        longest = _LETTERS if found and self._mixture.general_share else _LETTERS_WITHOUT_WORDS
        for fillings in self._search.fillings(Site(before, GAP * n, after) for n in range(1, longest + 1)):
            found += fillings[:8]
        return list(dict.fromkeys(found))

    def _matching(self, head: str, tail: str) -> list[str]:
        """The commonest longer words that begin and end so."""
        if (head, tail) not in self._matches:
            models = self._mixture.models
            words = _commonest(models.word_index, head, tail, models.uses)
            if self._mixture.general_share:
                words += _commonest(models.language.index, head, tail)
            self._matches[head, tail] = list(dict.fromkeys(words))
        return self._matches[head, tail]

    def _likeliest(self, words: list[str], left: str, right: str) -> list[str]:
        models = self._mixture.models
        sides = lowered(tokens(left))[0][-2:], lowered(tokens(right))[0][:2]
        surprisals = [
            _surprisals_between(models.words, models.vocabulary, words, *sides),
            _surprisals_between(models.language.word_model, models.language.numbers, words, *sides),
        ]
        totals = self._mixture.between(*surprisals).sum(axis=1)
        return [words[n] for n in totals.argsort(kind="stable")[:_KEPT]]


def _commonest(index: WordIndex, head: str, tail: str, uses: Ints | None = None) -> list[str]:
    """Without `uses`, the commonest words are the first."""
    numbers = np.sort(index.beginning(head) if len(head) >= len(tail) else index.ending(tail))
    if uses is not None:
        numbers = numbers.take(np.argsort(-uses.take(numbers), kind="stable"))
    words = map(index.words.__getitem__, numbers.data)
    fitting = (word for word in words if word.startswith(head) and word.endswith(tail))
    return list(
        islice((word for word in fitting if len(word) > len(head + tail) and word[0].isalpha()), _TRIED)
    )


def _letters(text: str) -> str:
    """Those that it starts with."""
    return "".join(takewhile(lambda character: kind(character) & (LETTER | UNSPACED | ATTACHED), text))


def _surprisals_between(
    model: KneserNey, vocabulary: dict[str, int], words: list[str], left: list[str], right: list[str]
) -> Floats:
    """A row for each word: its surprisal after `left`, and then the surprisals of `right`."""
    rows = np.tile(numbered(vocabulary, [*left, "", *right]), (len(words), 1))
    rows[:, len(left)] = numbered(vocabulary, lowered(words)[0])
    return model.read_rows(rows)[:, len(left) :]
