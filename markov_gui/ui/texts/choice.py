"""Which texts are ticked, and reading them in the background until the studio has them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from markov_gui.core import limits
from markov_gui.core.errors import UserError
from markov_gui.core.library import samples
from markov_gui.core.library.entries import Entry
from markov_gui.core.library.reading.tidying import Cleaning
from markov_gui.core.library.texts import Library
from markov_gui.core.progress import Progress, in_stages
from markov_gui.core.text.corpus import Corpus, Text
from markov_gui.ui.jobs import Failure
from markov_gui.ui.studio import Studio

_SPARE_CHARACTERS = 1_500_000
"""Unticked texts up to this much together stay in memory with their tables, for a quick return."""


class TextChoice(QObject):
    """`entries` and `cleaning` show what the user chose at once, and go back if it cannot be read."""

    changed = Signal()
    settled = Signal()
    """The texts have been read, and are the studio's corpus."""
    failed = Signal(str)

    def __init__(self, studio: Studio, library: Library) -> None:
        super().__init__()
        self._studio = studio
        self._library = library
        self._worker = studio.jobs.worker("Reading")
        self._texts: dict[object, Text] = {}
        """By `Entry.version`, the latest to be ticked last."""
        self.entries: list[Entry] = []
        self.cleaning = Cleaning(tidy=True)
        self._last_read = self.entries, self.cleaning

    @property
    def keys(self) -> list[str]:
        return [entry.key for entry in self.entries]

    def choose(self, keys: Iterable[str], cleaning: Cleaning | None = None) -> None:
        """Tick just these. If none of them is in the list, tick the first sample."""
        self._studio.first_launch = False
        self.entries = entries = self._resolved(keys) or [Entry.of(_first())]
        self.cleaning = cleaning = cleaning or self.cleaning
        self.changed.emit()
        library, known = self._library, dict(self._texts)
        self._worker.submit(
            lambda progress: _read(library, entries, cleaning, known, progress), self._accept, self._revert
        )

    def _resolved(self, keys: Iterable[str]) -> list[Entry]:
        """The entries that are still there, in the library's order, with speakers after their text."""
        listed = {entry.key: (place, entry) for place, entry in enumerate(self._library.entries())}
        found = (listed[key][1] if key in listed else self._library.entry(key) for key in dict.fromkeys(keys))
        entries = [entry for entry in found if entry and (entry.parent or entry).key in listed]
        return sorted(entries, key=lambda entry: listed[(entry.parent or entry).key][0])

    def read(self, entry: Entry, progress: Progress) -> Text:
        """A text as it would be learnt now. For a background thread."""
        cleaning = self.cleaning
        return self._texts.get(entry.version(cleaning)) or self._library.read(entry, cleaning, progress)

    def _accept(self, texts: dict[object, Text]) -> None:
        spare, room = {}, _SPARE_CHARACTERS
        for version, text in reversed(self._texts.items()):
            if version not in texts and len(text.content) <= room:
                spare[version] = text
                room -= len(text.content)
        self._texts = dict(reversed(spare.items())) | texts
        self._last_read = self.entries, self.cleaning
        if self._studio.corpus is None or self._studio.corpus.texts != tuple(texts.values()):
            self._studio.set_corpus(Corpus(tuple(texts.values())))
        self.settled.emit()

    def _revert(self, failure: Failure) -> None:
        """Put the ticks back, or tick the first sample if there is nothing to go back to."""
        refused = self.keys
        self.entries, self.cleaning = self._last_read if self._last_read[0] else ([], self.cleaning)
        if not 0 < len(self.entries) == len(self._resolved(self.keys)) and refused != [_first().key]:
            self.choose([])
        self.changed.emit()
        self.failed.emit(failure.message)


def _first() -> samples.Sample:
    return samples.sample(samples.FIRST)


def _read(
    library: Library,
    entries: Sequence[Entry],
    cleaning: Cleaning,
    known: Mapping[object, Text],
    progress: Progress,
) -> dict[object, Text]:
    texts: dict[object, Text] = {}
    _check_total(sum(entry.copy.characters for entry in entries if entry.copy))
    for entry, part in in_stages(entries, progress):
        version = entry.version(cleaning)
        text = known.get(version) or library.read(entry, cleaning, part)
        texts[version] = text if text.title == entry.title else replace(text, title=entry.title)
    _check_total(sum(len(text.content) for text in texts.values()))
    return texts


def _check_total(characters: int) -> None:
    if characters > limits.TEXT_CHARACTERS:
        raise UserError(
            f"Together those texts pass the limit of {limits.TEXT_CHARACTERS:,} characters: tick fewer."
        )
