"""The one reader of files, for every tab and command. Each `UserError` names the file and the cause."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from markov_gui.core import limits
from markov_gui.core.errors import UserError
from markov_gui.core.library.reading.formats import CHAT, PLAIN, check_kind, format_of, is_chat_page, too_long
from markov_gui.core.library.reading.plain import Decoder, chunks_of, utf8_chunks
from markov_gui.core.progress import Progress, unwatched

FOLDER_FILES = 1000


def read_file(path: Path, progress: Progress = unwatched, limit: int = limits.TEXT_CHARACTERS) -> str:
    """The text of a file in any format, untidied."""
    with opened(path, progress) as (_, decoder, chunks):
        return "".join(limited(decoder.read(chunks), path.name, limit))


@contextmanager
def opened(
    path: Path, progress: Progress = unwatched, encoding: str | None = None, condense: bool = False
) -> Iterator[tuple[str, Decoder, Iterator[bytes]]]:
    """A file's format, and its text as bytes with their decoder. A document's markup is already gone.

    With `condense`, an export in JSON or HTML, which can be ten times the size of what was said, is cut
    down to its speakers and messages.
    """
    name = path.name or str(path)
    try:
        with path.open("rb") as file:
            chunks = chunks_of(file, progress)
            head = next(chunks, b"")
            format = format_of(path, head)
            if condense and format == "html" and is_chat_page(head):
                format = CHAT
            if format == PLAIN:
                decoder, whole = Decoder(name, encoding), chain([head], chunks)
                if condense and (said := _condensed(head, decoder, whole, os.fstat(file.fileno()).st_size)):
                    yield CHAT, Decoder(name, "utf-8"), utf8_chunks(said)
                else:
                    yield format, decoder, whole
            else:
                from markov_gui.core.library.reading.child import document_chunks

                with closing(document_chunks(path, format, progress)) as chunks:
                    yield format, Decoder(name, "utf-8"), chunks
    except FileNotFoundError as error:
        raise UserError(f"{name} was not found.") from error
    except OSError as error:
        cause = "it is a folder" if os.access(path, os.R_OK) and path.is_dir() else error.strerror or error
        raise UserError(f"{name} could not be read: {cause}.") from error


def _condensed(head: bytes, decoder: Decoder, chunks: Iterable[bytes], size: int) -> Iterator[str] | None:
    """The speakers and messages of an export in JSON. None for any other file, whose chunks are untouched."""
    from markov_gui.core.library.reading.documents.bulk import MARKUP_BYTES
    from markov_gui.core.library.reading.exports import records, sheets

    opening = head.decode("utf-8-sig", "replace")
    if not records.recognises(opening):
        return None
    if size > MARKUP_BYTES:
        raise UserError(
            f"{decoder.name} is over {MARKUP_BYTES // 10**6} MB: export fewer chats or a shorter time."
        )
    return sheets.transcript(records.messages(decoder.read(chunks), decoder.name, opening))


def limited(pieces: Iterable[str], name: str, limit: int = limits.TEXT_CHARACTERS) -> Iterator[str]:
    """The pieces, refused as soon as they pass the limit, or if they turn out to be blank."""
    characters, blank = 0, True
    for piece in pieces:
        characters += len(piece)
        blank = blank and not piece.strip()
        if characters > limit:
            raise too_long(name, limit)
        yield piece
    if blank:
        raise UserError(f"{name} is empty.")


def files_in(path: Path, progress: Progress = unwatched) -> list[Path]:
    """The files in a folder and its subfolders, chapter 2 before chapter 10; or else just that file."""
    if not os.path.isdir(path):  # noqa: PTH112  # `Path.is_dir` raises where access is denied.
        return [path]
    if path.suffix.lower() == ".pages":
        check_kind(path)
    name = path.absolute().name or str(path)
    found: list[Path] = []
    denied: list[OSError] = []
    for folder, subfolders, files in os.walk(path, onerror=denied.append):
        progress(0)
        subfolders[:] = filter(_visible, subfolders)
        inside = (Path(folder, file) for file in files if _visible(file))
        found += [file for file in inside if os.path.isfile(file)]  # noqa: PTH113
        if len(found) > FOLDER_FILES:
            raise UserError(f"{name} holds more than {FOLDER_FILES:,} files: choose a smaller folder.")
    found += [Path(error.filename) for error in denied]  # Reading each of these will say what is wrong.
    if not found:
        raise UserError(f"{name} has no files in it.")
    return sorted(found, key=lambda file: natural_order(str(file)))


def natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda n: n[0].zfill(20), name.casefold())


def _visible(name: str) -> bool:
    return not name.startswith((".", "~$", "__MACOSX")) and name.lower() not in ("thumbs.db", "desktop.ini")
