"""Bytes to text, a piece at a time: any encoding, any line ends, either form of accents."""

import codecs
import os
import unicodedata
from collections.abc import Generator, Iterable, Iterator
from io import BufferedIOBase
from itertools import chain

from markov_gui.core.errors import UserError
from markov_gui.core.progress import Pulse, unwatched
from markov_gui.core.text import pieces

CHUNK = 1 << 16
"""Small enough that detecting, decoding or composing it never holds the GIL for long."""

_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029")
_MEDIA = {"image": "a picture", "audio": "a sound recording", "video": "a video"}


def chunks_of(
    file: BufferedIOBase, pulse: Pulse = unwatched, *, eager: bool = False
) -> Generator[bytes, None, None]:
    """A file in chunks that end where a line does, if one is near. `eager` takes each line as it is typed."""
    size = os.fstat(file.fileno()).st_size if pulse is not unwatched else 0
    while chunk := (file.read1 if eager else file.read)(CHUNK):
        pulse(file.tell() / size if size else 0)
        yield chunk if chunk.endswith(b"\n") else chunk + file.readline(CHUNK)


def utf8_chunks(parts: Iterable[str]) -> Iterator[bytes]:
    return (piece.encode(errors="replace") for part in parts for piece in pieces(part, size=CHUNK))


class Decoder:
    """Decodes one file. Unless it is given, `encoding` is settled by the first chunk that is not ASCII."""

    def __init__(self, name: str, encoding: str | None = None) -> None:
        self.name = name
        self.encoding = encoding
        self.misread = False
        """Whether `read` has met a �."""

    def read(self, chunks: Iterable[bytes]) -> Iterator[str]:
        """The text as the app reads it."""
        for piece in normalised(self.decode(chunks)):
            self.misread = self.misread or "\ufffd" in piece
            yield piece

    def decode(self, chunks: Iterable[bytes]) -> Iterator[str]:
        """The characters as they stand, less a byte order mark. A byte that makes no sense becomes �."""
        rest = iter(chunks)
        for chunk in rest:
            self.encoding = self.encoding or self._detect(chunk)
            if self.encoding:
                text = codecs.iterdecode(chain([chunk], rest), self.encoding, "replace")
                yield next(text, "").removeprefix("\ufeff")
                yield from text
            else:
                yield chunk.decode("ascii")

    def _detect(self, chunk: bytes) -> str | None:
        # UTF-16 and ISO-2022 can pass for ASCII, but for their zeros and escapes.
        if b"\0" not in chunk and b"\x1b$" not in chunk:
            if chunk.isascii():
                return None
            if _is_utf8(chunk):
                return "utf-8"
        import chardet

        found = chardet.detect(
            chunk, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True, compat_names=False
        )
        if not found["encoding"]:
            kind = _MEDIA.get((found["mime_type"] or "").partition("/")[0])
            raise UserError(f"{self.name} is {f'{kind}, not text' if kind else 'not a text or a document'}.")
        return found["encoding"]


def _is_utf8(chunk: bytes) -> bool:
    try:
        codecs.utf_8_decode(chunk, "strict", len(chunk) < CHUNK)  # A full chunk may end inside a character.
    except UnicodeDecodeError:
        return False
    return True


def normalised(parts: Iterable[str]) -> Iterator[str]:
    """The text with \\n for each line end and its accents composed, however it was cut into pieces."""
    held = ""
    for piece in parts:
        text = unicodedata.normalize("NFC", (held + piece).replace("\ufeff", ""))
        settled = _settled(text)
        held = text[settled:]
        if settled:
            yield _with_newlines(text[:settled])
    if held:
        yield _with_newlines(held)


def _settled(text: str) -> int:
    """How much of the text the next piece cannot change."""
    if text.endswith("\n"):
        return len(text)
    if text.endswith("\r"):
        return len(text) - 1 - text.endswith("\r\r")
    for start in reversed(range(max(0, len(text) - 32), len(text))):
        if not unicodedata.combining(text[start]):
            return start if text[start] != "\n" else start + 1
    return len(text) if len(text) > 32 else 0


def _with_newlines(text: str) -> str:
    for end in _LINE_ENDS:
        if end[0] in text:
            text = text.replace(end, "\n")
    return text
