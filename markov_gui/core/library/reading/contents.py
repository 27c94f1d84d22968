"""From the pieces of a file to the text that is learnt."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from markov_gui.core.errors import UserError
from markov_gui.core.library.reading import exports
from markov_gui.core.library.reading.exports.messages import cleaned
from markov_gui.core.library.reading.formats import MARKDOWN
from markov_gui.core.library.reading.tidying import Cleaning
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.corpus import Shape, Text, pieces
from markov_gui.core.text.shapes import OPENING, shape_of

_LONGEST_MEAN = 280
"""Posts or cells that are longer on average are paragraphs, not one-liners."""


@dataclass(frozen=True)
class Origin:
    """What is known of a text besides its characters."""

    title: str
    key: str = ""
    ending: str = ""
    """Of its file's name, in small letters and with no dot; or a document's format."""
    column: str = ""
    """Of a sheet. By default, the wordiest."""


def tidied(parts: Iterable[str], origin: Origin, progress: Progress = unwatched) -> Text:
    """Of an export, only what was said, a message a line. Anything else is tidied as prose or verse is."""
    opening, parts = exports.peeked(parts)
    if reader := exports.reader_of(opening, origin.ending, origin.column):
        return _said(cleaned(reader(parts, origin.title)), origin)
    return Text(origin.title, "".join(tidy_pieces(parts, origin, progress)), origin.key)


def is_export(opening: str, ending: str) -> bool:
    return exports.reader_of(opening, ending) is not None


def tidy_pieces(parts: Iterable[str], origin: Origin, progress: Progress = unwatched) -> Iterator[str]:
    """A text that is not an export, tidied a piece at a time."""
    if origin.ending in MARKDOWN:
        from markov_gui.core.library.reading.markdown import without_markup

        parts = _watched(without_markup(parts), progress)
    return Cleaning(tidy=True).apply(parts, origin.title)


def _watched(parts: Iterable[str], progress: Progress) -> Iterator[str]:
    for part in parts:
        progress(1)
        yield part


def _said(messages: Iterator[tuple[str, str]], origin: Origin) -> Text:
    first = next(messages, None)
    if first is None:
        where = f"the column “{origin.column}” of {origin.title}" if origin.column else origin.title
        raise UserError(f"Nothing is said in {where}: there are no words to learn.")
    messages = chain([first], messages)
    if first[0]:
        from markov_gui.core.text.turns import chat_text

        return chat_text(origin.title, messages, origin.key)
    text = Text(origin.title, "".join(f"{said}\n" for _, said in messages), origin.key)
    if not origin.column and not any(map(str.isalpha, text.content[:OPENING])):
        raise UserError(f"{origin.title} holds only numbers: there are no words to learn.")
    long = len(text.content) > _LONGEST_MEAN * text.content.count("\n")
    if shape_of(text) is Shape.NAMES:
        return text
    return replace(text, shape=Shape.PROSE if long else Shape.LINES)


def collapsed(text: Text, progress: Progress = unwatched) -> Text:
    """With one space for each run of white space. A chat keeps its turns, as no message moves."""
    content = "".join(Cleaning(collapse=True).apply(pieces(text.content, progress), text.title))
    if text.turns is not None and len(content) == len(text.content) - 1:
        return replace(text, content=content)
    return replace(text, content=content, shape=None, turns=None)
