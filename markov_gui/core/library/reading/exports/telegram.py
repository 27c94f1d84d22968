"""The words of Telegram's messages.html, which is all that release 1.0 stored of it.

Each message opens with its time, on a line of its own. If the speaker changes, their initials stand
before the time and their name after it.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from markov_gui.core.library.reading.exports.messages import Message, blocks_of, first_lines, lines_of

_TIME = re.compile(r"\d\d:\d\d")
_DAY = re.compile(r"\d\d? [A-Z][a-z]+ \d{4}")
_FURNITURE = re.compile(r"In reply to (?:this|a) message.*|(?:Next|Previous) messages")
_MEDIA = re.compile(r"Not included, change data exporting settings to download\.|Exceeds maximum size.*")
_FORWARDED = re.compile(r".+ \d\d\.\d\d\.\d{4} \d\d:\d\d:\d\d")


def recognises(opening: str) -> bool:
    lines = list(map(str.strip, first_lines(opening)))
    times = [n for n, line in enumerate(lines[:-1]) if n and _TIME.fullmatch(line)]
    return len(times) > 1 and times[0] < 20 and _are_initials(lines[times[0] - 1], lines[times[0] + 1])


def _are_initials(line: str, name: str) -> bool:
    return len(line) <= 2 and line[0].casefold() == name[0].casefold()


def messages(pieces: Iterable[str], name: str, opening: str) -> Iterator[Message]:
    blocks = blocks_of(lines_of(pieces), _TIME)
    speakers, speaker = [], ""
    for before, block in pairwise(blocks):
        if before and block and _are_initials(before[-1], block[0]):
            before.pop()
            speaker = block.pop(0)
        speakers.append(speaker)
    for speaker, block in zip(speakers, blocks[1:], strict=True):
        if not any(map(_FORWARDED.fullmatch, block[:2])):
            yield speaker, "\n".join(_spoken(block))


def _spoken(block: list[str]) -> list[str]:
    """A picture that was left out is three lines: its kind, why, and its size. A new day ends a message."""
    said: list[str] = []
    lines = iter(block)
    for line in lines:
        if _DAY.fullmatch(line):
            break
        if _MEDIA.fullmatch(line):
            del said[-1:]
            next(lines, None)
        elif not _FURNITURE.fullmatch(line):
            said.append(line)
    return said
