"""Finding links, handles, e-mail addresses and phone numbers, so that nothing written repeats them."""

import re

from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.corpus import Text

Span = tuple[int, int]

_WINDOW = 1 << 17
_REACH = 2048
"""The most that a link can run over the end of a window, or an address back from its @."""

# Each pattern opens with one fixed character, for which `re` searches at the speed of memory.
_END = r"[!#-;=?-~À-\u0dff]"
"""A character of a link. The scripts that come later in Unicode may touch one with no space between."""
_LETTER = r"(?:(?=[0-\u0dff\u1e00-\u1fff])\w)"
_SCHEME = re.compile(rf"://{_END}+")
_AT = re.compile(rf"@\w(?:[.@-]?{_LETTER})*+|@\u2068[^\u2069\n]{{1,60}}\u2069")
_DOMAINS = (
    "com|org|net|edu|gov|info|biz|io|app|dev|xyz|gg|tv|fm|ly|co|uk|eu|ru|fr|nl|ch|pl|cz|ua|br|mx|ar|ca|au|nz"
    "|jp|cn|kr|za|dk|fi|gr|pt|hu|ro|tr|ir|de|ai|example|online|site|shop|blog|social"
)
"""Endings that make a link of a bare name. Those that are common words, as in `so.it`, need a path."""
_DOT = re.compile(
    rf"\.(?=[\w-]{{2}})(?:(?<=[wW]{{3}}\.){_END}+"
    rf"|(?<=[a-zA-Z0-9]\.)(?:(?:{_DOMAINS}|COM|ORG|NET)(?:\.[a-z]{{2}})?(?![a-zA-Z0-9'’À-ɏ-])"
    rf"(?:[/?#:]\w{_END}*)?|[a-z]{{2,12}}/[\w@#?+]{_END}*))"
)
_GAP = r"[ \u00a0\u202f.\-‐‑–/]"
_NUMBER = re.compile(rf"\d(?:(?:{_GAP}|{_GAP}?\(|\){_GAP}?| - )?\d){{6,}}+")
_SIX_DIGITS = re.compile(rb"0[0 ]{6}")
_AS_DIGITS = bytes(
    48 if chr(code) in "0123456789" else 32 if chr(code) in " .-/()?" else 120 for code in range(256)
)
_OTHER_DIGITS = re.compile("[٠-٩۰-۹०-९০-৯０-９]")
_NO_PHONE = re.compile(
    r"(?:\d{1,2}([./-]) ?\d{1,2}\1 ?\d{4}|\d{4}([./-])\d\d?\2\d\d?)(?:[ -]+\d\d?(?:\.\d\d)?)?"  # A date.
    r"|(?:1\d|20)\d\d(?:\D{1,3}(?:1\d|20)\d\d|\D\d\d(?=\D))+(?:\D\d\d)?"  # Years.
    r"|[1-9]\d{0,2}(?:\D\d{3})*\D000|[1-9]\d{0,3}0{5,}|[1-9]\d?(?:\D\d{3}){2}"  # Amounts.
    r"|(?:0|[1-9]\d*)\.\d+|\d(?:\D+\d\d?)+"  # A decimal; counting.
    r"|\d{21,}"  # Data, such as the digits of pi.
)
_BEFORE = re.compile(rf"(?:{_LETTER}|[.%+-])*+")
_TRAILING = ".,;:!?…'’*_"


def contacts_of(text: Text, progress: Progress = unwatched) -> list[Span]:
    return text.memo.get("contacts", lambda: contact_spans(text.content, progress), progress)


def has_contact(content: str) -> bool:
    return bool(contact_spans(content))


def contact_spans(content: str, progress: Progress = unwatched) -> list[Span]:
    """Where each link, handle, e-mail address and phone number starts and ends: in order, and apart."""
    spans: list[Span] = []
    for offset in range(0, len(content), _WINDOW):
        progress(offset / len(content))
        low = max(0, offset - _REACH)
        window = content[low : offset + _WINDOW + _REACH]
        for start, end in sorted(_addresses(window) + _phone_numbers(window)):
            if offset <= low + start < offset + _WINDOW:
                start, end = low + start, low + end
                if spans and start <= spans[-1][1]:
                    start, end = spans[-1][0], max(end, spans.pop()[1])
                spans.append((start, end))
    return spans


def _addresses(window: str) -> list[Span]:
    spans = []
    for mark, pattern in (("://", _SCHEME), ("@", _AT), (".", _DOT)):
        reached = 0
        for found in pattern.finditer(window) if mark in window else ():
            before = _BEFORE.match(window[max(reached, found.start() - 256) : found.start()][::-1])
            lead = before[0].rstrip(".-+%").partition("..")[0] if before else ""
            reached = found.start() + len(_without_closers(found[0]))
            spans.append((found.start() - len(lead), reached))
    return spans


def _without_closers(link: str) -> str:
    """A link, less the punctuation of the sentence around it."""
    link = link.rstrip(_TRAILING)
    return link if "(" in link else link.rstrip(_TRAILING + ")]}")


def _beyond_ascii(window: str) -> str:
    return window.encode("utf-8", "replace").translate(None, bytes(range(128))).decode()


def _phone_numbers(window: str) -> list[Span]:
    """Runs of seven or more digits, as people group them, that are not dates, years or amounts."""
    if not window.isascii() and _OTHER_DIGITS.search(_beyond_ascii(window)):
        numbers = list(_NUMBER.finditer(window))
    else:  # Looking for a class of characters is slow, so all digits are made one byte first.
        marks = window.encode("ascii", "replace").translate(_AS_DIGITS)
        numbers, at = [], 0
        while run := _SIX_DIGITS.search(marks, at):
            number = _NUMBER.match(window, run.start())
            numbers += [number] if number else []
            at = number.end() if number else run.start() + 1
    spans = []
    for number in numbers:
        start, end = number.span()
        start -= window[start - 1 : start] == "(" and ")" in number[0]
        start -= window[start - 1 : start] == "+"
        start -= window[max(0, start - 1) : start + 1] == "(+" and ")" in number[0]
        priced = window[start - 1 : start] in ("$", "£", "€", "¥")
        if "+" in window[start : number.start()] or not (priced or _NO_PHONE.fullmatch(number[0])):
            spans.append((start, end))
    return spans
