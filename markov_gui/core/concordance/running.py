"""A text as a row of whole words, under the vocabulary's numbers."""

import re
from dataclasses import dataclass

import numpy as np

from markov_gui.core.concordance.scanning import each, scan
from markov_gui.core.concordance.vocabulary import Tally, Vocabulary
from markov_gui.core.progress import Progress, stage
from markov_gui.core.text.abbreviations import is_abbreviation
from markov_gui.core.text.characters import STOPS, WIDE_STOPS
from markov_gui.core.text.corpus import Shape, Text
from markov_gui.core.text.shapes import shape_of
from markov_gui.core.text.symbols import Ints, ranges
from markov_gui.core.text.tokens import Tokens

_BLOCK = 1 << 19
_STOP = rf"[{re.escape(STOPS)}]\S{{0,8}}\s|[{WIDE_STOPS}，、：；]"
"""In a script without spaces every pause ends a phrase, since nothing else would show where it was."""
_ONE_A_LINE = (Shape.CHAT, Shape.LINES, Shape.NAMES)
_CARRIES_ON, _FULL_STOP, _ENDS = range(3)
_LONGEST_GAP = 200


@dataclass(frozen=True, eq=False)
class RunningWords:
    """`joined` holds, in order, the index's tokens that only continue a word, as the s of king's does."""

    words: Ints
    joined: Ints

    def places(self, tokens: Ints) -> Ints:
        """Where the word that holds each token stands in the row."""
        return tokens - self.joined.searchsorted(tokens.astype(self.joined.dtype), "right")


def sentence_around(openers: Ints, places: Ints, size: int) -> tuple[Ints, Ints]:
    """Where the sentence that holds each of these places begins, and where it ends, among `size` tokens."""
    edges = np.concatenate([[0], openers, [size]])
    number = openers.searchsorted(places.astype(openers.dtype), "right")
    return edges.take(number), edges.take(number + 1)


def running_words(vocabulary: Vocabulary, text: int, progress: Progress) -> RunningWords:
    def build() -> RunningWords:
        tally, word_of_form = vocabulary.tallies[text], vocabulary.word_of_form[text]
        ids, elisions = tally.index.tokens.ids, tally.elisions
        narrow = word_of_form.astype(np.min_scalar_type(len(vocabulary.keys)))
        words = np.empty(len(ids), narrow.dtype)
        for start in range(0, len(ids), _BLOCK):
            progress(start / len(ids))
            narrow.take(ids[start : start + _BLOCK], out=words[start : start + _BLOCK], mode="clip")
        words[elisions.firsts] = narrow.take(tally.elided_forms(np.arange(len(elisions.firsts))))
        joined = ranges(elisions.firsts + 1, elisions.lasts - elisions.firsts)[1]
        return RunningWords(np.delete(words, joined), joined)

    return vocabulary.memo.get((RunningWords, text), build, progress)


def sentence_openers(tally: Tally, progress: Progress) -> Ints:
    tokens = tally.index.tokens
    return tokens.memo.get(sentence_openers, lambda: _openers(tally.text, tokens, progress), progress)


def _openers(text: Text, tokens: Tokens, progress: Progress) -> Ints:
    """The tokens, after the first, that begin a sentence or a paragraph; in a chat or a list, a line too.

    This judges each distinct gap once, where `sentences_of` visits every stop.
    """
    ends = re.compile(_STOP + (r"|\n" if shape_of(text) in _ONE_A_LINE else r"|\n[^\S\n]*\n")).search

    def kind(gap: str) -> int:
        gap = gap[:_LONGEST_GAP]
        return _ENDS if ends(gap.removeprefix(".")) else _FULL_STOP if ends(gap) else _CARRIES_ON

    gaps, quiet = tokens.gaps(progress), stage(progress, 1, 1)
    kinds = each(kind, gaps.forms, quiet)
    openers = scan(gaps.ids, kinds != _CARRIES_ON, quiet)
    openers = openers[(openers > 0) & (openers < len(tokens))]
    doubtful, before = kinds.take(gaps.ids.take(openers)) == _FULL_STOP, tokens.ids.take(openers - 1)
    forms = np.flatnonzero(np.bincount(before[doubtful], minlength=1)).tolist() or [0]
    abbreviated = np.zeros(len(tokens.vocabulary), bool)
    abbreviated[forms] = each(is_abbreviation, [tokens.vocabulary[form] for form in forms], quiet)
    return np.compress(~(doubtful & abbreviated.take(before)), openers)
