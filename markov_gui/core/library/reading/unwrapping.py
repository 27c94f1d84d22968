"""Rejoining hard-wrapped prose, and leaving alone the lines of verse, plays and lists.

A program that wraps text breaks a line only when the next word does not fit. So wrapped lines are
full, and break at any word, mostly before a small letter. A poet's lines are ragged, and break at
punctuation or before a capital. Each paragraph is judged on that evidence; where it has too little,
as with two lines, the paragraphs around it supply the width.

Lyrics in small letters with no punctuation give none of the poet's signs, and a few even lines can look
wrapped by chance. So paragraphs that have no sentence ending inside a line are also judged together:
a program wraps them all at one width and leaves their last lines short, and a poet does neither.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise

from markov_gui.core.library.reading.hyphens import BREAK, is_split, mended
from markov_gui.core.text import characters
from markov_gui.core.text.characters import CLOSERS, STOPS, WIDE_STOPS, is_unspaced, kind

_NARROWEST, _WIDEST = 28, 160
"""The widths at which prose is wrapped."""
_ROOMY = 56
"""Few lines of verse are this long, so wider paragraphs need less evidence."""

LINE_STOPS = frozenset(STOPS + ":：")
"""What a paragraph ends with."""
_PAUSES = LINE_STOPS | frozenset(characters.PAUSES) - frozenset("()（）")
_INNER_STOP = re.compile(rf"[{STOPS}](?:[{re.escape(CLOSERS)}]* +\S|(?<=[{WIDE_STOPS}])\w)")
_OPENERS = "\"'“‘„«»([_*¿¡"
_ITEM = re.compile(r"(?:[*•◦▪#>|+-]+|\d{1,3}[.)]|\d+:\d+)\s")
_SPEAKER = re.compile(r"[A-ZÀ-Þ][A-ZÀ-Þ' ]{2,30}[.:](?: |$)|[A-ZÀ-Þ]\w{1,20}(?: [A-Z]\w{1,20})?: ")
_PROGRAM, _CELLS, _GENE = map(re.compile, (r"[{}=\t|]", r",(?<=\S,)\S+,\S", r"[!-~]{25,}"))


@dataclass(slots=True)
class _Break:
    """The end of a line, with another line after it."""

    width: int
    needed: int
    """The width that the line would have had with the next word on it."""
    small: bool
    """The next line starts with a small letter, or in a script with no capitals, or in mid-word."""
    last: str
    firm: bool
    """The next line plainly starts something: it is set in, or is an item of a list."""


@dataclass(slots=True)
class _Paragraph:
    lines: list[str]
    breaks: list[_Break]
    width: int
    """The width at which it shows that it was wrapped, or 0."""

    @property
    def running(self) -> list[_Break]:
        return _running(self.breaks)

    @property
    def last_line(self) -> str:
        return self.lines[-1] or self.lines[-2]

    @property
    def ends_with_stop(self) -> bool:
        return self.last_line.rstrip(CLOSERS)[-1:] in LINE_STOPS

    @property
    def ends_full(self) -> bool:
        """Whether its last line is about as long as the rest, as a stanza's is."""
        lengths = sorted(len(line) for line in self.lines if line)
        return len(self.last_line) >= 0.7 * lengths[len(lengths) * 2 // 3]

    @property
    def has_sentences(self) -> bool:
        """Whether sentences end inside its lines. Thai and its neighbours would not show it."""
        if any(_is_southeast_asian(end.last) for end in self.breaks[:3]):
            return True
        return 8 * sum(1 for line in self.lines if _INNER_STOP.search(line)) >= len(self.breaks)


def unwrapped(text: str) -> str:
    """A stretch of text with each paragraph of prose on one line, and no space at the ends of lines."""
    *ended, unended = text.split("\n")
    wide = not text.isascii() and bool(_wide().search(text))
    paragraphs = []
    for block in "\n".join([*map(str.rstrip, ended), unended]).split("\n\n"):
        lines = block.split("\n")
        breaks = _breaks(lines, wide)
        paragraphs.append(_Paragraph(lines, breaks, _own_width(breaks)))
    for stanza in _stanzas(paragraphs):
        stanza.width = 0
    usual = _usual_width(paragraphs)
    at_spaces = _is_wrapped_at_spaces(paragraphs)
    joined = (
        _joined(each, _width(each, usual), at_spaces) if each.breaks else each.lines[0] for each in paragraphs
    )
    return mended("\n\n".join(joined))


@cache
def _wide() -> re.Pattern[str]:
    """Chinese and Japanese, which are twice as wide and break between any two characters."""
    return re.compile(f"[{characters.IDEOGRAPH_CLASS}\u3000-\u303f\u30fb\ufe30-\ufe6f\uff01-\uff65]")


def _is_southeast_asian(character: str) -> bool:
    """Whether it is of a script that has spaces only between phrases."""
    return character > "\x7f" and is_unspaced(character) and not _wide().match(character)


def _breaks(lines: list[str], wide: bool) -> list[_Break]:
    found = []
    indents = [len(line) - len(line.lstrip()) for line in lines]
    margin = min((indent for indent, line in zip(indents, lines, strict=True) if line), default=0)
    for n, (line, following) in enumerate(pairwise(lines)):
        words = following[indents[n + 1] :]
        first, last = words.lstrip(_OPENERS)[:1], line.rstrip(CLOSERS)[-1:]
        width, word = len(line), len(words.partition(" ")[0])
        if wide:
            width += len(_wide().findall(line))
            word = 3 if _wide().match(words) else word
        # Verse or a new paragraph is set in, but so is the rest of a hanging one: ask for two more signs.
        set_in = (
            indents[n + 1] > margin + 1 and (last in _PAUSES) + (width < _ROOMY) + (not first.islower()) > 1
        )
        item = _ITEM.match(words) and (last in _PAUSES or _ITEM.match(line.lstrip()))
        firm = bool(not line or not words or set_in or item)
        small = first.isalpha() and (not first.isupper() or (last == "-" and line[-2:-1].isalpha()))
        small = small or _is_southeast_asian(first)
        found.append(_Break(width, width + 1 + word, small, last, firm))
    return found


def _running(breaks: list[_Break]) -> list[_Break]:
    """The breaks at which a sentence runs on."""
    return [end for end in breaks if not end.firm and end.last not in LINE_STOPS]


def _own_width(breaks: list[_Break]) -> int:
    """The width at which this paragraph shows that it was wrapped, or 0."""
    running = _running(breaks)
    if not running:
        return 0
    width = sorted(end.width for end in running)[len(running) * 9 // 10]
    if not _NARROWEST <= width <= _WIDEST:
        return 0
    full = sum(end.needed > width * (0.85 if width >= _ROOMY else 0.97) for end in running)
    small = sum(end.small for end in running)
    paused = sum(end.last in _PAUSES for end in breaks if not end.firm and end.needed > width * 0.85)
    if width >= _ROOMY:
        wrapped = full >= 0.7 * len(running) and small >= 0.4 * len(running)
        wrapped = wrapped and paused <= max(2, 0.5 * full)
    else:
        wrapped = len(running) >= 3 and full >= 0.85 * len(running) and small >= 0.5 * len(running)
        wrapped = wrapped and paused <= 0.4 * full
    return width if wrapped else 0


def _stanzas(paragraphs: list[_Paragraph]) -> list[_Paragraph]:
    """The paragraphs that, taken together, do not show that a program broke their lines."""
    # A chorus is no new evidence. Lines that start with capitals are not in question.
    distinct = {each.lines[0]: each for each in paragraphs if any(end.small for end in each.breaks)}
    asked = [
        each for each in distinct.values() if 2 * sum(end.small for end in each.breaks) >= len(each.breaks)
    ]
    if _end_as_stanzas(asked) and (_share_at_one_width(asked) < 0.85 or not _end_with_stops(asked)):
        return paragraphs
    doubted = [each for each in asked if not each.has_sentences]
    if _are_wrapped(doubted):
        return []
    return [
        each
        for each in paragraphs
        if each.width and not each.has_sentences and not _are_wrapped([each], alone=True)
    ]


def _are_wrapped(paragraphs: list[_Paragraph], *, alone: bool = False) -> bool:
    """Whether paragraphs of one sentence or none were wrapped. One picked out `alone` must show more."""
    breaks = [end for each in paragraphs for end in each.running]
    exact = _share_at_one_width(paragraphs) >= 0.85
    if exact and len(breaks) >= (12 if alone else 8):  # So many would not agree by chance.
        return True
    end_short = sum(each.ends_full for each in paragraphs) < 0.6 * len(paragraphs)
    roomy = exact and breaks[0].width >= _ROOMY
    if _end_with_stops(paragraphs):
        return roomy or (end_short and (exact or not alone))
    return roomy and end_short and len(breaks) >= 2 and not alone


def _end_with_stops(paragraphs: list[_Paragraph]) -> bool:
    return 2 * sum(each.ends_with_stop for each in paragraphs) > len(paragraphs)


def _end_as_stanzas(paragraphs: list[_Paragraph]) -> bool:
    """Whether more of them end in a full line than chance allows: in prose about a third do."""
    count, full = len(paragraphs), sum(each.ends_full for each in paragraphs)
    # A few can do so all the same, and ordinary capitals are then the better evidence.
    in_small_letters = 2 * sum(each.lines[0].islower() for each in paragraphs) > count
    unspaced = any(is_unspaced(end.last) for each in paragraphs[:1] for end in each.breaks if end.last)
    if count < 10 and not (in_small_letters or unspaced):
        return False
    return full >= max(0.75 * count, 0.35 * count + 1.25 * count**0.5)


def _share_at_one_width(paragraphs: list[_Paragraph]) -> float:
    """The greatest share of the breaks that one width explains: the line fits, and the next word does not."""
    steps = [0] * (_WIDEST + 2)
    breaks = [end for each in paragraphs for end in each.running]
    for end in breaks:
        steps[min(end.width, _WIDEST + 1)] += 1
        steps[min(end.needed, _WIDEST + 1)] -= 1
    return max(accumulate(steps)) / max(1, len(breaks))


def _is_wrapped_at_spaces(paragraphs: list[_Paragraph]) -> bool:
    """Whether Thai or the like was wrapped by a program that knew no words in it, and so left wide gaps."""
    breaks = [
        end for each in paragraphs for end in each.breaks if _is_southeast_asian(end.last) and not end.firm
    ]
    width = max((end.width for end in breaks), default=0)
    forced = [end for end in breaks if end.needed > width]
    gaping = sum(end.width < width - 10 for end in forced)
    return len(forced) >= 0.95 * len(breaks) and gaping > 0.2 * len(forced)


def _usual_width(paragraphs: list[_Paragraph]) -> int:
    """The width at which most of the prose was wrapped, or 0 if there is next to none."""
    lines: Counter[int] = Counter()
    everything = sum(len(each.breaks) for each in paragraphs)
    for each in paragraphs:
        if each.width:
            lines[each.width] += len(each.breaks)
    if lines.total() < 0.1 * everything or not lines:
        return 0
    usual = sorted(lines.elements())[lines.total() // 2]
    return usual if usual >= _ROOMY or lines.total() >= 0.4 * everything else 0


def _is_code(line: str) -> bool:
    """Whether it is a line of a program, a table or a gene. One pattern for all is five times slower."""
    return bool(
        _PROGRAM.search(line) or "   " in line.strip() or _CELLS.search(line) or _GENE.fullmatch(line)
    )


def _width(paragraph: _Paragraph, usual: int) -> int:
    """The width at which the paragraph was wrapped, all told, or 0 if it is not wrapped prose."""
    lines, breaks, own = paragraph.lines, paragraph.breaks, paragraph.width
    opening = [line for line in lines[:6] if line]
    if sum(map(_is_code, opening)) * 2 > len(opening):
        return 0
    if own >= _ROOMY or (own and own >= 0.8 * usual > 0):
        return own
    open_ends = [end for end in breaks if not end.firm]
    if not usual or any(end.width > usual * 1.25 for end in open_ends):
        return 0
    full = [end for end in open_ends if end.needed > usual * 0.92]
    verse = (len(open_ends) >= 3 or lines[-1][:1].isspace()) and not any(end.small for end in breaks)
    return usual if 0 < len(open_ends) <= 2 * len(full) and not verse else 0


def _joined(paragraph: _Paragraph, width: int, at_spaces: bool) -> str:
    lines, breaks = paragraph.lines, paragraph.breaks
    parts = [lines[0]]
    for n, (line, following, end) in enumerate(zip(lines, lines[1:], breaks, strict=False)):
        words = following.lstrip()
        hyphenated = line[-1:] in ("-", "\u00ad", "‐") and line[-2:-1].isalpha() and words[:1].isalnum()
        if hyphenated and (end.width > width / 2 if width else end.small and is_split(line[:-1], words)):
            parts[-1] = parts[-1][:-1]
            parts += "" if line[-1] == "\u00ad" else BREAK, words
        elif width and _is_wrap(end, breaks[max(0, n - 1) : n + 2], words, width):
            parts += _gap(line, words, width, at_spaces), words
        else:
            parts += "\n", following
    return "".join(parts)


def _gap(line: str, following: str, width: int, at_spaces: bool) -> str:
    """What stood where the line was broken."""
    last, first = line[-1], following[0]
    if last.isascii() and first.isascii():
        return " "
    if _wide().match(last) or _wide().match(first) or kind(first) == characters.ATTACHED:
        return ""
    if not (is_unspaced(last) and is_unspaced(first)) or last in _PAUSES:
        return " "
    # Even a program that breaks at spaces has to cut a phrase that is longer than a line.
    phrase = len(line.rpartition(" ")[2]) + len(following.partition(" ")[0])
    return " " if at_spaces and (len(line) < width or phrase <= width) else ""


def _is_wrap(end: _Break, near: list[_Break], following: str, width: int) -> bool:
    if end.firm or end.width > width * 1.5:
        return False
    if end.last in LINE_STOPS and _SPEAKER.match(following):
        return False
    if not end.small and len(near) > 1 and not any(other.small for other in near):
        fullness = 1.0  # A run of capitals may be verse within a speech in prose.
    elif end.last in LINE_STOPS:
        fullness = 0.9
    else:
        fullness = 0.6 if following[0].islower() or _is_southeast_asian(following[0]) else 0.8
    return end.needed > width * fullness
