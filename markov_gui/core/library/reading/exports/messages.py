"""What the readers of all the layouts share."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

Message = tuple[str, str]
"""A speaker's name, or "" where nobody is named, and what they said."""

UNNAMED = "Unnamed"
DIRECTION_MARKS = "\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"

_UNSEEN = re.compile(f"[{DIRECTION_MARKS}\0\ufeff\ufffc\ud800-\udfff]")
_MENTION = re.compile("@\u2068~?\\s*([^\u2069]{1,60})\u2069")


def lines_of(pieces: Iterable[str]) -> Iterator[str]:
    """Each line without its end, however the text was cut into pieces."""
    started: list[str] = []
    for piece in pieces:
        first, *others = piece.split("\n")
        started.append(first)
        if others:
            yield "".join(started)
            started = [others.pop()]
            yield from others
    if last := "".join(started):
        yield last


def first_lines(opening: str) -> list[str]:
    """Enough of the lines that are not blank to tell a layout by."""
    return [line for line in opening.split("\n", 400)[:400] if line.strip()]


def blocks_of(lines: Iterable[str], divider: re.Pattern[str]) -> list[list[str]]:
    """The lines that are not blank, stripped, and parted at each one that is a divider."""
    blocks: list[list[str]] = [[]]
    for line in filter(None, map(str.strip, lines)):
        if divider.fullmatch(line):
            blocks.append([])
        else:
            blocks[-1].append(line)
    return blocks


def one_line(said: str) -> str:
    """With single spaces, composed accents and no direction marks."""
    if not said.isprintable():
        said = _UNSEEN.sub("", _MENTION.sub(r"@\1", said))
    return unicodedata.normalize("NFC", " ".join(said.split()))


def cleaned(messages: Iterable[Message]) -> Iterator[Message]:
    """Each on one line, and none that is empty."""
    names: dict[str, str] = {}
    for speaker, message in messages:
        if said := one_line(message):
            if speaker not in names:
                # WhatsApp puts ~ before a name that is not among the contacts; Discord put #1234 after.
                names[speaker] = re.sub(r"^~ ?(?=.)|(?<=.)#\d{4}$", "", one_line(speaker))
            yield names[speaker], said
