"""Adding files, folders and pasted words to the user's own texts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, tee
from pathlib import Path

from markov_gui.core.errors import UserError
from markov_gui.core.library.entries import PASTED, Added, Entry
from markov_gui.core.library.own_texts import OwnTexts
from markov_gui.core.library.reading import files_in, limited, opened
from markov_gui.core.library.reading.contents import is_export
from markov_gui.core.library.reading.formats import PLAIN
from markov_gui.core.library.reading.plain import Decoder, chunks_of, normalised, utf8_chunks
from markov_gui.core.library.store import Store
from markov_gui.core.library.store.copies import Copy
from markov_gui.core.library.titles import file_title, first_words, tidy_title
from markov_gui.core.progress import Progress, in_stages, stage, unwatched
from markov_gui.core.text.corpus import pieces
from markov_gui.core.text.shapes import OPENING


def add_files(own: OwnTexts, paths: Iterable[Path], progress: Progress = unwatched) -> Added:
    """Copy in these files, and the files in these folders. One that fails does not stop the rest."""
    files: list[Path] = []
    entries: list[Entry] = []
    problems: list[str] = []
    for path in paths:
        try:
            files += files_in(path, progress)
        except UserError as error:
            problems.append(str(error))
    for path, part in in_stages(files, progress):
        try:
            with opened(path, stage(part, 0, 0.7), condense=True) as (format, decoder, chunks):
                added = _add(own, file_title(path), format, decoder, chunks, stage(part, 0.7, 1))
        except UserError as error:
            added = Added((), (str(error),))
        entries += added.entries
        problems += added.problems
    return Added(tuple(dict.fromkeys(entries)), tuple(problems))


def add_text(own: OwnTexts, content: str, progress: Progress = unwatched) -> Added:
    """Add a pasted text, under its first words. A chat's would be a date and perhaps a phone number."""
    opening = "".join(normalised([content[:OPENING]]))
    title = "Pasted messages" if is_export(opening, "") else first_words(content, 30) or "Pasted text"
    decoder = Decoder("The pasted text", "utf-8")
    return _add(own, title, PASTED, decoder, utf8_chunks(pieces(content)), progress)


def adopt_strays(store: Store, progress: Progress = unwatched) -> Added:
    """List again, under their first words, the saved files that the database has lost track of."""
    entries, problems = [], []
    for path in store.copies.strays():
        decoder = Decoder(f"The saved text {path}")
        try:
            with path.open("rb") as file:
                chunks = list(chunks_of(file, progress))
            content = "".join(decoder.read(chunks))
        except (OSError, UserError) as error:
            problems.append(str(error))
            continue
        title = tidy_title(first_words(content, 30)) or "Recovered text"
        copy = replace(Copy.of(title, PLAIN, decoder.encoding or "utf-8", len(content), chunks), id=path.stem)
        store.copies.enter(copy)
        entries.append(Entry.of(copy))
    return Added(tuple(entries), tuple(problems))


def _add(
    own: OwnTexts, title: str, format: str, decoder: Decoder, source: Iterable[bytes], progress: Progress
) -> Added:
    to_check, to_keep = tee(source)
    characters = 0
    for piece in limited(decoder.read(to_check), decoder.name):
        progress(0)
        characters += len(piece)
    chunks = list(to_keep)
    copy = _placed(
        own.listed(), Copy.of(tidy_title(title), format, decoder.encoding or "utf-8", characters, chunks)
    )
    problems = []
    if decoder.misread and format == PLAIN:
        problems.append(f"Some of {title} made no sense and shows as �: choose Read… to see it.")
    try:
        own.keep(copy, chunks, progress)
    except UserError as error:
        cause = getattr(error.__cause__, "strerror", None) or error.__cause__ or error
        problems.append(f"{copy.title} is open, but could not be kept for next time: {cause}.")
    return Added((Entry.of(copy),), tuple(problems))


def _placed(listed: Sequence[Copy], new: Copy) -> Copy:
    """The same text if it is in the list already, or else this one under a title of its own."""
    titles = {copy.title for copy in listed}
    for n in count(1):
        title = new.title if n == 1 else f"{new.title} ({n})"
        if title not in titles:
            break
        for copy in listed:
            if (copy.title, copy.sha256) == (title, new.sha256):
                return copy
    return replace(new, title=title)
