"""A table of hypotheses that fits its width."""

from PySide6.QtCore import QModelIndex, Signal, Slot
from PySide6.QtWidgets import QSizePolicy

from markov_gui.core.textbook.hypotheses import Table
from markov_gui.ui.tabs.repair.hypotheses_model import SHARE_COLUMN, HypothesesModel
from markov_gui.ui.widgets.table import TableView

_MEASURED = 12
"""So many rows decide the width of a column."""


class HypothesesView(TableView):
    """Where the textbook's factors have no room for a column each, they share one."""

    chosen = Signal(str)

    def __init__(self, name: str) -> None:
        self.hypotheses = HypothesesModel()
        self._filling, self._folded = "", False
        super().__init__(self.hypotheses, name, bars=(SHARE_COLUMN,))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.clicked.connect(self._choose)
        self.activated.connect(self._choose)

    def fold(self, folded: bool) -> None:
        """Hide the columns after the share, or show them."""
        if folded != self._folded:
            self._folded = folded
            self.show_table(self.hypotheses.table, self._filling)

    def show_table(self, table: Table | None, filling: str) -> None:
        self._filling = filling
        room = self.viewport().width()
        self.hypotheses.show(table, filling)
        if not self._folded and sum(self._wanted()) > room:
            self.hypotheses.show(table, filling, compact=True)
        widths = self._wanted()[: SHARE_COLUMN + 1 if self._folded else None]
        for column in range(self.hypotheses.columnCount()):
            self.setColumnHidden(column, column >= len(widths))
        if table and table.order is not None:
            widths[-1] = 0  # It stretches, and is the one to be cut short.
        elif sum(widths) < 0.8 * room:
            widths[0] += room // 20
            widths[SHARE_COLUMN] += room // 8
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width * room // max(room, sum(widths)))
        texts = [hypothesis.text for hypothesis in table.hypotheses] if table else []
        if filling in texts:
            self.selectRow(texts.index(filling))

    def _wanted(self) -> list[int]:
        model, measure = self.hypotheses, self.fontMetrics().horizontalAdvance
        rows = range(min(model.rowCount(), _MEASURED))
        return [
            max(map(measure, [header, *(model.index(row, n).data() for row in rows)])) + 20
            for n, header in enumerate(model.headers)
        ]

    def fit(self) -> None:
        self.show_table(self.hypotheses.table, self._filling)

    @Slot(QModelIndex)
    def _choose(self, index: QModelIndex) -> None:
        hypotheses = self.hypotheses.table.hypotheses if self.hypotheses.table else ()
        if index.row() < len(hypotheses) and (text := hypotheses[index.row()].text) != self._filling:
            self.chosen.emit(text)
