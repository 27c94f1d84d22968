"""Rejoining hard-wrapped prose, and leaving alone the lines of verse, plays and lists.

A program that wraps text breaks a line only when the next word does not fit. So wrapped lines are
full, and break at any word, mostly before a small letter. A poet's lines are ragged, and break at
punctuation or before a capital. Each paragraph is judged on that evidence; where it has too little,
as with two lines, the paragraphs around it supply the width.
"""

import re
from collections import Counter
from dataclasses import dataclass

from markov_gui.core.reading.hyphens import BREAK, mended

_NARROWEST, _WIDEST = 28, 160
"""The widths at which prose is wrapped."""
_ROOMY = 56
"""Few lines of verse are this long, so wider paragraphs need less evidence."""

_UNSPACED = re.compile("[\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe6f\uff00-\uffef\U00020000-\U0003ffff]")
"""Chinese and Japanese, which are twice as wide and break between any two characters."""
_STOPS = frozenset(".!?:…。！？：")
_PAUSES = _STOPS | frozenset(",;—，、；﹔")
_CLOSERS = "\"'”’»«)]_*」』"
_OPENERS = "\"'“‘„«»([_*¿¡"
_ITEM = re.compile(r"(?:[*•◦▪#>|+-]+|\d{1,3}[.)]|\d+:\d+)\s")
_SPEAKER = re.compile(r"[A-ZÀ-Þ][A-ZÀ-Þ' ]{2,30}[.:](?: |$)|[A-ZÀ-Þ]\w{1,20}(?: [A-Z]\w{1,20})?: ")
_CODE = re.compile(r"[{}=\t|]|\S {3,}\S|\S,\S+,\S")


@dataclass(slots=True)
class _Break:
    """The end of a line, with another line after it."""

    width: int
    needed: int
    """The width that the line would have had with the next word on it."""
    small: bool
    """The next line starts with a small letter, or in a script that has no capitals."""
    last: str
    firm: bool
    """The next line plainly starts something: it is indented further, or is an item or a table's row."""


def unwrapped(text: str) -> str:
    """A stretch of text with each paragraph of prose on one line, and no space at the ends of lines."""
    *ended, unended = text.split("\n")
    lines = [*map(str.rstrip, ended), unended]
    unspaced = not text.isascii() and bool(_UNSPACED.search(text))
    paragraphs = [block.split("\n") for block in "\n".join(lines).split("\n\n")]
    breaks = [_breaks(paragraph, unspaced) for paragraph in paragraphs]
    widths = list(map(_own_width, breaks))
    usual = _usual_width(breaks, widths)
    joined = [
        _joined(paragraph, ends, width or _borrowed_width(ends, usual), usual) if ends else paragraph[0]
        for paragraph, ends, width in zip(paragraphs, breaks, widths, strict=True)
    ]
    return mended("\n\n".join(joined))


def _breaks(lines: list[str], unspaced: bool) -> list[_Break]:
    found = []
    for n in range(1, len(lines)):
        line, following = lines[n - 1], lines[n]
        words = following.lstrip()
        first = words.lstrip(_OPENERS)[:1]
        width, word = len(line), len(words.partition(" ")[0])
        if unspaced:
            width += len(_UNSPACED.findall(line))
            word = 3 if _UNSPACED.match(words) else word
        firm = (
            not line
            or not words
            or (len(following) > len(words) and _starts_indented(lines, n))
            or bool(_ITEM.match(words) and (line[-1] in _PAUSES or _ITEM.match(line.lstrip())))
        )
        small = first.isalpha() and not first.isupper()
        found.append(_Break(width, width + 1 + word, small, line.rstrip(_CLOSERS)[-1:], firm))
    return found


def _starts_indented(lines: list[str], n: int) -> bool:
    """Whether a line is set in from the one before, other than as the second of a hanging paragraph."""
    before, indent = (len(line) - len(line.lstrip()) for line in lines[n - 1 : n + 1])
    hanging = lines[n - 1][-1] not in _PAUSES and lines[n].lstrip()[0].islower()
    return indent > before and not hanging


def _own_width(breaks: list[_Break]) -> int:
    """The width at which this paragraph shows that it was wrapped, or 0."""
    running = [end for end in breaks if not end.firm and end.last not in _STOPS]
    if not running:
        return 0
    width = sorted(end.width for end in running)[len(running) * 9 // 10]
    if not _NARROWEST <= width <= _WIDEST:
        return 0
    full = sum(end.needed > width * (0.85 if width >= _ROOMY else 0.97) for end in running)
    small = sum(end.small for end in running)
    paused = sum(end.last in _PAUSES for end in breaks if end.needed > width * 0.85)
    if width >= _ROOMY:
        wrapped = full >= 0.7 * len(running) and small >= 0.4 * len(running)
    else:
        wrapped = len(running) >= 3 and full >= 0.85 * len(running) and small >= 0.5 * len(running)
        wrapped = wrapped and paused <= 0.4 * len(breaks)
    return width if wrapped else 0


def _usual_width(breaks: list[list[_Break]], widths: list[int]) -> int:
    """The width at which most of the prose was wrapped, or 0 if there is next to none."""
    lines: Counter[int] = Counter()
    for ends, width in zip(breaks, widths, strict=True):
        if width:
            lines[width] += len(ends)
    if lines.total() < 0.1 * sum(map(len, breaks)) or not lines:
        return 0
    return sorted(lines.elements())[lines.total() // 2]


def _borrowed_width(breaks: list[_Break], usual: int) -> int:
    """The usual width, if this paragraph's lines are full at it, or 0."""
    open_ends = [end for end in breaks if not end.firm]
    if not usual or any(end.width > usual * 1.25 for end in open_ends):
        return 0
    full = [end for end in open_ends if end.needed > usual * 0.92]
    capitals = len(full) >= 4 and not any(end.small for end in full)
    return usual if len(full) >= 0.5 * len(open_ends) and not capitals else 0


def _joined(lines: list[str], breaks: list[_Break], width: int, usual: int) -> str:
    if width and sum(bool(_CODE.search(line)) for line in lines[:6]) * 2 > len(lines[:6]):
        width = 0
    parts = [lines[0]]
    for line, following, end in zip(lines, lines[1:], breaks, strict=False):
        words = following.lstrip()
        hyphenated = line[-1:] in ("-", "\u00ad", "‐") and line[-2:-1].isalpha() and words[:1].isalnum()
        if hyphenated and (width or end.small) and end.width >= (width / 2 or 12):
            parts[-1] = parts[-1][:-1]
            parts += "" if line[-1] == "\u00ad" else BREAK, words
        elif width and _is_wrap(end, words, width):
            parts += "" if _UNSPACED.match(line[-1]) or _UNSPACED.match(words) else " ", words
        else:
            parts += "\n", following
    return "".join(parts)


def _is_wrap(end: _Break, following: str, width: int) -> bool:
    if end.firm or end.width > width * 1.5:
        return False
    if end.last in _STOPS:
        return end.needed > width * 0.9 and not _SPEAKER.match(following)
    return end.needed > width * (0.6 if end.small and following[0].islower() else 0.8)
