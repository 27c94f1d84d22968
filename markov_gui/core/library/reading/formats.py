"""Telling what a file is, by its first bytes before its name, and saying why it cannot be read."""

import re
from pathlib import Path

from markov_gui.core import limits
from markov_gui.core.errors import UserError

PLAIN = "plain"
CHAT = "chat"
"""An export that is mostly markup, of which only the speakers and their messages are kept."""
ARCHIVE = "zip"
SHEETS = ("xlsx", "xls", "ods")
MARKDOWN = ("md", "markdown")
DOCUMENTS = {
    "docx": "Word document",
    "odt": "OpenDocument text",
    "rtf": "Rich Text document",
    "epub": "EPUB book",
    "pdf": "PDF",
    "html": "Web page",
    "fodt": "OpenDocument text",
    "fb2": "FictionBook",
    "mhtml": "Web page",
    "webarchive": "Web page",
    "eml": "Email",
    "xlsx": "Excel workbook",
    "xls": "Excel workbook",
    "ods": "OpenDocument spreadsheet",
    ARCHIVE: "Zipped export",
}
"""Each format, under the usual ending of its files."""
ENDINGS = (
    *("txt", "text", *MARKDOWN, "csv", "tsv", "json", "js", "srt", "vtt", "sbv"),
    *("htm", "xhtml", *DOCUMENTS),
)
"""The endings of the files that the Open dialog shows."""

ZIP = b"PK\x03\x04"
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
"""Word 97-2003 files are in this container, and so are later ones that have a password."""
_ZIP_MEMBERS = {
    "xl/workbook.xml": "xlsx",
    "xl/workbook.bin": "xlsx",
    "meta-inf/container.xml": "epub",
    "[content_types].xml": "docx",
    "meta-inf/manifest.xml": "odt",
    "content.xml": "odt",
}
_AS_IT_STANDS = ("txt", *MARKDOWN)
"""Whoever gives markup one of these endings wants the markup itself."""

# These patterns are compiled only when they are needed, which for a .txt file is never.
_ROOT = r"(?s)(?:\s|<\?.*?>|<!--.*?-->)*+<(?i:!doctype\s+)?(?:[\w.-]+:)?([\w.-]+)"
_HEADERS = rb"(?:\xef\xbb\xbf)?\s*((?:[\w-]+:.*\n(?:[ \t].*\n)*+)++)"
_PAGE_ROOTS = ("html", "head", "body", "meta")

_EXPORT = "export it as a Word document or a PDF, and open that"
_CONVERT = "convert it to EPUB, and open that"
_UNREAD = {
    "pages": f"an Apple Pages document: {_EXPORT}",
    **dict.fromkeys(("wpd", "wps", "wri", "abw", "zabw", "lwp", "hwp", "hwpx", "sxw", "lyx"),
                    f"from a word processor that the app cannot read: {_EXPORT}"),
    **dict.fromkeys(("mobi", "azw", "azw3", "kfx", "lit", "djvu", "chm"),
                    f"a kind of e-book that the app cannot read: {_CONVERT}"),
    **dict.fromkeys(("xps", "oxps", "ps"), "a file for a printer: convert it to PDF, and open that"),
    "gdoc": "only a link to a Google document: download that as a Word document, and open it",
    **dict.fromkeys(("url", "webloc"), "only a link to a web page: save the page itself, and open that"),
    "svg": "a picture, not text",
}  # fmt: skip
"""What a file with each ending is, and what to do about it."""


def format_title(format: str) -> str:
    return {**DOCUMENTS, CHAT: "Exported messages", PLAIN: "Plain text"}.get(format, format)


def is_chat_page(head: bytes) -> bool:
    """Whether it opens a page of messages from Telegram, Messenger or Instagram."""
    return b'<div class="message default' in head or (b"_a6-g" in head and b"_a6-p" in head)


def format_of(path: Path, head: bytes) -> str:
    """`PLAIN` or a key of `DOCUMENTS`."""
    suffix = path.suffix.lower()[1:]
    if not head:
        return PLAIN
    if head.startswith(b"%PDF-") or (suffix == "pdf" and b"%PDF-" in head[:1024]):
        return "pdf"
    if is_rich_text(head):
        return "rtf"
    if head.startswith(ZIP) and b"opendocument.spreadsheet" in head[:128]:
        return "ods"
    if head.startswith(ZIP):
        return _zipped_format(path)
    if head.startswith(b"bplist") and (suffix == "webarchive" or b"WebMainResource" in head):
        return "webarchive"
    check_kind(path)
    if head.startswith(_OFFICE_CONTAINER):
        if suffix in SHEETS:
            return "xls"
        if suffix == "docx":
            raise UserError(
                f"{path.name} is locked with a password, or in Word’s old format: save a plain .docx copy."
            )
        raise UserError(f"{path.name} is in an old Office format: save it as .docx, and open that.")
    if suffix in _AS_IT_STANDS:
        return PLAIN
    if format := _marked_up_format(path, head):
        return format
    if suffix in DOCUMENTS:
        raise damaged(path.name)
    return PLAIN


def check_kind(path: Path) -> None:
    """Refuse what the name shows that the app cannot read. On a Mac, some such documents are folders."""
    if kind := _UNREAD.get(path.suffix.lower()[1:]):
        raise UserError(f"{path.name} is {kind}.")


def is_rich_text(head: bytes) -> bool:
    return head[:64].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{\\rtf")


def is_mime(head: bytes) -> bool:
    headers = re.match(_HEADERS, head[: 1 << 16])
    return bool(headers and re.search(rb"(?im)^(?:mime-version:|content-type:\s*multipart/)", headers[1]))


def _marked_up_format(path: Path, head: bytes) -> str | None:
    suffix = path.suffix.lower()[1:]
    if is_mime(head) or suffix == "eml":
        return "eml" if suffix == "eml" else "mhtml"
    # Without its zeros and its byte order mark, markup in UTF-16 or UTF-32 is as it is in ASCII.
    opening = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").decode("latin-1")
    root = found[1].lower() if (found := re.match(_ROOT, opening)) else ""
    if root in _PAGE_ROOTS or suffix in ("html", "htm", "xhtml", "xht", "shtml", "mht", "mhtml"):
        return "html"
    if root == "document" and "opendocument:xmlns:office" in opening:
        return "fodt"
    if root == "fictionbook":
        return "fb2"
    if root and (suffix == "xml" or opening.lstrip().startswith("<?xml")):
        raise _markup(path.name, "XML")
    if suffix in ("tex", "ltx") and re.search(r"\\(?:documentclass|begin|chapter|section|input)\b", opening):
        raise _markup(path.name, "LaTeX")
    return None


def _markup(name: str, language: str) -> UserError:
    return UserError(
        f"{name} is {language} code: save it as a Word document or a PDF from the program that made it,"
        " or end its name in .txt to learn the code itself."
    )


def _zipped_format(path: Path) -> str:
    import zipfile

    try:
        with zipfile.ZipFile(path) as archive:
            members = {name.replace("\\", "/").lower() for name in archive.namelist()}
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise damaged(path.name) from error
    check_kind(path)
    if path.suffix.lower() == ".ods" and "content.xml" in members:
        return "ods"
    for member, format in _ZIP_MEMBERS.items():
        if member in members:
            return format
    if path.suffix.lower() in (".key", ".numbers"):
        raise not_prose(path.name)
    if "index/document.iwa" in members:
        raise UserError(f"{path.name} is from Apple’s Pages, Numbers or Keynote: {_EXPORT}.")
    if path.suffix.lower()[1:] in DOCUMENTS.keys() - {ARCHIVE}:
        raise damaged(path.name)
    return ARCHIVE


def damaged(name: str) -> UserError:
    return UserError(f"{name} is damaged, and could not be read.")


def locked(name: str) -> UserError:
    return UserError(f"{name} is locked with a password or copy protection: open an unlocked copy.")


def not_prose(name: str) -> UserError:
    return UserError(
        f"{name} is a slide show, a drawing or a kind of spreadsheet that the app cannot read:"
        " save it as a PDF or as .xlsx, and open that."
    )


def too_long(name: str, limit: int = limits.TEXT_CHARACTERS) -> UserError:
    return UserError(f"{name} is too long: the limit is {limit:,} characters.")


def too_large(name: str) -> UserError:
    return UserError(f"{name} is too large once unpacked: save it as plain text, or in parts.")
