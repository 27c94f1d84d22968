"""The user's own texts: keeping their copies, and changing what is stored about each."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from markov_gui.core.errors import UserError
from markov_gui.core.library.entries import PASTED, origin_of, text_key
from markov_gui.core.library.reading import limited
from markov_gui.core.library.reading.exports import peeked
from markov_gui.core.library.reading.plain import Decoder
from markov_gui.core.library.store import Store
from markov_gui.core.library.store.copies import Copy
from markov_gui.core.library.titles import tidy_title
from markov_gui.core.progress import Progress, unwatched


class OwnTexts:
    """A text that the store cannot take is held in memory instead, until `retry` succeeds."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._copies = store.copies
        self._unkept: dict[str, tuple[Copy, Sequence[bytes]]] = {}
        self._hidden: set[str] = set()

    def listed(self) -> list[Copy]:
        return [copy for copy in self._copies.listed() if copy.id not in self._unkept] + self.unstored()

    def pieces(self, copy: Copy, progress: Progress) -> Iterator[str]:
        chunks = self._unkept[copy.id][1] if copy.id in self._unkept else self._copies.chunks(copy, progress)
        for piece in Decoder(copy.title, copy.encoding).read(chunks):
            progress(0)
            yield piece

    def opening(self, copy: Copy) -> str:
        """Enough of it to tell an export by."""
        return peeked(self.pieces(copy, unwatched))[0]

    def keep(self, copy: Copy, chunks: Sequence[bytes], progress: Progress) -> None:
        """If the store refuses it, the text is listed all the same, and the `UserError` says why."""
        try:
            self._copies.add(copy, chunks, progress)
        except UserError:
            self._unkept[copy.id] = copy, chunks
            raise
        self._unkept.pop(copy.id, None)

    def unstored(self) -> list[Copy]:
        """The listed texts that are only in memory."""
        return [copy for copy, _ in list(self._unkept.values()) if copy.id not in self._hidden]

    @property
    def safe(self) -> bool:
        """Whether closing would lose nothing. A file can be opened again; a pasted text cannot."""
        return not any(copy.format == PASTED for copy in self.unstored())

    def retry(self, progress: Progress = unwatched) -> None:
        """Try to store all that is only in memory, and pasted texts before the others."""
        self._store.retry()
        for copy, chunks in sorted(self._unkept.values(), key=lambda pair: pair[0].format != PASTED):
            with suppress(UserError):
                self._copies.add(copy, chunks, progress)
                self._unkept.pop(copy.id, None)
                if copy.id in self._hidden:
                    self._copies.hide(copy.id)
                    self._hidden.discard(copy.id)

    def rename(self, copy: Copy, title: str) -> None:
        if title := tidy_title(title):
            copy = self._current(copy)
            renamed, ending = replace(copy, title=title), origin_of(copy).ending
            if origin_of(renamed).ending != ending:  # The old title showed how to read it.
                renamed = replace(renamed, details={**copy.details, "ending": ending})
            self._update(renamed)

    def set_details(self, copy: Copy, details: Mapping[str, Any]) -> Copy:
        """Change some of the user's choices about a text."""
        copy = self._current(copy)
        copy = replace(copy, details={**copy.details, **details})
        self._update(copy)
        return copy

    def recode(self, copy: Copy, encoding: str, progress: Progress = unwatched) -> Copy:
        """Read a plain file's bytes in another encoding from now on."""
        parts = self.pieces(replace(copy, encoding=encoding), progress)
        characters = sum(map(len, limited(parts, copy.title)))
        copy = replace(self._current(copy), encoding=encoding, characters=characters)
        self._update(copy)
        return copy

    def remove(self, copy: Copy) -> None:
        """Move a text to the recently removed."""
        self._copies.hide(copy.id)
        if copy.id in self._unkept:
            self._hidden.add(copy.id)

    def restore(self, copy: Copy) -> None:
        """Undo `remove`."""
        if copy.id not in self._unkept:
            self._copies.show(copy.id)
        self._hidden.discard(copy.id)

    def removed_keys(self) -> set[str]:
        """The texts that `restore` can bring back."""
        return set(map(text_key, self._hidden | {copy.id for copy in self._copies.listed(hidden=True)}))

    def _current(self, copy: Copy) -> Copy:
        return next((listed for listed in self.listed() if listed.id == copy.id), copy)

    def _update(self, copy: Copy) -> None:
        self._copies.update(copy)
        if copy.id in self._unkept:
            self._unkept[copy.id] = copy, self._unkept[copy.id][1]
