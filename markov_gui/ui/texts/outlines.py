"""Finding the texts' shapes, speakers and columns in the background."""

from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import QObject, Signal

from markov_gui.core.errors import UserError
from markov_gui.core.library.entries import Entry, Outline
from markov_gui.core.library.outlines import Outliner
from markov_gui.core.library.texts import Library
from markov_gui.core.progress import Progress, in_stages
from markov_gui.ui.studio import Studio

_UNASKED_CHARACTERS = 1_000_000
"""So much of the user's unticked texts is read, only to say what shape each has."""


class Outlines(QObject):
    found = Signal()

    def __init__(self, studio: Studio, library: Library) -> None:
        super().__init__()
        self._outliner = Outliner(library)
        self._worker = studio.jobs.worker("Reading")

    def known(self, entries: Sequence[Entry]) -> dict[str, Outline]:
        return {entry.key: outline for entry in entries if (outline := self._outliner.known(entry))}

    def find(self, ticked: Sequence[Entry], listed: Sequence[Entry]) -> None:
        """Outline the ticked texts, and then a few of the user's others."""
        wanted, room = [entry.parent or entry for entry in ticked], _UNASKED_CHARACTERS
        for entry in reversed(listed):
            if entry.copy and entry.copy.characters <= room:
                wanted.append(entry)
                room -= entry.copy.characters
        outliner = self._outliner
        distinct = {entry.key: entry for entry in wanted}.values()
        wanted = [entry for entry in distinct if not outliner.known(entry)]

        def outline(progress: Progress) -> None:
            for entry, part in in_stages(wanted, progress):
                with suppress(UserError):  # Ticking such a text says what is wrong with it.
                    outliner.outline(entry, part)

        if wanted:
            self._worker.submit(outline, lambda _: self.found.emit(), lambda _: self.found.emit())
