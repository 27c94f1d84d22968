"""Dropping what Project Gutenberg wraps around a book: its header, the producers' credit and its licence."""

import re
from collections.abc import Iterable, Iterator

_REACH = 40_000
"""No header or licence is longer than this, so only so much text is held back."""
_SHORT_HEADER = 4000
"""Only the oldest headers, which hold the licence, are longer."""

_START = (
    r"\*{3} ?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG[^*]{0,400}\*{3}"
    r"|\*END\*? ?THE SMALL PRINT.*"
)
_END = (
    r"\*{3} ?END OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG[^*]{0,400}(?:\*{3}|$)"
    r"|\**\s?START: FULL LICENSE|THE FULL PROJECT GUTENBERG(?:™|-tm)? LICENSE"
)
_FAREWELL = r"End of (?:the |this )?Project Gutenberg(?:['’]s| E-?(?:book|text))"
_MARKER = re.compile(rf"^[ \t]*+(?:(?P<start>{_START})|{_END}|(?P<farewell>{_FAREWELL}))", re.I | re.M)
_HINTS = ("GUTENBERG", "Gutenberg", "SMALL PRINT", "FULL LICENSE")
_HEADER = re.compile(r"^(?!End of).{0,20}Project Gutenberg(?:['’]s|,? E-?(?:book|text)\b)", re.I | re.M)
_AUTHOR = re.compile(r"^Authors?: *(\S.{0,79})$", re.M)
_TERMS = re.compile(r"^This e-?book is for the use of anyone|^.{0,80}Gutenberg", re.I | re.M)
_LICENCE = re.compile(
    r"Gutenberg(?:™|-tm)|Gutenberg Licen[cs]e|Updated editions will|This file should be named", re.I
)
_MENTION = re.compile(r"gutenberg|Updated editions will|This file should be named", re.I)
_WRAPPED = re.compile(r"(?:.{50,100}\n(?=.)){0,2}.*")
"""The rest of a line, and of any that it runs on to."""
_LICENCE_END = re.compile(r"hear\s+about\s+new\s+eBooks\.|\*{3} END: FULL LICENSE \*{3}", re.I)
_CREDIT = re.compile(
    r"""\s*+(?=
        (?:(?:This\s)?(?:e-?text|e-?book|file)\s(?:was\s)?)?
        (?:produced|prepared|transcribed|scanned|digiti[sz]ed|proofread|typed)\s(?:by|from|and|for)\b
        | Credits: | Note:\sProject\sGutenberg
        | (?:.{35,100}\n){0,3}.*(?:Distributed\sProofread|pgdp\.net|gutenberg\.(?:org|net))
    )(?:(?:.{35,100}\n){0,7}.{1,100}\n(?=[ \t]*\n) | .{1,400}\n)""",
    re.I | re.X,
)
_NOTE = re.compile(
    r"""^(?:.{0,20}Transcriber.s\sNotes?:?\s*\n)?
    (?<![^\n]\n)(?=(?:.+\n){0,8}.*(?:proofread|e-?text|transcri))(?=(?:.+\n){0,8}.*Project\sGutenberg)
    (?:.+\n){1,9}(?=\n)""",
    re.I | re.M | re.X,
)
"""A paragraph in the front matter about how the file was made."""


def author_in(opening: str) -> str:
    """The author that a book's header names, or "" if its opening has no header."""
    header = opening[:_REACH]
    start = _MARKER.search(header)
    author = _AUTHOR.search(header, 0, start.start()) if start and start["start"] else None
    return author[1].strip() if author else ""


def without_boilerplate(pieces: Iterable[str]) -> Iterator[str]:
    """The text less the boilerplate of each book in it. What stands between the books is kept."""
    held = ""
    for piece in pieces:
        held += piece
        if len(held) > 8 * _REACH:
            work, held = _sifted(held, 2 * _REACH)
            yield work
    yield "".join(_sifted(held, 0))


def _sifted(text: str, margin: int) -> tuple[str, str]:
    """The text without its boilerplate, and an end that is held back: a marker within `margin` of the end
    cannot be judged until more has come."""
    kept, place = [], 0
    if any(hint in text for hint in _HINTS):
        while (marker := _MARKER.search(text, place)) and marker.start() < len(text) - margin:
            start, end = _header(text, place, marker) if marker["start"] else _licence(text, marker)
            kept.append(text[place:start])
            place = end
            note = marker["start"] and _NOTE.search(text, place, place + _REACH // 2)
            if note and not _MARKER.search(text, place, note.end()):
                kept.append(text[place : note.start()])
                place = note.end()
    safe = max(place, len(text) - margin * 3 // 2)
    safe = max(safe - 1000, place, text.rfind("\n", 0, safe) + 1) if margin else safe
    return "".join(kept) + text[place:safe], text[safe:]


def _header(text: str, place: int, marker: re.Match[str]) -> tuple[int, int]:
    """From the line that announces the book to the end of the credits after the marker."""
    earliest = max(place, marker.start() - (_REACH if "SMALL PRINT" in marker[0].upper() else _SHORT_HEADER))
    opening = _HEADER.search(text, earliest, marker.start()) or _TERMS.search(text, earliest, marker.start())
    start = (opening or marker).start()
    end = marker.end()
    while credit := _CREDIT.match(text, end, end + 2000):
        end = credit.end()
    return start, end


def _licence(text: str, marker: re.Match[str]) -> tuple[int, int]:
    """From the marker to the licence's last words. If it is cut short, to its last mention of Gutenberg."""
    start = marker.start()
    last = start
    if not marker["farewell"]:
        reach = min(len(text), start + _REACH)
        for later in _MARKER.finditer(text, marker.end(), reach):
            reach = min(reach, later.start()) if later["start"] else reach
        if endings := list(_LICENCE_END.finditer(text, start, reach)):
            return start, endings[-1].end()
        if following := _HEADER.search(text, marker.end(), reach):
            reach = following.start()
        if _LICENCE.search(text, start, reach):
            *_, last = (mention.start() for mention in _MENTION.finditer(text, start, reach))
    lines = _WRAPPED.match(text, last)
    return start, max(marker.end(), lines.end() if lines else 0)
