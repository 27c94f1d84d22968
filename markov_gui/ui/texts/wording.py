"""What the shelf says about a text."""

from markov_gui.core.library.entries import PASTED, Entry, Outline
from markov_gui.core.library.reading.encodings import encoding_title
from markov_gui.core.library.reading.formats import PLAIN, format_title
from markov_gui.core.library.store.copies import Copy
from markov_gui.core.text.corpus import Shape


def description(entry: Entry) -> str:
    """A sample's author, or what an added text was read from."""
    source = entry.source
    if not isinstance(source, Copy):
        return source.author
    if source.format == PLAIN:
        return f"Plain text: {encoding_title(source.encoding)}"
    return "Pasted text" if source.format == PASTED else format_title(source.format)


def short_title(entry: Entry) -> str:
    """A sample's brackets, as in "Jane Eyre (eight chapters)", go on the line below."""
    return entry.speaker or (entry.title if entry.copy else entry.title.partition(" (")[0])


def summary(entry: Entry, outline: Outline | None) -> str:
    """The few words under its title: its author and its shape, as far as they are known."""
    if entry.speaker:
        few = {0: "Speaker", 1: "Speaks once", 2: "Speaks twice"}
        return few.get(entry.turns, f"Speaks {entry.turns:,} times")
    if not isinstance(entry.source, Copy):
        shape = entry.shape or entry.source.shape
        author = entry.source.author.partition(", translated")[0]
        author = entry.source.voice if " and " in author else author  # Surnames alone fit the line.
        bracketed = entry.title.partition(" (")[2].removesuffix(")")
        return " · ".join(
            filter(None, (author, bracketed, shape.label * (shape not in (Shape.PROSE, Shape.NAMES))))
        )
    if outline is None:
        return description(entry).partition(":")[0]
    people = f"{len(outline.speakers):,} people" if len(outline.speakers) > 1 else ""
    return " · ".join(filter(None, (outline.shape.label, people, outline.column)))
