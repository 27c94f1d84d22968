"""The words of Markdown, without its marks, the targets of its links, its code or its front matter."""

import html
import re
from collections.abc import Iterable, Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from markov_gui.core.library.reading.exports.messages import lines_of

_SECTION = 1 << 16
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n(?=[\w#])(?:.*\n){1,200}?(?:\1|\.\.\.)[ \t]*\n")
_FENCE = re.compile(r" {0,3}(?:```|~~~)")
_DEFINITION = re.compile(r" {0,3}\[[^\]^][^\]]*\]: *\S")
_FOOTNOTE = re.compile(r"\[\^[^\[\]\s]+\]:? ?(?<=: )|\[\^[^\[\]\s]+\]")
_EXTENSIONS = re.compile(
    r"^\[[ xX]\] |^\[!\w+\][+-]? ?|!\[\[[^\[\]]*\]\]|\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]"
)
"""The boxes of tasks, callouts, and the embedded files and links of wikis."""
_HTML = re.compile(r"(?s)<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>")


def without_markup(pieces: Iterable[str]) -> Iterator[str]:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    lines = list(lines_of(piece.replace("\0", "") for piece in pieces))  # The parser would show each as �.
    links: dict[str, object] = {}  # A link may be defined in a later section than the one that uses it.
    parser.parse("\n\n".join(filter(_DEFINITION.match, lines)), links)
    for n, section in enumerate(_sections(lines)):
        source = _FOOTNOTE.sub("", section if n else _FRONT_MATTER.sub("", section))
        yield "".join(map(_words, parser.parse(source, links)))


def _sections(lines: list[str]) -> Iterator[str]:
    """Stretches that end at a blank line outside any code, so that the work can be cancelled."""
    start, size, fenced = 0, 0, False
    for n, line in enumerate(lines):
        size += len(line) + 1
        fenced ^= bool(_FENCE.match(line))
        if size > _SECTION and not fenced and not lines[n - 1] and not line.startswith((" ", "\t")):
            yield "\n".join(lines[start:n]) + "\n"
            start, size = n, 0
    yield "\n".join(lines[start:]) + "\n"


def _words(token: Token) -> str:
    match token.type:
        case "inline":
            return _EXTENSIONS.sub(r"\1", "".join(map(_words, token.children or ()))).strip()
        case "text" | "code_inline":
            return token.content
        case "softbreak" | "hardbreak" | "td_close" | "th_close" | "bullet_list_close" | "ordered_list_close":
            return "\n"
        case "html_inline":
            return "\n" if token.content.lower().startswith("<br") else ""
        case "html_block":
            return html.unescape(_HTML.sub("", token.content)).strip() + "\n\n"
        case "paragraph_close" | "heading_close" | "table_close":
            return "\n" if token.hidden else "\n\n"
    return ""
