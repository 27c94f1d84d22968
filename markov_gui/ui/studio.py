"""What all the tabs share."""

import random
from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from markov_gui.core.library import samples
from markov_gui.core.text.corpus import Corpus
from markov_gui.ui.jobs import Jobs

if TYPE_CHECKING:
    from markov_gui.core.library.store import Store

FULL_VOLUME = 100
USUAL_VOLUME = 50


class Studio(QObject):
    """The ticked texts, their volumes and the slider, with the window's threads and its store."""

    corpus_released = Signal()
    """`corpus` is new: let go of the old one. Comes before `corpus_changed`, which starts new work."""
    corpus_changed = Signal()
    memory_changed = Signal()
    """The slider has moved, or switched between Auto, letters and words."""
    volumes_changed = Signal()
    store_changed = Signal()
    """Something has been put back from Recently removed."""
    notified = Signal(str)
    """A passing remark that floats over the tab, such as "Copied"."""
    find_requested = Signal(str)
    """Show this phrase on the Concordance tab."""
    mix_requested = Signal(object)
    """Tick exactly these texts: a volume for each `Text.key`."""

    def __init__(self, store: "Store", parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.store = store
        self.jobs = Jobs(self)
        self.corpus: Corpus | None = None
        """None only until the first text has been read."""
        self.order = 7
        """In letters."""
        self.word_order = 2
        self.by_words = False
        self.auto = True
        """Whether a tab that can do without the slider does so."""
        self.first_launch = False
        """Whether the ticked texts are the mix that greets a new user."""
        self.volumes: dict[str, int] = {}
        """By `Text.key`, from 0 to `FULL_VOLUME`."""
        self._surprises: list[samples.Mix] = []

    def set_corpus(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.corpus_released.emit()
        self.corpus_changed.emit()

    def set_order(self, order: int) -> None:
        self.set_memory(order, self.word_order, self.by_words)

    def set_auto(self, auto: bool) -> None:
        self.set_memory(self.order, self.word_order, self.by_words, auto)

    def set_memory(self, order: int, word_order: int, by_words: bool, auto: bool = False) -> None:
        if (order, word_order, by_words, auto) != (self.order, self.word_order, self.by_words, self.auto):
            self.order, self.word_order, self.by_words, self.auto = order, word_order, by_words, auto
            self.memory_changed.emit()

    def copy(self, text: str, remark: str = "Copied") -> None:
        """Put a text on the clipboard, and say so."""
        QGuiApplication.clipboard().setText(text)
        self.notified.emit(remark)

    def surprise(self) -> None:
        """Tick another of the mixes that are known to be funny. None returns until all have been seen."""
        ticked = {text.key for text in self.corpus.texts} if self.corpus else set()
        fresh = [mix for mix in self._surprises if set(mix.keys) != ticked]
        fresh = fresh or [mix for mix in samples.MIXES if set(mix.keys) != ticked]
        mix = fresh.pop(random.randrange(len(fresh)))
        self._surprises = fresh
        self.mix_requested.emit(dict.fromkeys(mix.keys, USUAL_VOLUME))

    def set_volumes(self, volumes: Mapping[str, int]) -> None:
        self.volumes = {**self.volumes, **volumes}
        self.volumes_changed.emit()

    def weights(self, corpus: Corpus) -> tuple[float, ...]:
        """Each text's volume. If all are silent, they count as equal."""
        weights = tuple(float(self.volumes.get(text.key, USUAL_VOLUME)) for text in corpus.texts)
        return weights if any(weights) else (1.0,) * len(weights)
