"""Tables whose rows lead on to another search."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractItemModel, QModelIndex, Qt, Signal, Slot
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QHeaderView

from markov_gui.core.concordance.query import RelatedQuery
from markov_gui.ui.tabs.concordance.related_model import RelatedModel
from markov_gui.ui.widgets.table import TableView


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
