"""What the window expects of a tab."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from markov_gui.core.text.corpus import Corpus
from markov_gui.ui.jobs import Failed, Worker
from markov_gui.ui.learner import Learner
from markov_gui.ui.sharing import ShareDialog
from markov_gui.ui.studio import Studio
from markov_gui.ui.widgets.layout import panel, row

M = TypeVar("M")


class Tab(QWidget):
    """A tab is made when it is first opened, and follows the shared choices only while it is in view."""

    needs_changed = Signal()
    """Emit when the answer of a `uses_…` method has changed."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.studio = studio
        self.memory_holder: QWidget | None = None
        self._followed: object = None
        self._releases: list[Callable[[], None]] = []
        studio.corpus_released.connect(self._release_corpus)
        studio.corpus_changed.connect(self.follow)
        studio.memory_changed.connect(self.follow)
        studio.volumes_changed.connect(self.follow)

    def worker(self, label: str) -> Worker:
        """A worker for jobs on the ticked texts. Its job is dropped when they change."""
        worker = self.studio.jobs.worker(label)
        self._releases.append(worker.drop)
        return worker

    def learner(
        self,
        learning: str,
        answering: str,
        failed: Failed,
        learnt: Callable[[M], None] | None = None,
        patient: bool = False,
    ) -> Learner[M]:
        """A `Learner` whose two workers have these labels. It forgets when the ticked texts change."""
        learner = Learner(self.worker(learning), self.worker(answering), failed, learnt, patient)
        self._releases.append(learner.forget)
        return learner

    @cached_property
    def sharing(self) -> ShareDialog:
        return ShareDialog(self.studio, self)

    def uses_order(self) -> bool:
        """Whether the slider has an effect here, and so shows."""
        return False

    def uses_words(self) -> bool:
        """Whether the slider may count words instead of letters."""
        return False

    def uses_auto(self) -> bool:
        """Whether Auto is offered beside Letters and Words."""
        return False

    def memory_place(self) -> QWidget:
        """A widget to lay out where the slider belongs. Without one, the slider sits above the tab."""
        if self.memory_holder is None:
            self.memory_holder = panel(row())
        return self.memory_holder

    def uses_volumes(self) -> bool:
        return False

    def take_focus(self) -> None:
        """Put the keyboard where the user will begin. A focus proxy would make Tab skip what is above it."""

    def let_go(self) -> None:
        """The ticked texts have changed: drop every result that holds the old ones, in view or not."""

    def refresh(self, corpus: Corpus) -> None:
        """Catch up with the ticked texts, and with the slider and the volumes if they are used."""

    def act(self) -> None:
        """Do the tab's one obvious thing (Ctrl+Enter)."""

    def undo(self) -> bool:
        """Undo, while the focus is in no editor. Says whether there was anything to undo."""
        return False

    def redo(self) -> bool:
        return False

    def open_title(self) -> str:
        """What Ctrl+O is called here, such as "Open a message…". With no title, it adds a text."""
        return ""

    def open_file(self) -> None:
        """Do what `open_title` says."""

    def save(self) -> None:
        """Save or export the result (Ctrl+S)."""

    def options(self) -> dict[str, Any]:
        """Choices to bring back on the next launch, as JSON values."""
        return {}

    def restore(self, options: Mapping[str, Any]) -> None:
        """Take back what `options` gave, before the first `refresh`. Any key may be missing."""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.follow()

    @Slot()
    def _release_corpus(self) -> None:
        for release in self._releases:
            release()
        self.mark_behind()
        self.let_go()

    @Slot()
    def follow(self) -> None:
        """Call `refresh` if the tab is in view and something that it uses has changed."""
        if self.studio.corpus is not None and self.isVisible() and self._choices() != self._followed:
            self.mark_followed()
            self.refresh(self.studio.corpus)

    def mark_followed(self) -> None:
        """Note that the tab already agrees with the shared choices."""
        self._followed = self._choices()

    def mark_behind(self) -> None:
        """Have `refresh` called when the tab is next in view."""
        self._followed = None

    def _choices(self) -> object:
        """What the tab uses beside the texts, which a hidden tab must not hold."""
        studio = self.studio
        by_words = self.uses_words() and studio.by_words
        auto = self.uses_auto() and studio.auto
        return (
            self.uses_order() and (auto or (by_words, studio.word_order if by_words else studio.order)),
            self.uses_volumes() and studio.corpus and studio.weights(studio.corpus),
        )
