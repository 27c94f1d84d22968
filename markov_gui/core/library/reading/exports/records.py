"""The exports that are JSON: Telegram, Messenger, Instagram, Discord, Twitter and Mastodon.

The records are decoded one by one. Decoding a whole file in one call would freeze the window, and take
ten times the file's size in memory.
"""

import html
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from markov_gui.core.errors import UserError
from markov_gui.core.library.reading.exports import notices
from markov_gui.core.library.reading.exports.messages import Message
from markov_gui.core.library.reading.formats import damaged

Record = dict[str, Any]

_JSON = re.compile(r"\s*(?:\{\s*\"|\[\s*\{|window\.YTD\.tweets?\.|Grailbird\.data\.)")
_BARE_LIST = re.compile(r"\s*(?:[\w.]+\s*=\s*)?\[")
_LIST = re.compile(r'"(?:messages|orderedItems)"\s*:\s*\[')
_BETWEEN = re.compile(r"[\s,]*")
_WHOLE_ACCOUNT = re.compile(r'\s*\{\s*"about":\s*"[^\n]*Telegram|[^\[]{0,2000}"personal_information"')
_LONGEST_RECORD = 1 << 24
_NOT_SAID = frozenset(("call_duration", "users"))
_HTML_BREAK = re.compile(r"<(?:br|/p|/li)\b[^<>]*>")
_TAG = re.compile(r"<[^<>]*>")


def recognises(opening: str) -> bool:
    if not _JSON.match(opening):
        return False
    with suppress(UserError):
        for record in islice(_records([opening], ""), 20):
            if record and _message(record) is not None:
                return True
    return bool(_WHOLE_ACCOUNT.match(opening))


def messages(pieces: Iterable[str], name: str, opening: str) -> Iterator[Message]:
    """Oldest first, though Messenger and Instagram write the newest first."""
    timed: list[tuple[float, str, str]] = []
    for record in _records(pieces, name):
        message = _message(record)
        if message and "sender_name" in record:
            time = record.get("timestamp_ms")
            timed.append((time if isinstance(time, int | float) else 0, *message))
        elif message:
            yield message
    timed.reverse()
    timed.sort(key=lambda message: message[0])
    yield from without_messenger_notices([message[1:] for message in timed])


def without_messenger_notices(chat: list[Message]) -> Iterator[Message]:
    names = {part for speaker in {speaker for speaker, _ in chat} for part in (speaker, *speaker.split()[:1])}
    notice = re.compile(notices.MESSENGER.replace("{names}", "|".join(map(re.escape, names))))
    return (message for message in chat if not notice.fullmatch(message[1]))


def _records(pieces: Iterable[str], name: str) -> Iterator[Record]:
    """The objects in each list of messages, or in the list that is the whole file."""
    decode = json.JSONDecoder(strict=False).raw_decode
    held, inside, started, wanted = "", False, False, 0
    for piece in chain(filter(None, pieces), [""]):  # An empty piece marks the end.
        held, at = held + piece, 0
        if piece and len(held) < max(wanted, 256):
            continue
        if not started and (bare := _BARE_LIST.match(held)):
            at, inside = bare.end(), True
        started = True
        while True:
            if not inside:
                found = _LIST.search(held, at)
                at, inside = (found.end(), True) if found else (max(at, len(held) - 64), False)
                if not found:
                    break
            at = gap.end() if (gap := _BETWEEN.match(held, at)) else at
            if held.startswith("]", at):
                inside = False
                continue
            try:
                record, at = decode(held, at)
            except (ValueError, RecursionError):  # Most likely the record goes on in the next piece.
                break
            if isinstance(record, dict):
                yield record
        held = held[at:]
        wanted = 2 * len(held)
        if len(held) > _LONGEST_RECORD:
            break
    if inside:
        raise damaged(name)


def _message(record: Record) -> Message | None:
    """None for a record of no known app. One that holds nothing of the speaker's own says ""."""
    match record:
        case {"text": text, "type": "message" | "service"} if "date" in record or "from" in record:
            own = record["type"] == "message" and "forwarded_from" not in record
            return _string(record.get("from")) or "Deleted Account", _telegram_text(text) if own else ""
        case {"sender_name": str(sender)}:
            own = record.get("type", "Generic") in ("Generic", "Share") and _NOT_SAID.isdisjoint(record)
            return _mended(sender), _mended(_string(record.get("content"))) if own else ""
        case {"senderName": str(sender)}:  # Messenger's encrypted chats.
            own = not record.get("isUnsent") and record.get("type") != "placeholder"
            return sender, _string(record.get("text")) if own else ""
        case {"author": {"name": str(author)}, "content": str(content)}:
            return author, content if record.get("type", "Default") in ("Default", "Reply", 0, 19) else ""
        case {"Contents": str(content), "Timestamp": _}:  # Discord's package of one's own data.
            return "", content
        case {"tweet": dict(tweet)}:
            return _message(tweet)
        case {"full_text": str(text)} | {"text": str(text), "id_str": _}:
            return "", "" if text.startswith("RT @") else html.unescape(text)
        case {"type": "Create", "object": {"content": str(content)}}:
            return "", html.unescape(_TAG.sub("", _HTML_BREAK.sub("\n", content)))
        case {"type": "Announce", "object": _}:
            return "", ""
    return None


def _string(value: object) -> str:
    return value if isinstance(value, str) else ""


def _telegram_text(text: object) -> str:
    if not isinstance(text, list):
        return _string(text)
    return "".join(_string(part.get("text") if isinstance(part, dict) else part) for part in text)


def _mended(text: str) -> str:
    """Messenger writes each byte of UTF-8 as if it were a character."""
    try:
        return text if text.isascii() else text.encode("latin-1").decode()
    except UnicodeError:
        return text
