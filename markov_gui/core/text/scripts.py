"""Finding the speakers' labels and their speeches in a play, a screenplay or a transcript."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from markov_gui.core.progress import Progress, unwatched


class Speech(NamedTuple):
    speaker: str
    label_start: int
    label_end: int
    start: int
    end: int


_NUMBER = r"(?:[1-9](?:st|nd|rd|th|ST|ND|RD|TH)? )?"
_LETTERS = r"[\w'’&#/-]{1,40}+"
_WORD = rf"{_LETTERS}(?:\.(?:(?<=\b[MDS][RTrt].)|(?<=\bM[Rr][Ss].)|(?<=\bM[Ss].))\w*+)?+"
_NAME = rf"{_NUMBER}(?=[^\W\d_]){_WORD}(?:,? (?=[\w&#]){_WORD}){{0,3}}+"
_MANNER = r"(?: ?[(\[][^()\[\]\n]{1,60}[)\]]){0,2}"
_LAYOUTS = (
    re.compile(rf"^[ \t]*+(_?({_NAME}){_MANNER}[.:：]?_?)[ \t]*\n[ \t]*+(?=\S)", re.M),
    re.compile(rf"^[ \t]*+(_?({_NAME}){_MANNER}(?::_?(?=\s)|：))[ \t]*+(?=\S)", re.M),
    re.compile(rf"^[ \t]*+(_?({_NAME}){_MANNER}\._?)[ \t]++(?=\S)", re.M),
)
"""A label on a line of its own; before a colon; before a full stop."""
_NOBODY = re.compile(
    r"(?i)(?:act|scene|chapter|book|part|canto|section|article|sonnet|psalm|verse|volume|letter|stave|acte|scène"
    r"|akt|szene|acto|escena|capítulo|chapitre|kapitel|int|ext|fade|cut|dissolve|continued|the end|enter|exit"
    r"|exeunt|re-enter|notes?|step|figure|table|example|https?|subject|date|from|to|title|bridge|intro|outro)\b"
    r"|(?:ingredients|method|directions|instructions|preparation|pros|cons|fig)$|(?-i:[IVXLC]+)$"
)
_DIRECTION = re.compile(
    r"(?:\[[^\]]*\]|\([^)]*\)|_[^_]*_)\.?\s*$|\[[^\]]*$|(?:[^\n]{0,80}\. )?_?(?:Enter|Re-enter|Exit|Exeunt)\b"
)
_ACTING = re.compile(r"(?:The )?(\w+) \w+s\b[^\n!?]*\.$")
"""As in: The King rises and advances."""
_HEADING = re.compile(r"(?:ACT|SCENE|Act|Scene) [\dIVX]|(?:INT|EXT)[. /]")
_BLANK_LINE = re.compile(r"\n[ \t]*\n\s*")
_JOINING = {"and", "of", "the", "de", "van", "von", "la", "le", "&"}
_FEWEST = 6
_SPOKEN_SHARE = 0.3
"""Of a script's characters, at least this many are speeches. A screenplay may be mostly action."""
_LONGEST_MEAN = 1500
_REPLIES = 0.4
"""At least this share of speeches go back to a recent speaker. Headings that recur seldom do."""


def layout_of(opening: str, certain: bool = False) -> re.Pattern[str] | None:
    """How this text marks its speakers, if it has any. If `certain`, the user has said that it has."""
    best, most = None, 0
    for layout in _LAYOUTS:
        found = list(speeches(opening, layout))
        order = [speech.speaker for speech in found if speech.label_end > speech.label_start]
        counts = Counter(order)
        regular = [count for count in counts.values() if count > 1]
        spoken = sum(speech.end - speech.label_start for speech in found if counts[speech.speaker] > 1)
        replies = sum(
            order[n] != order[n - 1] and order[n] in order[max(0, n - 5) : n] for n in range(len(order))
        )
        likely = (
            replies >= _REPLIES * len(order)
            and len(regular) > 1
            and sum(regular) >= max(_FEWEST, 0.7 * counts.total(), 2.5 * len(regular))
            and _SPOKEN_SHARE * len(opening) <= spoken <= _LONGEST_MEAN * sum(regular)
        )
        if (likely or certain) and counts.total() + sum(regular) > most:
            best, most = layout, counts.total() + sum(regular)
    return best


def speeches(content: str, layout: re.Pattern[str], progress: Progress = unwatched) -> Iterator[Speech]:
    """A speech that goes on after a stage direction comes in parts, of which only the first has a label."""
    labels = list(_labels(content, layout, progress))
    names = {name: _as_a_name(name) for name in {label[2] for label in labels}}
    cast = set(names.values())
    for n, label in enumerate(labels):
        if not n % 1024:
            progress(n / len(labels))
        limit = labels[n + 1].start() if n + 1 < len(labels) else len(content)
        for start, end in _stretches(content, label, limit, cast):
            span = label.span(1) if start == label.end() else (start, start)
            yield Speech(names[label[2]], *span, start, end)


def _labels(content: str, layout: re.Pattern[str], progress: Progress) -> Iterator[re.Match[str]]:
    found: list[re.Match[str]] = []
    start = 0
    while start < len(content):  # A window at a time, each ending with a paragraph if it can.
        progress(start / len(content))
        end = content.find("\n\n", start + (1 << 16), start + (1 << 18))
        end = end if end >= 0 else content.find("\n", start + (1 << 18))
        end = end if end >= 0 else len(content)
        found += layout.finditer(content, start, end)
        start = end
    counts = Counter(label[2] for label in found)
    names = {name for name in counts if _is_name(name) and (layout is _LAYOUTS[1] or not name.islower())}
    capitals = 2 * sum(counts[name] for name in names if name.isupper()) > sum(counts[name] for name in names)
    if capitals:
        names = {name for name in names if name.replace(" and ", " ").isupper() or name.upper() in counts}
    found = [label for label in found if label[2] in names]
    if layout is not _LAYOUTS[1]:  # A short line inside a speech looks like a label, but for its place.
        apart = [label for label in found if not content[max(0, label.start() - 2) : label.start()].strip()]
        if 2 * len(apart) > len(found):
            return iter(apart)
    if layout is _LAYOUTS[0] and not capitals:  # Else any list in which lines recur would be a script.
        found = [label for label in found if label[1].endswith((":", "："))]
    return (label for label in found if capitals or counts[label[2]] > 1 or layout is _LAYOUTS[1])


def _is_name(name: str) -> bool:
    words = name.split()
    proper = len(words) == 1 or all(word in _JOINING or not word[0].islower() for word in words)
    return proper and len(words) <= 4 and len(name) <= 40 and not _NOBODY.match(name)


def _as_a_name(label: str) -> str:
    if not label.replace(" and ", " ").isupper():
        return label
    return re.sub(r"['’]S\b|\d[SNRT]| (?:And|Of|The|De) ", lambda part: part[0].lower(), label.title())


def _stretches(content: str, label: re.Match[str], limit: int, cast: set[str]) -> Iterator[tuple[int, int]]:
    """What is said from this label to the next, between the paragraphs that are directions or action."""
    offset = label.end()
    rest = content[offset:limit].rstrip()
    gaps = [gap.span() for gap in _BLANK_LINE.finditer(rest)] + [(len(rest), len(rest))]
    start, end = 0, gaps[0][0]
    if label[1].rstrip("_").endswith((".", ":", "：")):  # In a screenplay, all that follows is action.
        for (before, first), (last, _) in pairwise(gaps):
            paragraph = rest[first:last]
            if _HEADING.match(paragraph) or paragraph.isupper():
                break
            if not _is_direction(paragraph, cast):
                if end != before:
                    yield offset + start, offset + end
                    start = first
                end = last
    if start < end:
        yield offset + start, offset + end


def _is_direction(paragraph: str, cast: set[str]) -> bool:
    subject = _ACTING.match(paragraph)
    return bool(_DIRECTION.match(paragraph) or (subject and subject[1] in cast))
