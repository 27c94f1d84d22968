"""The one reader of files, for every tab and command."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from markov_gui.core import limits
from markov_gui.core.errors import UserError
from markov_gui.core.progress import Pulse, unwatched
from markov_gui.core.reading.plain import Decoder, chunks_of, normalised
from markov_gui.core.text import joined


def read_file(path: Path, pulse: Pulse = unwatched, limit: int = limits.TEXT_CHARACTERS) -> str:
    """The text of a file in any format, untidied. A `UserError` names the file and the cause."""
    return joined(limited(file_pieces(path, pulse), path.name, limit))


def file_pieces(path: Path, pulse: Pulse = unwatched, encoding: str | None = None) -> Iterator[str]:
    try:
        with path.open("rb") as file:
            for piece in normalised(Decoder(path.name, encoding).decode(chunks_of(file))):
                pulse(0)
                yield piece
    except OSError as error:
        raise UserError(f"{path.name} could not be read: {error.strerror}.") from error


def limited(pieces: Iterable[str], name: str, limit: int = limits.TEXT_CHARACTERS) -> Iterator[str]:
    """The pieces, refused as soon as they pass the limit, or if there turn out to be none."""
    characters = 0
    for piece in pieces:
        characters += len(piece)
        if characters > limit:
            raise UserError(f"{name} is too long: the limit is {limit:,} characters.")
        yield piece
    if not characters:
        raise UserError(f"{name} is empty.")
