"""A chat in which a line with the speaker and the time stands above each message.

DiscordChatExporter writes this, and Discord and Telegram copy it.
"""

import re
from collections.abc import Iterable, Iterator

from markov_gui.core.library.reading.exports import notices
from markov_gui.core.library.reading.exports.messages import Message, first_lines, lines_of
from markov_gui.core.library.reading.exports.whatsapp import STAMP, timed_layouts

_TIME = r"\d\d?[:.]\d\d"
_HEADINGS = (
    rf"\[(?:{STAMP}|\d\d-\w{{3}}-\d\d {_TIME}[^\]]{{0,6}})\] (.{{1,80}}?)(?: \(pinned\))?\s*",
    rf"(.{{1,80}}), \[(?:{STAMP}|[^\]]{{6,24}}{_TIME}[^\]]{{0,6}})\]:?\s*",
    rf"(.{{1,80}}?) — (?:{STAMP}|(?:\w+,? (?:\w+ )?)?{_TIME}(?:\s[AaPp][Mm])?)\s*",
)
_RULE = "=" * 30
_EXTRAS = re.compile(r"\{(?:Attachments|Embed|Stickers|Reactions|Components|Forwarded Message)\}|={30,}\s*$")
_ASIDE = re.compile(r"\[(?:In reply to .*| ?(?:Photo|Video|Sticker|Album|GIF|Voice message|File ?:.*) ?)\]")


def recognises(opening: str) -> bool:
    return _heading(opening) is not None


def _heading(opening: str) -> re.Pattern[str] | None:
    lines = first_lines(opening)
    if opening.lstrip().startswith(_RULE) and any(line.startswith("Channel: ") for line in lines[:4]):
        return re.compile(_HEADINGS[0])
    for heading in timed_layouts(_HEADINGS, lines):
        names = [found[1] for line in lines if (found := heading.fullmatch(line))]
        opens = any(map(heading.fullmatch, lines[:2])) or 4 * len(names) > len(lines)
        alternates = 0.6 * len(lines) >= len(names) > len(set(names))
        if opens and alternates:
            return heading
    return None


def messages(pieces: Iterable[str], name: str, opening: str) -> Iterator[Message]:
    heading = _heading(opening) or re.compile(_HEADINGS[0])
    speaker, lines, ended = "", list[str](), True
    for line in lines_of(pieces):
        if not line:
            continue
        if found := heading.fullmatch(line):
            yield from _message(speaker, lines)
            speaker, lines, ended = found[1], [], False
        elif ended or _EXTRAS.match(line):
            ended = True
        elif not _ASIDE.fullmatch(line):
            lines.append(line)
    yield from _message(speaker, lines)


def _message(speaker: str, lines: list[str]) -> Iterator[Message]:
    said = "\n".join(lines)
    if not notices.DISCORD.fullmatch(said) and not said.startswith("[Forwarded from "):
        yield speaker, said
