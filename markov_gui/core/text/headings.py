"""The headings of a text's chapters, scenes and parts.

A heading is a short paragraph that begins with a label such as "Chapter 4", in one of several languages.
Where a text has no such chapters, bare numbers that count upwards and titles in capitals serve instead.
Headings with next to nothing between them are a table of contents.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise, zip_longest

from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.corpus import Text


class Level(IntEnum):
    VOLUME = 0
    PART = 1
    BOOK = 2
    TITLE = 3
    CHAPTER = 4


@dataclass(frozen=True)
class Heading:
    """`text` is as it is written, on one line. `label` is enough of it to cite: "Chapter 4"."""

    start: int
    end: int
    text: str
    label: str
    level: Level
    opens: str = ""
    """The label of the act or book that it also begins, as "ACT I. SCENE I" does."""


_LEVELS = {
    word: level
    for level, words in {
        Level.VOLUME: "volume vol tome tomo band том",
        Level.PART: "part partie parte teil theil deel часть",
        Level.BOOK: "book livre libro livro buch boek книга act acte acto atto akt aufzug действие",
        Level.CHAPTER: """
            chapter chap chapitre capítulo capitulo capitolo kapitel capitel hoofdstuk rozdział глава
            scene scène escena scena szene auftritt canto chant gesang stave letter lettre carta psalm sonnet
            adventure episode lecture lesson
            """,
    }.items()
    for word in words.split()
}
_UNSPACED_LEVELS = {"卷": Level.VOLUME, "巻": Level.VOLUME, "部": Level.PART, "幕": Level.BOOK}
_NUMBER_WORDS = """
    one two three four five six seven eight nine ten eleven twelve
    (?:thir|four|fif|six|seven|eigh|nine)teen(?:th)?
    (?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth) hundred(?:th)? first second third fifth eighth ninth
    twelfth (?:four|six|seven|ten|eleven)th last premi[eè]re? seconde? un deux trois [a-zé-]+ième
    (?:primer|segund|tercer|cuart|quint|sext|s[eé]ptim|octav|noven|d[eé]cim|[uú]ltim|prim|second|terz|quart)[oa]
    (?:ers|zwei|drit|vier|fünf|sechs|sieb|sieben|ach|neun|elf|zwölf|letz|[a-zäöü]*zehn|[a-zäöüß]+igs)te[rs]?
    перв[аыо][яйе] втор[ао][яйе] треть[яе]
"""
_WORD_NUMBER = f"(?:{'|'.join(_NUMBER_WORDS.split())})\\b"
_ROMAN = r"(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,4})(?<=[IVXLC])\b"
_NUMBER = rf"(?:\d{{1,4}}\b|{_ROMAN}|(?:the )?{_WORD_NUMBER}(?:[- ](?:and )?{_WORD_NUMBER}){{0,3}})"
_KIND = "|".join(_LEVELS)
_LABEL = re.compile(
    rf"(?i)(?:({_KIND})\.? {{1,3}}{_NUMBER}|(?:the )?(?:{_WORD_NUMBER}|\d{{1,3}}\.) ({_KIND})\b)"
    r"|第 ?[\d〇○零一二三四五六七八九十百千两兩]{1,7} ?([回章节節話话场場卷巻部幕])"
)
_UNNUMBERED = re.compile(
    r"(?i)(?:prologue|epilogue|preface|foreword|afterword|introduction|conclusion|appendix|postscript|induction"
    r"|préface|épilogue|prólogo|epílogo|prologo|epilogo|vorwort|nachwort|prolog|epilog)(?=\.?$|[.:] ?\S)"
)
_SLUG_LINE = re.compile(r"(?:INT|EXT)[./][^a-z]+$")
_NUMERAL = re.compile(rf"(\d{{1,3}}|{_ROMAN})(?:\.?$|\.? +(?=[\"“‘']?[^\W\d_]))")
_CONTENTS = re.compile(r"(?i)(?:table of )?contents|the end|finis?")
_LINE = re.compile(r"\n[ \t\u3000]*+(?=[^a-z\n\"“‘「])([^\n]{1,300}+)(?=\n|\Z)")
_PARAGRAPH = re.compile(r"(?:\n[^\S\n]*+[^\n]++){0,3}+(?=\n[^\S\n]*+(?:\n|\Z)|\Z)")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}

_LONGEST = 300
_SHORT = 80
"""A title that nothing but its look marks as one fits a line."""
_WRAPPED = 55
"""A line this long may go on in the next."""
_WINDOW = 1 << 17
_CONTENTS_GAPS = (12, 300)
"""Between the entries of a table of contents lies a page number at most, or else a summary."""
_SHORTEST_NUMBERED, _SHORTEST_TITLED = 150, 1500
"""The mean length of the sections under bare numbers, and under titles. Shorter ones are items of a list."""


def headings_of(text: Text, progress: Progress = unwatched) -> tuple[Heading, ...]:
    """In the text's order."""
    return text.memo.get(Heading, lambda: tuple(find_headings(text.content, progress)), progress)


def find_headings(content: str, progress: Progress = unwatched) -> list[Heading]:
    labelled: list[Heading] = []
    numerals: list[Heading] = []
    titles: list[Heading] = []
    for start, end, line in _lines(content, progress):
        if heading := _labelled(content, start, end, line):
            labelled.append(heading)
        elif len(line) <= _SHORT and _starts_paragraph(content, start):
            alone = not content[end : end + 2].strip()
            if (numeral := _NUMERAL.match(line)) and (alone or numeral.end() == len(line)):
                numerals.append(Heading(start, end, line, numeral[1], Level.CHAPTER))
            elif _is_title(line, content[start] == "#", alone):
                titles.append(Heading(start, end, line, line, Level.TITLE))
    found = _without_contents(labelled)
    if sum(heading.level is Level.CHAPTER and not _UNNUMBERED.match(heading.text) for heading in found) < 2:
        numbered = _counting_up(_without_contents(numerals))
        found += numbered
        if numbered and len({heading.label for heading in numbered}) == len(numbered):
            titles = []  # One series of numbers runs through the text, so no title divides it.
        titles = [
            title
            for title, following in zip_longest(titles, titles[1:])
            if not following or following.start - title.end > _CONTENTS_GAPS[0] or content[title.start] == "#"
        ]
        marked = all(content[title.start] == "#" for title in titles)
        if marked or (
            len(titles) > 2 and titles[-1].start - titles[0].start > _SHORTEST_TITLED * (len(titles) - 1)
        ):
            found += titles
    return sorted(found, key=lambda heading: heading.start)


def _lines(content: str, progress: Progress) -> Iterator[tuple[int, int, str]]:
    """The span of each line that could be a heading, and the line without Markdown's marks."""
    start = 0
    while start < len(content):
        progress(start / len(content))
        end = content.find("\n", start + _WINDOW)
        end = len(content) if end < 0 else end
        lead = "" if start else "\n"
        for line in _LINE.finditer(lead + content[start:end]):
            if bare := line[1].strip("#*_ \t\r\u3000"):
                yield start + line.start(1) - len(lead), start + line.end(1) - len(lead), bare
        start = end


def _starts_paragraph(content: str, start: int) -> bool:
    before = content[max(0, start - _SHORT) : start]
    return not before.strip() or before[len(before.rstrip()) :].count("\n") > 1


def _labelled(content: str, start: int, end: int, line: str) -> Heading | None:
    label = _LABEL.match(line)
    if not label:
        named = len(line) <= _SHORT and (_UNNUMBERED.match(line) or _SLUG_LINE.match(line))
        speaks = line.endswith(".") and line.isupper() and content[end + 1 : end + 2].strip()
        if named and not speaks and not _goes_on(content, start):
            return Heading(start, end, line, named[0], Level.CHAPTER)
        return None
    if line[0].islower():
        return None
    if label[3]:
        title = line[label.end() :]
        if len(line) > _SHORT or (title[:1].isalpha() and title[-1] in "。！？」”"):
            return None
        return Heading(start, end, line, label[0], _UNSPACED_LEVELS.get(label[3], Level.CHAPTER))
    paragraph = _PARAGRAPH.match(content, end, end + 2 * _LONGEST)
    apart = _starts_paragraph(content, start)
    rest = " ".join(paragraph[0].split()) if paragraph else ""
    if apart and rest and not _LABEL.match(rest) and (len(line) >= _WRAPPED or _is_subtitle(rest)):
        line, end = f"{line} {rest}", end + len(paragraph[0] if paragraph else "")
    elif not paragraph and _WRAPPED <= len(line) <= _SHORT and _is_wrapped(content, end, apart):
        return None
    title = line[label.end() :].lstrip(" ")
    running_on = title[:1].islower() or title[:1] in (",", ";", "'", "’", ")")
    inner = _LABEL.search(title) if label[1] else None
    if inner and len(line) <= _SHORT and inner.start() < 4 and not title[inner.end() :][:2].strip().islower():
        return Heading(
            start, end, line, line[: len(line) - len(title) + inner.end()], Level.CHAPTER, label[0]
        )
    if len(line) > _LONGEST or (inner and inner[0].isupper() and len(line) > _SHORT):
        return None
    if running_on and (len(line) > _SHORT or not line[-1].isalnum() or not apart or not paragraph or rest):
        return None
    if _goes_on(content, start):
        return None
    return Heading(start, end, line, label[0], _LEVELS.get((label[1] or label[2]).lower(), Level.CHAPTER))


def _is_wrapped(content: str, end: int, apart: bool) -> bool:
    """Whether a full line is only a part of a long paragraph."""
    following = content[end + 1 : end + 2 * _SHORT].partition("\n")[0]
    return following[:1].islower() or (apart and _WRAPPED <= len(following) <= _SHORT)


def _goes_on(content: str, start: int) -> bool:
    """Whether this line ends a sentence that the one before it began, as in "see / Chapter 4."."""
    before = content[max(0, start - 2 * _SHORT) : start].rstrip().rpartition("\n")[2].strip()
    unfinished = len(before) > 30 and (before[-1].islower() or before[-1] == ",")
    return unfinished and not _LABEL.match(before) and not _starts_paragraph(content, start)


def _is_subtitle(rest: str) -> bool:
    return len(rest) <= _SHORT and (rest[-1].isalnum() or rest.isupper() or rest.istitle())


def _is_title(line: str, marked: bool, alone: bool) -> bool:
    shouted = alone and line.isupper() and len(line) > 3 and line[0].isalpha() and line[-1].isalpha()
    return (marked or shouted) and not _CONTENTS.fullmatch(line)


def _counting_up(numerals: Sequence[Heading]) -> list[Heading]:
    """Those that follow on from a neighbour, if they lie far enough apart."""
    kept: set[int] = set()
    values = [(_value(numeral.label), numeral.label.isdigit()) for numeral in numerals]
    latest: dict[tuple[int, bool], int] = {}
    for n, (value, arabic) in enumerate(values):
        if (before := latest.pop((value - 1, arabic), None)) is not None:
            bare = len(numerals[n].text) <= len(numerals[n].label) + 1
            if numerals[n].start - numerals[before].end >= (_SHORTEST_NUMBERED if bare else _SHORTEST_TITLED):
                kept |= {before, n}
        latest[value, arabic] = n
    return [numerals[n] for n in sorted(kept)]


def _value(numeral: str) -> int:
    if numeral.isdigit():
        return int(numeral)
    digits = [_ROMAN_DIGITS[letter] for letter in numeral]
    return sum(-digit if digit < after else digit for digit, after in pairwise([*digits, 0]))


def _without_contents(headings: list[Heading]) -> list[Heading]:
    for gap in _CONTENTS_GAPS:
        uses = Counter(map(_key, headings))
        runs: list[list[Heading]] = []
        for heading in headings:
            if not runs or heading.start - runs[-1][-1].end > gap:
                runs.append([])
            runs[-1].append(heading)
        headings = [heading for run in runs for heading in _real(run, uses, gap == _CONTENTS_GAPS[0])]
    return headings


def _real(run: list[Heading], uses: Counter[str], tight: bool) -> list[Heading]:
    """A run of headings that lie close together, less those that are entries of a table of contents.

    The text's first headings may follow the table at once. They repeat its first entries, level by level.
    """
    firsts = {heading.level: n for n, heading in reversed(list(enumerate(run)))}
    openings = {_key(run[n]): n for n in [*firsts.values(), *range(min(2, len(run)))]}
    cut = len(run)
    while cut and openings.get(_key(run[cut - 1]), cut) < cut - 1:
        if cut < len(run) and run[cut - 1].level >= run[cut].level:
            break
        cut -= 1
    if cut < len(run) and run[cut].level > min(firsts):
        cut = len(run)
    entries = Counter(map(_key, run[:cut]))
    siblings = sum(first.level is second.level for first, second in pairwise(run[:cut]))
    repeated = 2 * sum(uses[key] > count for key, count in entries.items()) > len(entries)
    listed = siblings >= (1 if repeated else 3) if tight else siblings >= 2 and repeated
    return run[cut:] if listed else run


def _key(heading: Heading) -> str:
    return "".join(heading.label.casefold().replace(".", "").split())
