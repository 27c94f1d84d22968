"""FictionBook (.fb2): the paragraphs and lines of verse of its bodies, of which the last holds the notes."""

import re
from html.entities import name2codepoint
from pathlib import Path

from markov_gui.core.library.reading.documents import Parts
from markov_gui.core.library.reading.documents.archive import parsed
from markov_gui.core.library.reading.documents.bulk import markup_of

_LINES = tuple(f"{{*}}{tag}" for tag in ("p", "v", "subtitle", "text-author", "td", "th"))
_ENTITY = re.compile(rb"&(\w+);")


def read(path: Path) -> Parts:
    for body in parsed(_ENTITY.sub(_numbered, markup_of(path))).iterfind("{*}body"):
        numbers = body.findall("{*}section/{*}title") if body.get("name") == "notes" else []
        for mark in (*body.findall(".//{*}a[@type='note']"), *numbers):
            mark.clear(keep_tail=True)
        lines: list[str] = []
        for line in body.iter(*_LINES):
            verse_goes_on = str(line.tag).endswith("v") and line.getnext() is not None
            lines += " ".join("".join(line.itertext()).split()), "\n" if verse_goes_on else "\n\n"
        yield 1, "".join(lines)


def _numbered(entity: re.Match[bytes]) -> bytes:
    """Books that were converted from web pages often have HTML's entities, which XML does not know."""
    code = name2codepoint.get(entity[1].decode())
    return b"&#%d;" % code if code else entity[0]
