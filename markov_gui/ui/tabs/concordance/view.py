"""What the tab expects of each of its views, and the parts that they share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractItemModel, QModelIndex, Qt, Signal, Slot
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QCheckBox, QHeaderView

from markov_gui.core.concordance.hits import Hits
from markov_gui.core.concordance.query import RelatedQuery
from markov_gui.core.concordance.vocabulary import Vocabulary
from markov_gui.core.progress import Progress
from markov_gui.ui.tabs.concordance.related_model import RelatedModel
from markov_gui.ui.widgets.combo_box import ComboBox
from markov_gui.ui.widgets.layout import switch
from markov_gui.ui.widgets.stack import StackedView
from markov_gui.ui.widgets.table import TableView

T = TypeVar("T")
Question = Callable[[Vocabulary, Progress], T]
Ask = Callable[[Question[Any], Callable[[Any], None]], None]
"""Puts a question in the background, in place of any earlier one, and passes on its answer."""

_LONGEST_PHRASE = 6


class View(StackedView, Generic[T]):
    """Its question runs in the background, so it must hold the controls' values and not the controls."""

    changed = Signal()
    """A control has changed, so the question has."""
    chosen = Signal(object)
    """A `Query` that the user has picked."""

    def show_answer(self, answer: T) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        """Let go of the texts."""
        raise NotImplementedError

    def options(self) -> dict[str, Any]:
        return {}

    def restore(self, options: Mapping[str, Any]) -> None:
        """Any key may be missing, and any value wrong."""


class ListView(View[T]):
    """A view of the ticked texts as a whole."""

    def question(self) -> Question[T]:
        raise NotImplementedError


class SearchView(View[T]):
    """A view of the hits of a search."""

    def question(self) -> Callable[[Hits, Vocabulary, Progress], T]:
        raise NotImplementedError


def size_choice() -> ComboBox:
    phrases = {size: f"Phrases of {size} words" for size in range(2, _LONGEST_PHRASE + 1)}
    return ComboBox("Words or phrases", {1: "Single words"} | phrases)


def function_word_switch() -> QCheckBox:
    return switch(
        "Hide &little words", "Leave out function words, such as the, of and was, and phrases of them alone."
    )


class LinkTable(TableView):
    """A table whose rows are followed with one click, or with Enter."""

    followed = Signal(int)

    def __init__(self, model: QAbstractItemModel, name: str, bars: tuple[int, ...] = ()) -> None:
        super().__init__(model, name, bars)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._follow)
        self.row_entered.connect(self.followed)

    def current_phrase(self) -> str:
        return str(self.currentIndex().siblingAtColumn(0).data() or "")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has changed the rows, so the second would follow one that was not meant."""

    @Slot(QModelIndex)
    def _follow(self, index: QModelIndex) -> None:
        self.followed.emit(index.row())


class RelatedTable(LinkTable):
    chosen = Signal(object)
    """A `Query`."""

    def __init__(self, headers: Sequence[str], name: str) -> None:
        self.related = RelatedModel(headers)
        super().__init__(self.related, name, bars=(1,))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setStretchLastSection(False)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.followed.connect(self._choose)

    def show_related(self, related: Sequence[RelatedQuery]) -> None:
        self.related.show(related)
        texts = [self.related.headers[1], f"{max((offer.count for offer in related), default=0):,}"]
        self.setColumnWidth(1, max(map(self.fontMetrics().horizontalAdvance, texts)) + 14)
        self.scrollToTop()
        self.executeDelayedItemsLayout()  # Or else it would be painted twice.

    @Slot(int)
    def _choose(self, row: int) -> None:
        self.chosen.emit(self.related.queries[row].query)
