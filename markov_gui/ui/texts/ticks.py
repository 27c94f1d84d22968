"""Keeping the shelf's rows in step with the choice of texts, and the choice in step with the clicks."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal, Slot

from markov_gui.core.library.texts import Library
from markov_gui.core.text.corpus import Shape
from markov_gui.ui.studio import Studio
from markov_gui.ui.texts.choice import TextChoice
from markov_gui.ui.texts.outlines import Outlines
from markov_gui.ui.texts.shares import shares_of, with_newcomer, with_share
from markov_gui.ui.texts.view import TextsView

_FEW_PEOPLE = 12
"""A chat of no more than this many shows them as soon as it is picked."""


class Ticks(QObject):
    shown = Signal()
    refused = Signal(str)

    def __init__(self, studio: Studio, library: Library, choice: TextChoice, view: TextsView) -> None:
        super().__init__(view)
        self._studio, self._library, self._choice = studio, library, choice
        self._view, self._model = view, view.texts
        self._outlines = Outlines(studio, library)
        self._offered: set[str] = set()
        """The chats whose speakers have been unfolded unasked."""
        self.with_shares = False
        view.share_set.connect(self._set_share)
        view.fold_requested.connect(self._fold)
        for signal in (choice.changed, studio.volumes_changed, self._outlines.found):
            signal.connect(self.show)
        choice.settled.connect(self._outline)

    def only(self, keys: Iterable[str]) -> None:
        """Tick just these, fold the others' speakers away, and bring these into view."""
        self._choice.choose(keys)
        self._model.unfolded &= {(entry.parent or entry).key for entry in self._choice.entries}
        self._offered &= self._model.unfolded
        self.show()
        self._view.go_to(*self._choice.keys)

    @Slot(str)
    def toggle(self, key: str) -> None:
        choice, studio = self._choice, self._studio
        if key not in choice.keys and (new := self._library.entry(key)):
            # A text holds its speakers' words, so it and they are never ticked together.
            whole = new.parent.key if new.parent else ""
            keys = [
                e.key for e in choice.entries if e.key != whole and not (e.parent and e.parent.key == key)
            ]
            studio.volumes = studio.volumes | with_newcomer(keys, studio.volumes, key)
            choice.choose([*keys, key])
        elif len(choice.keys) > 1:
            choice.choose(other for other in choice.keys if other != key)
        else:
            self.refused.emit("One text always stays ticked. Click another title to change to it.")

    @Slot()
    def show(self) -> None:
        model, keys = self._model, self._choice.keys
        model.ticked, model.outlines = self._choice.entries, self._outlines.known(model.entries)
        model.shares = shares_of(keys, self._studio.volumes) if self.with_shares and len(keys) > 1 else {}
        outline = model.outlines.get(keys[0]) if len(keys) == 1 else None
        chat = outline and outline.shape == Shape.CHAT and len(outline.speakers) <= _FEW_PEOPLE
        offering = bool(chat and keys[0] not in self._offered)
        if offering:
            model.unfolded.add(keys[0])
            self._offered.add(keys[0])
        model.arrange()
        if offering and outline:
            self._view.reveal(keys[0], *(speaker.key for speaker in outline.speakers))
        self.shown.emit()

    @Slot()
    def _outline(self) -> None:
        self._outlines.find(self._choice.entries, self._model.entries)

    @Slot(str, float)
    def _set_share(self, key: str, share: float) -> None:
        self._studio.set_volumes(with_share(self._choice.keys, self._studio.volumes, key, share))

    @Slot(str)
    def _fold(self, key: str) -> None:
        self._model.unfolded ^= {key}
        self._model.arrange()
        self._view.reveal(
            key, *(row.entry.key for row in self._model.rows if row.entry.key.startswith(f"{key}/"))
        )
