"""The list of texts: the bundled samples, then the user's own."""

from dataclasses import replace
from typing import Any

from markov_gui.core.library import samples
from markov_gui.core.library.entries import Entry, origin_of, stored_shape
from markov_gui.core.library.own_texts import OwnTexts
from markov_gui.core.library.reading.contents import collapsed, is_export, tidied
from markov_gui.core.library.reading.exports import peeked
from markov_gui.core.library.reading.gutenberg import author_in
from markov_gui.core.library.reading.tidying import Cleaning
from markov_gui.core.library.store import Store
from markov_gui.core.library.store.copies import Copy
from markov_gui.core.library.store.removed import Removed
from markov_gui.core.progress import Progress, unwatched
from markov_gui.core.text.corpus import Memo, Shape, Text
from markov_gui.core.text.shapes import shape_of

TIDY = Cleaning(tidy=True)
_SAMPLE_SHAPES = "texts.sample_shapes"


class Library:
    """Lists the texts, and reads each as the user has chosen."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.own = OwnTexts(store)
        self._spoken = Memo()
        """The last chat or script that was read, as its speakers are likely to be asked for next."""

    def entries(self) -> list[Entry]:
        """Without the speakers, which an `Outline` has."""
        shapes = self._sample_shapes()
        bundled = (replace(Entry.of(s), shape=stored_shape(shapes.get(s.key))) for s in samples.catalogue())
        return [*bundled, *map(Entry.of, self.own.listed())]

    def entry(self, key: str) -> Entry | None:
        """The text with this key, or a speaker in one. Nothing is read, so the speaker may not exist."""
        parent, _, speaker = key.partition("/")
        found = next((entry for entry in self.entries() if entry.key == parent), None)
        return found.of_speaker(speaker) if found and speaker else found

    def set_shape(self, entry: Entry, shape: Shape | None) -> Entry:
        """Overrule the shape that was detected or, with None, go back to it."""
        if entry.copy:
            return Entry.of(self.own.set_details(entry.copy, {"shape": shape}))
        self._store.put(_SAMPLE_SHAPES, {**self._sample_shapes(), entry.key: shape})
        return replace(entry, shape=shape)

    def set_column(self, entry: Entry, column: str) -> Entry:
        """Learn from another of the outline's columns."""
        return Entry.of(self.own.set_details(entry.copy, {"column": column})) if entry.copy else entry

    def read(self, entry: Entry, cleaning: Cleaning, progress: Progress = unwatched) -> Text:
        """A speaker's words are always tidied, since that is what finds them."""
        author = ""
        if entry.parent:
            from markov_gui.core.text.turns import spoken_by

            text = spoken_by(self.with_turns(entry.parent, progress), [entry.speaker], progress)
        elif not isinstance(entry.source, Copy):
            text = entry.source.read()
        elif cleaning.tidy and self.is_export(entry.source):
            text = self._export(entry.source, progress)
        else:
            opening, parts = peeked(self.own.pieces(entry.source, progress))
            author = author_in(opening)
            if cleaning.tidy:
                text = tidied(parts, origin_of(entry.source), progress)
            else:
                text = Text(entry.title, "".join(parts), entry.key)
        text = collapsed(text, progress) if cleaning.collapse else text
        return replace(text, title=entry.title, shape=entry.shape or text.shape, author=author)

    def read_removed(self, removed: Removed, progress: Progress = unwatched) -> Text:
        """Anything among the recently removed, to look at."""
        for copy in self._store.copies.listed(hidden=True):
            if (removed.table, removed.key) == ("texts", (copy.id,)):
                return self.read(Entry.of(copy), Cleaning(), progress)
        return Text(removed.opening, self._store.removed.content(removed))

    def is_export(self, copy: Copy) -> bool:
        return is_export(self.own.opening(copy), origin_of(copy).ending)

    def with_turns(self, entry: Entry, progress: Progress) -> Text:
        """Tidied, with its shape and its speakers' turns found."""
        from markov_gui.core.text.turns import turns_of

        def read() -> Text:
            text = self.read(entry, TIDY, progress)
            return replace(text, shape=shape_of(text), turns=turns_of(text, progress))

        return self._spoken.latest("turns", (entry.title, entry.version(TIDY)), read, progress)

    def _export(self, copy: Copy, progress: Progress) -> Text:
        origin = origin_of(copy)

        def read() -> Text:
            return tidied(self.own.pieces(copy, progress), origin, progress)

        return self._spoken.latest("export", (copy.id, copy.encoding, origin.column), read, progress)

    def _sample_shapes(self) -> dict[str, Any]:
        shapes: dict[str, Any] = self._store.get(_SAMPLE_SHAPES, {})
        return shapes
