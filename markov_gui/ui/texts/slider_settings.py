"""Each text's, and each mix's, own setting of the Memory slider."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QObject, Slot

from markov_gui.core import limits
from markov_gui.ui.studio import Studio
from markov_gui.ui.texts.choice import TextChoice

_KEY = "memory.by_texts"
_MOST = 200
"""Choices of texts. The one that was set longest ago is forgotten."""
_EXAMPLE, _EXAMPLE_ORDER = "sample:textbook", 2
"""The 17 letters open at the order that they are taught at. At the usual one, no state has a choice."""


class SliderSettings(QObject):
    """Make it before any tab, so that it hears of new texts first. Texts that are new to it open in Auto."""

    def __init__(self, studio: Studio, choice: TextChoice) -> None:
        super().__init__(choice)
        self._studio, self._choice = studio, choice
        self._recalled: str | None = None
        self._recalling = False
        self._usual_order: int | None = None
        """The order from before the example, while that is ticked, for the next texts that are new."""
        store, usual = studio.store, (studio.order, studio.word_order, studio.by_words)
        self._settings: dict[str, Any] = store.get(_KEY, {})
        self._apply(
            store.get("memory.order", studio.order),
            store.get("memory.word_order", studio.word_order),
            store.get("memory.by_words", False),
            True,
        )
        moved = (studio.order, studio.by_words) != (usual[0], usual[2])
        self._inherited = moved and not store.get("memory.has_auto", False)
        """Release 1.0 had one setting for all. If its user changed it, the first texts to be read keep it."""
        studio.corpus_released.connect(self._recall)
        studio.memory_changed.connect(self.note)
        choice.settled.connect(self._announce)

    @Slot()
    def note(self) -> None:
        """The present setting belongs to the ticked texts, even if they are still being read."""
        if self._choice.keys and not self._recalling:
            studio, name = self._studio, _name(self._choice.keys)
            self._settings.pop(name, None)
            self._settings[name] = [studio.order, studio.word_order, studio.by_words, studio.auto]
            self._settings = dict(list(self._settings.items())[-_MOST:])

    def keep(self) -> None:
        store, studio = self._studio.store, self._studio
        store.put(_KEY, self._settings)
        store.put("memory.order", studio.order if self._usual_order is None else self._usual_order)
        store.put("memory.word_order", studio.word_order)
        store.put("memory.by_words", studio.by_words)
        store.put("memory.has_auto", True)

    @Slot()
    def _recall(self) -> None:
        """With no signal, so that the tabs start work once, on the new texts and their setting together."""
        studio = self._studio
        name = _name(text.key for text in studio.corpus.texts) if studio.corpus else ""
        if name == self._recalled:
            return
        self._recalled = name
        if self._usual_order is not None:
            studio.order, self._usual_order = self._usual_order, None
        if name == _EXAMPLE and not self._inherited:
            studio.order, self._usual_order = _EXAMPLE_ORDER, studio.order
        match self._settings.get(name):
            case [int(order), int(word_order), bool(by_words), bool(auto)]:
                self._apply(order, word_order, by_words, auto)
            case _:
                studio.auto = not self._inherited
                if self._inherited:
                    self.note()
        self._inherited = False

    @Slot()
    def _announce(self) -> None:
        self._recalling = True
        self._studio.memory_changed.emit()
        self._recalling = False

    def _apply(self, order: int, word_order: int, by_words: bool, auto: bool) -> None:
        studio = self._studio
        studio.order = min(max(order, 0), limits.SLIDER_ORDER)
        studio.word_order = min(max(word_order, 0), limits.WORD_ORDER)
        studio.by_words, studio.auto = by_words, auto


def _name(keys: Iterable[str]) -> str:
    return "\n".join(sorted(keys))
