"""The one table of what kind each character is."""

import threading
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markov_gui.core.text.symbols import Ints

LETTER = 1
"""A letter of a script that puts spaces between its words."""
DIGIT = 2
UNSPACED = 4
"""A letter of a script that shows no ends of words: Chinese, Japanese, Thai, Lao, Burmese or Khmer."""
WORD = LETTER | DIGIT | UNSPACED
ATTACHED = 8
"""An accent, a skin tone or an invisible character, which goes with whatever comes before it."""
SPACE = 16
APOSTROPHE = 32
HYPHEN = 64
STOP = 128
PAUSE = 256
QUOTE = 512
OTHER = 1024
"""Each character is just one of the kinds above. Those below add to them."""
BREAK = 2048
"""A `SPACE` that ends a line."""
UPPER = 4096
LATIN = 8192
IDEOGRAPH = 16384
"""An `UNSPACED` letter of Chinese or Japanese, which says about as much as a short word."""
FLAG = 32768
"""An `OTHER` that is half of a country's flag."""

APOSTROPHES = "'’‘ʼ‛＇`´"
HYPHENS = "-‐‑"
DASHES = "—–―"
QUOTES = '"“”„‚«»‹›「」『』'
PAUSES = ",;:()،؛，、；：（）" + DASHES
BREAKS = "\n\r\v\f\x85\u2028\u2029"
WIDE_STOPS = "。！？｡។៕။"
"""These end a sentence with no space after them."""
STOPS = ".!?…‼⁇⁈⁉‽।॥؟۔։።፧᙮᠃\u037e" + WIDE_STOPS
CLOSERS = "\"'”’“»«)]}）」』》】_*"
"""What may stand between a full stop and the end of its sentence."""
INVISIBLE = "\u00ad\u200c\u200d\u200e\u200f\u2060\ufeff" + "".join(map(chr, range(0xFE00, 0xFE10)))
"""Soft hyphens, joiners, direction marks and variation selectors: they shape a word but do not spell it."""
JOINER = "\u200d"

# Each of these is the inside of a regular expression's character class.
IDEOGRAPH_CLASS = (
    "\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\u3400-\u4dbf\u4e00-\u9fff"
    "\uf900-\ufaff\uff66-\uff9d\U00020000-\U000323af"
)
SOUTHEAST_ASIAN_CLASS = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
UNSPACED_CLASS = (
    f"{IDEOGRAPH_CLASS}{SOUTHEAST_ASIAN_CLASS}\u3001-\u303f\u3099-\u309c\u30fb\uff01-\uff65\uff9e\uff9f"
    "\u0f00-\u0fff\u1950-\u19df\u1a20-\u1aaf\ua000-\ua4cf\ua980-\ua9df"  # Tibetan, Tai, Yi and Javanese
)
"""The unspaced scripts with their marks and punctuation: no space goes between two of these."""
EXTENDER_CLASS = "\u0e33\u0eb3\uff9e\uff9f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
"""What Unicode keeps in one grapheme with the character before, though it is no combining mark."""
FLAG_CLASS = "\U0001f1e6-\U0001f1ff"

_LISTED = {
    **dict.fromkeys(APOSTROPHES, APOSTROPHE),
    **dict.fromkeys(HYPHENS, HYPHEN),
    **dict.fromkeys(STOPS, STOP),
    **dict.fromkeys(PAUSES, PAUSE),
    **dict.fromkeys(QUOTES, QUOTE),
    **dict.fromkeys(BREAKS, SPACE | BREAK),
    **dict.fromkeys(INVISIBLE, ATTACHED),
}
_LONGEST_GRAPHEME = 64


def _membership(character_class: str) -> Callable[[str], bool]:
    """A test for a class of ranges and single characters. Compiling wide ranges would slow each launch."""
    ranges: list[tuple[str, str]] = []
    characters = iter(character_class)
    for character in characters:
        ranges.append((ranges.pop()[0], next(characters)) if character == "-" else (character, character))
    return lambda character: any(low <= character <= high for low, high in ranges)


_is_ideograph, _is_southeast_asian, _is_unspaced, _is_extender, _is_flag = map(
    _membership, (IDEOGRAPH_CLASS, SOUTHEAST_ASIAN_CLASS, UNSPACED_CLASS, EXTENDER_CLASS, FLAG_CLASS)
)


@lru_cache(1 << 14)
def kind(character: str) -> int:
    if character in _LISTED:
        return _LISTED[character]
    if character.isspace():
        return SPACE
    if _is_ideograph(character):
        return UNSPACED | IDEOGRAPH
    category = _category(character)
    if category[0] == "M" or _is_extender(character):
        return ATTACHED
    if category == "Nd":
        return DIGIT
    if category[0] not in "LN":
        return OTHER | FLAG * _is_flag(character)
    if _is_southeast_asian(character):
        return UNSPACED
    return LETTER | UPPER * character.isupper() | LATIN * unicodedata.name(character, "").startswith("LATIN")


def _category(character: str) -> str:
    """The general category. For a character newer than Python's tables, `regex` may know it."""
    category = unicodedata.category(character)
    if category != "Cn":
        return category
    import regex  # A plain search is over before the library would have loaded.

    return next(
        (name for name in ("L", "M", "Nd", "N") if regex.match(rf"\p{{{name}}}", character)), category
    )


@lru_cache(1 << 14)
def is_unspaced(character: str) -> bool:
    """Whether it is a letter or a mark of a script that puts no spaces between words."""
    return _is_unspaced(character)


def is_grapheme_boundary(content: str, offset: int) -> bool:
    """Whether a cut here leaves whole what a reader sees as one character, by Unicode's rules (UAX 29)."""
    if not 0 < offset < len(content):
        return True
    if (pair := content[offset - 1 : offset + 1]).isascii() or pair[0] == "\n":
        return pair != "\r\n"
    import regex

    low = max(0, offset - _LONGEST_GRAPHEME)
    while low and _is_flag(content[low]) and _is_flag(content[low - 1]):  # Flags pair off from the first.
        low -= 1
    return any(
        grapheme.end() == offset - low for grapheme in regex.finditer(r"\X", content[low : offset + 1])
    )


class CharacterMap:
    """A function of one character, applied to arrays of code points. Each character is asked about once."""

    def __init__(self, function: Callable[[str], int], dtype: type | str) -> None:
        self._function, self._dtype = function, dtype
        self._successors: Ints | None = None  # One more than the value; 0 until asked.
        self._lock = threading.Lock()

    def __call__(self, codes: "Ints") -> "Ints":
        import numpy as np  # Tidying a short file is over before NumPy would have loaded.

        with self._lock:
            if self._successors is None:
                self._successors = np.zeros(0x110000, self._dtype)
            successors = self._successors.take(codes)
            if np.count_nonzero(successors) < successors.size:
                for code in np.flatnonzero(np.bincount(codes[successors == 0])).tolist():
                    self._successors[code] = self._function(chr(code)) + 1
                successors = self._successors.take(codes)
        successors -= 1
        return successors


kinds = CharacterMap(kind, "uint16")
