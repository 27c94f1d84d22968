"""The plain form in which texts meet a language's models, and its tokens.

Books differ in their quotation marks, dashes and line breaks far more than in their words. So every
quotation mark becomes `'`, every long dash `—`, and a line break with the white space around it a space.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import repeat

import numpy as np

from markov_gui.core.text.characters import UNSPACED_CLASS
from markov_gui.core.text.folding import fold, fold_punctuation
from markov_gui.core.text.symbols import Ints, Mask, code_points
from markov_gui.core.text.tokens import Tokeniser

_TOKENISER = Tokeniser(punctuation=True)
_UNSPACED = f"[{UNSPACED_CLASS}]"
_LINE_END = r"(?<!\s)\s*\n\s*"
_WITHIN_WORD = rf"\n(?:(?<={_UNSPACED}\n)|(?={_UNSPACED})|(?<=\S{{40}}\n))"
"""In Chinese, or in a long run such as DNA, the end of a line is not the end of a word."""

_folded = lru_cache(1 << 16)(fold)


def plain(text: str) -> str:
    if "\n" in text:
        text = re.sub(_WITHIN_WORD, "", re.sub(_LINE_END, "\n", text))
    return unicodedata.normalize("NFC", fold_punctuation(re.sub(r"[^\S ]", " ", text)))


def tokens(plain_text: str) -> list[str]:
    """The tokeniser's words and marks, as the models read them.

    A closing 's is a token of its own, so that every noun has a possessive. A run of hyphens is one token,
    and an opening quotation mark keeps the space before it. A line break is a token too, so that many
    short texts can be joined by one and split at once, which is far quicker.
    """
    starts, ends = _TOKENISER.spans(plain_text)
    codes = code_points(plain_text + "\0")  # The last also serves as what comes before the first.
    quote, hyphen = codes == ord("'"), codes == ord("-")
    possessives = (
        ends[(ends - starts > 2) & quote.take(ends - 2, mode="clip") & (codes[ends - 1] == ord("s"))] - 2
    )
    breaks = np.flatnonzero(codes == ord("\n"))
    first = ~(hyphen[starts] & hyphen[starts - 1])
    starts, ends = starts[first], ends[np.roll(first, -1)]
    starts -= quote[starts] & (codes[starts - 1] == ord(" "))
    starts = np.sort(np.concatenate([starts, possessives, breaks]), kind="stable")
    ends = np.sort(np.concatenate([ends, possessives, breaks + 1]), kind="stable")
    return [plain_text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def lowered(written: Sequence[str]) -> tuple[list[str], Mask]:
    """The words folded, and which had a capital."""
    folded = {word: _folded(word) for word in set(written)}
    raised = {word for word in folded if word != word.lower()}
    capitals = np.fromiter(map(raised.__contains__, written), bool, len(written))
    return list(map(folded.__getitem__, written)), capitals


def numbered(vocabulary: Mapping[str, int], words: Sequence[str]) -> Ints:
    """Each word's number, or 0."""
    return np.fromiter(map(vocabulary.get, words, repeat(0)), np.int64, len(words))


def continues(words: Sequence[str]) -> Mask:
    """Which words leave a sentence unfinished, so that the next has no need of a capital."""
    unfinished = {word for word in set(words) if word[-1:].isalpha() or word == ","}
    return np.fromiter(map(unfinished.__contains__, words), bool, len(words))


def casing(listed: Sequence[str], numbers: Ints, capitals: Mask) -> Ints:
    """Each listed word's uses within a sentence: a row without a capital, and a row with one."""
    within = np.roll(continues(listed).take(numbers), 1)
    rows = [
        np.bincount(numbers[within & (capitals == kind)], minlength=len(listed)) for kind in (False, True)
    ]
    return np.array(rows, np.uint32)
