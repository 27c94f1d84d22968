"""The zip archive of a .docx, .odt or .epub, and the XML in it."""

import posixpath
import unicodedata
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import unquote
from zipfile import ZipFile, ZipInfo

from lxml import etree

from markov_gui.core.library.reading.documents.bulk import UNPACKED_BYTES, check_markup
from markov_gui.core.library.reading.formats import locked, too_large

_MARKUP_SUFFIXES = (".xml", ".rels", ".xhtml", ".html", ".htm", ".opf")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


class Archive:
    """Members are found as word processors and e-readers find them, however their names were spelt."""

    def __init__(self, zipped: ZipFile, name: str) -> None:
        members = zipped.infolist()
        if any(member.flag_bits & _ENCRYPTED for member in members):
            raise locked(name)
        markup = list(filter(_is_markup, members))
        check_markup(name, sum(member.file_size for member in markup), map(zipped.open, markup))
        if sum(member.file_size for member in members) > UNPACKED_BYTES:
            raise too_large(name)
        self.name = name
        self._zipped = zipped
        self._members = {_loosely(spelling): member for member in members for spelling in _spellings(member)}
        self._members |= {member.filename: member for member in members}

    def find(self, link: str, source: str = "") -> str | None:
        """The member that a link in the member `source` leads to, if it is there."""
        for target in (unquote(link.partition("#")[0]), link):
            path = posixpath.join("/", posixpath.dirname(source), target.replace("\\", "/"))
            path = posixpath.normpath(path).lstrip("/")
            if member := self._members.get(path) or self._members.get(_loosely(path)):
                return next(_spellings(member))
        return None

    def read(self, path: str) -> bytes:
        """No more than the size that the archive declared, and that was checked."""
        member = self._members.get(path) or self._members[_loosely(path)]
        with self._zipped.open(member) as file:
            return file.read(member.file_size + 1)


@contextmanager
def opened(file: Path | IO[bytes], name: str) -> Iterator[Archive]:
    with ZipFile(file) as zipped:
        yield Archive(zipped, name)


def parsed(xml: bytes, *, recover: bool = False) -> etree._Element:
    """Sizes are checked beforehand, so libxml2's own limits are lifted. Nothing outside is ever read."""
    parser = etree.XMLParser(
        huge_tree=True, resolve_entities=False, remove_comments=True, remove_pis=True, recover=recover
    )
    return etree.fromstring(xml.removeprefix(BOM_UTF8).lstrip(b" \t\r\n"), parser)


def _is_markup(member: ZipInfo) -> bool:
    return member.filename.lower().endswith(_MARKUP_SUFFIXES)


def _spellings(member: ZipInfo) -> Iterator[str]:
    """Many zip programs write a name in UTF-8 without saying so, and Python then takes it for DOS's."""
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            yield name.encode("cp437").decode()
    yield name


def _loosely(path: str) -> str:
    return unicodedata.normalize("NFC", path).lstrip("/").lower()
