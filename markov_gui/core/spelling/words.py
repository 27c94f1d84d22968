"""The words of a text that the checker can judge, and what lies between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text import characters as table
from markov_gui.core.text.abbreviations import is_abbreviation
from markov_gui.core.text.corpus import whole_word_pieces
from markov_gui.core.text.folding import fold, unaccented
from markov_gui.core.text.symbols import Ints, Mask, among, characters, code_points
from markov_gui.core.text.tokens import WORDS

FOREIGN = table.LETTER | table.UNSPACED
"""Words of other scripts count as part of a gap, so these are their kinds there."""
PIECE = 1 << 17


@dataclass(frozen=True)
class TextWords:
    """The words of a text in order. `gaps[n]` has the kinds of all characters between words n - 1 and n."""

    content: str
    spellings: list[str]
    starts: Ints
    ends: Ints
    gaps: Ints
    """One longer than the others: the last follows the last word."""
    closers: Ints
    """The kind of the character that follows each word."""
    capitals: Mask
    """Begins with a capital."""
    literal: Mask
    """Part of an address, a file name, a tag or a piece of code."""
    curly_from: int
    """The offset from which the text is known to use curly apostrophes."""

    def __len__(self) -> int:
        return len(self.spellings)

    def span(self, first: int, last: int) -> tuple[str, int]:
        """The text from one word to another, and its offset."""
        start = int(self.starts[first])
        return self.content[start : self.ends[last]], start

    def following(self, n: int) -> str:
        """The next word, or "" after the last."""
        return "".join(self.spellings[n + 1 : n + 2])

    def character_before(self, n: int) -> str:
        return self.content[max(self.starts[n] - 1, 0) : self.starts[n]]

    @property
    def hyphenated(self) -> Mask:
        """Whether each word has a hyphen on either side."""
        hyphenated: Mask = (self.gaps[:-1] | self.gaps[1:]) & table.HYPHEN > 0
        return hyphenated

    def opens_sentence(self, n: int) -> bool:
        """Whether the word's place could explain a capital."""
        if n == 0 or self.gaps[n] & (table.BREAK | table.QUOTE | table.APOSTROPHE | table.OTHER):
            return True
        if self.gaps[n] & table.STOP:
            return not (self.content[self.ends[n - 1]] == "." and is_abbreviation(self.spellings[n - 1]))
        return self.content[self.ends[n - 1]] == ":"

    def styled(self, start: int, typed: str, correction: str) -> str:
        """The correction with the capitals of what was typed there, and the text's kind of apostrophe."""
        if "’" in typed or (start >= self.curly_from and "'" not in typed):
            correction = correction.replace("'", "’")
        if typed.isupper() and len(typed) > 1:
            return correction.upper()
        if " " in typed and typed.istitle():
            return " ".join(word[:1].upper() + word[1:] for word in correction.split(" "))
        return correction[:1].upper() + correction[1:] if typed[:1].isupper() else correction


def find_words(content: str, curly: bool = False) -> TextWords:
    codes = code_points(f" {content} ")
    kinds = table.kinds(codes)
    kinds[codes == ord("\t")] |= table.BREAK  # The cells of a row are no sentence.
    starts, ends = (np.add(edges, 1, dtype=np.intp) for edges in WORDS.spans(content))
    if not content.isascii():
        latin = ~np.logical_or.reduceat(
            np.append(foreign_letters(kinds), False), np.append(starts, len(kinds))
        )[:-1]
        starts, ends = starts[latin], ends[latin]
    lengths = np.diff(np.column_stack([starts, ends]).ravel(), prepend=0, append=len(codes))
    inside = np.repeat(np.arange(len(lengths)) % 2 == 1, lengths)
    spellings = characters(np.where(inside, codes, ord(" "))).split()
    gaps = np.bitwise_or.reduceat(np.where(inside, 0, kinds), np.append(0, ends))
    literal = _literal(codes, kinds, inside, starts)
    curly_from = 0 if curly else content.find("’") % (len(content) + 1)
    capitals = kinds[starts] & table.UPPER > 0
    return TextWords(
        content, spellings, starts - 1, ends - 1, gaps, kinds[ends], capitals, literal, curly_from
    )


def foreign_letters(kinds: Ints) -> Mask:
    foreign: Mask = (kinds & FOREIGN > 0) & (kinds & table.LATIN == 0)
    return foreign


def _literal(codes: Ints, kinds: Ints, inside: Mask, starts: Ints) -> Mask:
    """The words that share a run of characters, unbroken by spaces or dashes, with a sign of an address."""
    marks = np.flatnonzero(kinds & (table.STOP | table.OTHER))
    mark, before, after = codes[marks], codes[marks - 1], codes[marks + 1]
    leads, joins = inside[marks + 1], inside[marks - 1] & inside[marks + 1]
    new_sentence = (before >= ord("a")) & (after >= ord("A")) & (after <= ord("Z"))
    signs = marks[
        (leads & among(mark, b"@#\\$"))
        | (joins & among(mark, b"_="))
        | (joins & (mark == ord(".")) & ~new_sentence)
        | (leads & ~joins & (mark == ord("/")))
    ]
    if not len(signs):
        return np.zeros(len(starts), bool)
    borders = np.flatnonzero((kinds & table.SPACE > 0) | foreign_letters(kinds) | (codes == ord("—")))
    run = np.searchsorted(borders, signs)
    edges = np.zeros(len(starts) + 1, np.int32)
    np.add.at(edges, np.searchsorted(starts, borders[run - 1]), 1)
    np.add.at(edges, np.searchsorted(starts, borders[run]), -1)
    return np.cumsum(edges[:-1]) > 0


@lru_cache(1 << 12)
def headword(word: str) -> str:
    """A word as the lexicon and the lists hold it: small letters, no accents, a straight apostrophe."""
    return unaccented(fold(word.replace("’", "'")))  # Folding is far quicker for ASCII.


def owner(word: str) -> str:
    """The word without a possessive ending."""
    return word[:-2] if len(word) > 3 and word[-1] in "sS" and word[-2] in table.APOSTROPHES else word


def line_pieces(content: str, progress: Progress = unwatched, size: int = PIECE) -> Iterator[str]:
    """Pieces that end with a line, unless one line is longer than a piece."""
    held = ""
    for piece in whole_word_pieces(content, progress, size):
        held += piece
        cut = held.rfind("\n") + 1 or len(held)
        yield held[:cut]
        held = held[cut:]
    if held:
        yield held
