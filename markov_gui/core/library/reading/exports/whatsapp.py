"""A chat in which each message opens with its time and its speaker, as WhatsApp exports and copies them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from markov_gui.core.library.reading.exports import notices
from markov_gui.core.library.reading.exports.messages import DIRECTION_MARKS, Message, first_lines, lines_of

_MARKS = f"[{DIRECTION_MARKS}]*+"
_DATE = rf"\d{{1,4}}{_MARKS}[./年년-] ?\d{{1,4}}{_MARKS}(?:[./月월-] ?\d{{1,4}})?"
_TIME = r"\d\d?(?:[:.]| h )\d\d(?:[:.]\d\d)?"
_WORDS = r"[^\d\[\]:–-]{0,16}?"
"""Whatever a locale puts around a time: PM, klo, 오전, da manhã."""
STAMP = (
    rf"(?:{_DATE}[^\d\[\]:]{{1,16}}+{_TIME}|[^\d\s\[\]:]{{0,4}} ?{_TIME}[^\d\[\]:]{{1,12}}+{_DATE}){_WORDS}"
)
_IPHONE = rf"{_MARKS}\[{_MARKS}(?:{STAMP}|{_TIME}(?:\s[AaPp][Mm])?)\]:?\s"
_OPENINGS = (
    _IPHONE,
    rf"{_MARKS}{STAMP}\s[-–]\s",
    rf"{_MARKS}{STAMP}: ",
    rf"{_MARKS}{_DATE}\.?,? {_TIME}(?:\s[AaPp][Mm])? ",
)
_SPEAKER = re.compile(r"((?:[^:\"“„«]|:(?=\S)|[\"“„«][^:\"“”„«»]*[\"”“»]){1,60}+):(?:\s|$)")
"""A colon inside quotation marks belongs to a notice, such as that of a group's new name."""
_LABELLED = re.compile(r"()(?=[^\s:\[(][^:]{0,30}: \S)")

_BRACKETED = (
    rf"(?:^|\s){_MARKS}"
    r"<(?:[^\Wa-z\d][^<>]{0,60}[^!-~][^<>]{0,60}|[^<>:]{1,20}: [^<>]{1,200}\.\w{2,5} ?)>\s*$"
)
"""<Media omitted>, <This message was edited> or <attached: a.jpg>, in any language."""
_FILE = (
    r"\.(?i:jpe?g|png|gif|webp|heic|mp[34]|m4a|mov|opus|ogg|aac|3gp"
    r"|pdf|docx?|xlsx?|pptx?|txt|csv|zip|vcf|apk|was)"
)
_ATTACHMENT = (
    rf".{{1,200}}{_FILE}\W{{0,2}} ?[(（][^()\d]{{3,30}}[)）]|[^:]{{1,20}}: https://maps\.google\.\S+"
)
_FILE_NAME = rf".{{1,200}}{_FILE}(?: • .*|\W*)"
_OPTION = re.compile(r"\W?[^\Wa-z]+ ?: .{0,200}\(\D{0,20}\d[^()]{0,20}\)")
_LONGEST_NOTICE = max(map(len, notices.WHATSAPP)) + 4


def recognises(opening: str) -> bool:
    return _layout(opening) is not None


def timed_layouts(layouts: Iterable[str], lines: Iterable[str]) -> Iterator[re.Pattern[str]]:
    """Compiling them takes longer than tidying a short text, so they are skipped if no line has a time."""
    return map(re.compile, layouts if re.search(_TIME, "\n".join(lines)) else ())


def _layout(opening: str) -> re.Pattern[str] | None:
    """What stands before each speaker's name. In a chat that was typed out, nothing does."""
    lines = first_lines(opening)
    best, most = None, 0
    for pattern in timed_layouts(_OPENINGS, lines):
        stamps = [stamp for line in lines if (stamp := pattern.match(line))]
        names = [name[1] for stamp in stamps if (name := _SPEAKER.match(stamp.string, stamp.end()))]
        opens = bool(names) and (len(stamps) > 1 or len(lines) == 1) and any(map(pattern.match, lines[:3]))
        # A diary has dates too, and some colons, but what stands before them is seldom the same.
        spoken = len(names) >= 2 * len(set(names)) > 0 or 2 * len(names) >= len(stamps)
        if (opens or 2 * len(stamps) > len(lines)) and spoken and len(stamps) > most:
            best, most = pattern, len(stamps)
    if best:
        return best
    labels = Counter(line.partition(":")[0] for line in lines if _LABELLED.match(line))
    regular = [n for name, n in labels.items() if n > 1 and len(name.split()) <= 4 and not _is_capitals(name)]
    if len(regular) > 1 and sum(regular) >= max(0.9 * len(lines), 2 * len(regular)):
        return _LABELLED
    return None


def _is_capitals(name: str) -> bool:
    """As a script's labels are, and a script keeps its layout."""
    return name.isupper() and len(name) > 2


def messages(pieces: Iterable[str], name: str, opening: str) -> Iterator[Message]:
    layout = _layout(opening) or re.compile(_IPHONE)
    iphone = layout.pattern == _IPHONE
    speaker, lines, marked = "", list[str](), ""
    for line in lines_of(pieces):
        stamp = layout.match(line)
        if not stamp:
            lines.append(line)
            continue
        if speaker:
            yield speaker, _said(lines, iphone, marked)
        label = _SPEAKER.match(line, stamp.end())
        speaker, lines = (label[1], [line[label.end() :]]) if label else ("", [])
        marked = line[0] if line[0] in DIRECTION_MARKS else ""
    if speaker:
        yield speaker, _said(lines, iphone, marked)


def _said(lines: list[str], iphone: bool, marked: str) -> str:
    """A message less what the app put in it. An iPhone has `marked` the line's start for an attachment."""
    first = lines[0].strip()
    if iphone and (first.startswith("\u200e") or (marked and first.startswith("\u200f"))):
        return ""
    if len(lines) > 2 and first.endswith(":") and any(map(_OPTION.fullmatch, lines)):  # A poll.
        return ""
    if (first.endswith((")", "）")) or "://maps." in first) and re.fullmatch(_ATTACHMENT, first):
        first = ""
    elif first.endswith(">"):
        first = re.sub(_BRACKETED, "", first)
    said = first if len(lines) == 1 else "\n".join([first, *lines[1:]]).strip()
    if iphone and (marked or "\u200e" in said):
        caption, mark, notice = said.replace("\u200f", "\u200e").rpartition("\u200e")
        if mark and (marked or notice.lower() in notices.WHATSAPP):
            said = "" if re.fullmatch(_FILE_NAME, caption) else caption
        elif marked == "\u200e" and len(said.split()) <= 3:
            said = ""
    if said.endswith(">"):
        said = re.sub(_BRACKETED, "", said)
    if len(said) <= _LONGEST_NOTICE and said.strip(DIRECTION_MARKS + ".。").lower() in notices.WHATSAPP:
        return ""
    return said
