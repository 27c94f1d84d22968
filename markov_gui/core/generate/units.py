"""What a word chain walks over: words with the punctuation and spacing that follow them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.characters import ATTACHED, IDEOGRAPH, SPACE, is_unspaced, kinds
from markov_gui.core.text.corpus import Text, whole_word_pieces
from markov_gui.core.text.numbering import SpanNumbering, SymbolTable
from markov_gui.core.text.symbols import Ints, code_points, ranges

_BATCH = 1 << 13
_BLANK_RUN = re.compile(r"(\n[^\S\n]*+\n)(?:[^\S\n]*+\n)++")


def word_units(content: str) -> list[str]:
    """The content cut before each word, so each unit keeps the punctuation and spacing after it.

    Joined again they are the content, which is how a word model keeps a text's layout. Each Chinese
    or Japanese character counts as a word.
    """
    bounds = _unit_bounds(content).tolist()
    return list(map(content.__getitem__, map(slice, bounds, bounds[1:])))


def _unit_bounds(content: str) -> Ints:
    """Where each unit starts, and then the content's length."""
    flags = kinds(code_points(content))
    after_space = (flags[:-1] & SPACE > 0) & (flags[1:] & (SPACE | ATTACHED) == 0)
    bounds = np.ones(len(content) + 1, bool)
    bounds[1:-1] = after_space | (flags[1:] & IDEOGRAPH > 0)
    return np.flatnonzero(bounds)


def is_wide(character: str) -> bool:
    """Whether it is a Chinese or Japanese character or mark, after any of which a word may end."""
    return character >= "\u3000" and is_unspaced(character)


def blank_runs(content: str) -> list[tuple[int, int]]:
    """The spans of the blank lines that follow a blank line."""
    return [(run.end(1), run.end()) for run in _BLANK_RUN.finditer(content)]


def without_blank_runs(text: Text, progress: Progress = unwatched) -> Text:
    """The text as a chain should learn it. In a run of blank lines, a chain cannot count its way out."""

    def build() -> Text | None:
        if not any(map(_BLANK_RUN.search, whole_word_pieces(text.content, progress))):
            return None
        content = "".join(_BLANK_RUN.sub(r"\1", piece) for piece in whole_word_pieces(text.content, progress))
        return Text(text.title, content, text.key)

    return text.memo.get("without blank runs", build, progress) or text


@dataclass(frozen=True)
class UnitSequence:
    """`ids` is the text, and `vocabulary[id]` is the word."""

    ids: Ints
    vocabulary: list[str]
    lexicon: SymbolTable

    def resplit(self, split: Callable[[str], list[str]], progress: Progress = unwatched) -> "UnitSequence":
        """The same text with each unit split further. `split` sees each distinct unit only once."""
        lexicon = SymbolTable()
        numbered, counted = [], []
        for start in range(0, len(self.vocabulary), _BATCH):
            progress(0)
            batch = list(map(split, self.vocabulary[start : start + _BATCH]))
            numbered.append(lexicon.number(list(chain.from_iterable(batch))))
            counted.append(np.fromiter(map(len, batch), np.int64, len(batch)))
        parts, sizes = np.concatenate(numbered), np.concatenate(counted)
        firsts = np.cumsum(sizes) - sizes
        blocks = []
        for start in range(0, len(self.ids), 1 << 16):
            progress(0)
            ids = self.ids[start : start + (1 << 16)]
            blocks.append(parts.take(ranges(firsts.take(ids), sizes.take(ids))[1]))
        return UnitSequence(np.concatenate(blocks), lexicon.words(), lexicon)


def seam(content: str) -> str:
    """The spacing to put between a text's end and its start, so that their words do not run together."""
    head = content[:10_000]
    if content[-1].isspace():
        return ""
    return next((gap for gap in ("\n\n", "\n", " ") if gap in head), "")


def unit_sequence(text: Text, progress: Progress = unwatched) -> UnitSequence:
    """The text's `word_units`, the last of them followed by its `seam`."""

    def build() -> UnitSequence:
        numbering, blocks, left = SpanNumbering(len(text.content) // 4), [], len(text.content)
        for piece in whole_word_pieces(text.content, progress):
            left -= len(piece)
            piece += "" if left else seam(text.content)
            bounds = _unit_bounds(piece)
            blocks.append(numbering(piece, bounds[:-1], bounds[1:]))
        return UnitSequence(np.concatenate(blocks), numbering.lexicon.words(), numbering.lexicon)

    return text.memo.get("unit_sequence", build, progress)
