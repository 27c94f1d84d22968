"""HTML, parsed by Lexbor as a browser would: the words that it shows, with no bullets or table layout."""

import codecs
import html
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import webencodings
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from markov_gui.core.library.reading.documents import Parts
from markov_gui.core.library.reading.documents.bulk import check_markup, markup_of, source_of
from markov_gui.core.library.reading.plain import Decoder, chunks_of, is_utf8

_UNSEEN = {
    *("head", "title", "script", "style", "noscript", "template", "svg", "select", "datalist", "iframe"),
    *("noembed", "noframes", "audio", "video", "canvas", "rt", "rp", "annotation", "annotation-xml"),
}
_PREFORMATTED = ("pre", "listing", "xmp", "plaintext", "textarea")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_LINE_ENDS = {
    **dict.fromkeys(("p", "ul", "ol", "dl", "table", "blockquote", "figure", *_HEADINGS), 2),
    **dict.fromkeys(("div", "li", "dt", "dd", "tr", "td", "th", "caption", "figcaption", "center", "hr"), 1),
    **dict.fromkeys(("article", "section", "main", "aside", "header", "footer", "nav", "address"), 1),
    **dict.fromkeys(("details", "summary", "form", "fieldset", "legend", "button", *_PREFORMATTED), 1),
}
"""How many stand before and after each kind of block."""

_NOTE_MARKS = {
    *("noteref", "doc-noteref", "doc-backlink", "fnanchor"),
    *("sdfootnoteanc", "sdfootnotesym", "MsoFootnoteReference"),
}
_PAGE_MARKS = frozenset(("pagebreak", "doc-pagebreak", "pagenum"))
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:(?:p|pg|page|s|seite)\W*)?(?:\d+[a-z]?|[ivxlc]+)?\W*")
_SHORT = 12
"""No mark of a note is longer."""
_STYLE = re.compile(r"(?i)(?<![\w-])(display|white-space)\s*:\s*([a-z-]+)")
_SPACES = re.compile(r"[\t\n\f\r\xa0][ \t\n\f\r\xa0]*| [ \t\n\f\r\xa0]+")
"""No-break spaces too, since pages use them for layout."""
_BLANK_LINES = re.compile(r"\n(?:[ \xa0]*+\n)+")

_DECLARATION = re.compile(
    rb"(?is)<!--.*?(?:-->|\Z)|<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*[\"']?\s*([\w:.-]+)"
)
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_SELF_CLOSED = re.compile(r"(?i)<(?!br\b)([a-z][\w:-]*+)(?:\s[^<>]*+)?/?>(?<=/>)")
_CDATA = re.compile(r"(?s)<!\[CDATA\[(.*?)(?:\]\]>|\Z)")


def read(path: Path) -> Parts:
    yield 1, _text(decoded(source := markup_of(path), path.name, _declared(source)))


def read_web_archive(path: Path) -> Parts:
    """What Safari saves."""
    import plistlib

    page = plistlib.loads(source_of(path))["WebMainResource"]
    yield 1, page_text(page["WebResourceData"], path.name, page.get("WebResourceTextEncodingName", ""))


def page_text(source: bytes, name: str, charset: str = "") -> str:
    """The words of a page inside another file, which may have named its `charset`."""
    check_markup(name, len(source), [BytesIO(source)])
    return _text(decoded(source, name, charset or _declared(source)))


def decoded(source: bytes, name: str, charset: str = "") -> str:
    """The text in the encoding that browsers mean by `charset`, unless its bytes show that to be wrong.

    A page that is saved again in another encoding keeps its old declaration.
    """
    declared = webencodings.lookup(charset)
    if declared is webencodings.UTF8 and b"\0" not in source[:1024]:
        text = source.decode("utf-8-sig", "replace")
        if 2 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore")):
            return text
    if (
        declared is None
        or declared.name.startswith(("utf", "replacement", "x-user"))
        or source.startswith(_BYTE_ORDER_MARKS)
        or b"\0" in source[:1024]
    ):
        return "".join(Decoder(name).read(chunks_of(BytesIO(source))))
    if not source.isascii() and is_utf8(source):
        return source.decode("utf-8", "replace")
    # The standard reads GBK as GB18030, of which it is a part.
    codec = codecs.lookup("gb18030") if declared.name == "gbk" else declared.codec_info
    return str(codec.decode(source, "replace")[0])


def _declared(source: bytes) -> str:
    """Browsers obey a declaration however late it comes, by starting again. Lexbor looks at 1,024 bytes."""
    labels = (found[1].decode() for found in _DECLARATION.finditer(source) if found[1])
    return next(filter(webencodings.lookup, labels), "")


def _text(source: str) -> str:
    # XHTML that an HTML parser would misread: after <title/> or <script/> it would see no more of the page.
    source = _SELF_CLOSED.sub(r"\g<0></\1>", source) if "/>" in source else source
    if "xmlns" in source[:2000]:
        source = _CDATA.sub(lambda section: html.escape(section[1], quote=False), source)
    try:
        body = LexborHTMLParser(source, scripting=True).body
    except SelectolaxError:  # No page is invalid.
        raise MemoryError from None
    del source
    parts: list[str] = []
    owed, spaced = 0, False  # The line ends, or else the space, to write if more text comes.
    for item in _flow(body) if body else ():
        if isinstance(item, int):
            owed = max(owed, item) if item else owed + 1
            continue
        text, preformatted = item
        words = text if preformatted else text.strip(" ")
        if words:
            if parts and (owed or spaced or (not preformatted and text[0] == " ")):
                parts.append("\n" * owed or " ")
            parts.append(words)
            owed = 0
        spaced = not preformatted and text.endswith(" ")
    return _BLANK_LINES.sub("\n\n", "\n" + "".join(parts) + "\n").strip("\n") + "\n"


def _flow(body: LexborNode) -> Iterator[int | tuple[str, bool]]:
    """Each text and whether it is preformatted, the line ends at each edge of a block, and 0 for <br>."""
    ancestors: list[tuple[LexborNode | None, int, bool]] = []
    node, preformatted = body.first_child, False
    while node is not None or ancestors:
        if node is None:
            node, ends, preformatted = ancestors.pop()
            if ends:
                yield ends
            continue
        current, node = node, node.next
        if current.is_text_node:
            text = current.text_content or ""
            yield (text if preformatted else _SPACES.sub(" ", text)), preformatted
        elif current.is_element_node and (tag := current.tag or "") not in _UNSEEN:
            attributes = current.attributes
            style = dict(_STYLE.findall((attributes.get("style") or "").lower())) if attributes else {}
            if style.get("display") == "none" or _is_left_out(current, tag, attributes):
                continue
            if tag == "br":
                yield 0
            elif tag == "img" and len(initial := attributes.get("alt") or "") == 1 and initial.isupper():
                yield initial, False  # An ornamented first letter.
            elif tag == "mfrac" and (numerator := next(current.iter(), None)):
                numerator.insert_after("/")
            ends = _LINE_ENDS.get(tag, int(style.get("display") == "block"))
            if ends:
                yield ends
            ancestors.append((node, ends, preformatted))
            node = current.first_child
            if spacing := style.get("white-space"):
                preformatted = spacing.startswith(("pre", "break"))
            else:
                preformatted = preformatted or tag in _PREFORMATTED


def _is_left_out(element: LexborNode, tag: str, attributes: dict[str, str | None]) -> bool:
    """Whether it is hidden, or is navigation, a note's mark or a printed page's number.

    Its name or class alone never decides, since these are also given to what holds a whole chapter.
    """
    if tag == "nav":
        linked = sum(len(link.text(strip=True)) for link in element.css("a"))
        prose = sum(len(paragraph.text(strip=True)) for paragraph in element.css("p"))
        return prose <= linked + 100 and len(element.text(strip=True)) <= 2 * linked + 500
    if not attributes:
        return False
    if attributes.get("hidden", "until-found") != "until-found":
        return True
    marks = " ".join(attributes.get(name) or "" for name in ("role", "epub:type", "class")).split()
    if not _NOTE_MARKS.isdisjoint(marks):
        return len(element.text().strip()) <= _SHORT
    if _PAGE_MARKS.isdisjoint(marks) or element.css_first(",".join(_HEADINGS)):
        return False
    number = element.text().strip()
    return len(number) <= 2 * _SHORT and bool(_PAGE_NUMBER.fullmatch(number))
