"""The words of a page from Messenger or Instagram, which is all that release 1.0 stored of it.

Each message is a name, what was said, any reactions and then its date. The newest comes first.
"""

import re
from collections.abc import Iterable, Iterator

from markov_gui.core.library.reading.exports.messages import Message, blocks_of, first_lines, lines_of
from markov_gui.core.library.reading.exports.records import without_messenger_notices

_DATE = re.compile(r"[A-Z][a-z]{2} \d\d?, \d{4},? \d\d?:\d\d(?::\d\d)?\s?[AaPp][Mm]")


def recognises(opening: str) -> bool:
    blocks = _blocks(first_lines(opening))
    names = [block[0] for block in blocks[1:]]
    brief = sum(map(len, blocks)) < 6 * len(blocks)
    return brief and 1 < len(set(names)) < len(names) and all(len(name) < 60 for name in names)


def _blocks(lines: Iterable[str]) -> list[list[str]]:
    """The lines above each date."""
    return list(filter(None, blocks_of(lines, _DATE)[:-1]))


def messages(pieces: Iterable[str], name: str, opening: str) -> Iterator[Message]:
    first, *others = _blocks(lines_of(pieces))
    names = {block[0] for block in others}
    start = max((n for n, line in enumerate(first) if line in names), default=0)  # A title stands above it.
    reaction = re.compile(rf"[^\w\s]{{1,8}}(?:{'|'.join(map(re.escape, names))})")
    chat = [
        (speaker, "\n".join(line for line in lines if not reaction.fullmatch(line)))
        for speaker, *lines in reversed([first[start:], *others])
    ]
    return without_messenger_notices(chat)
