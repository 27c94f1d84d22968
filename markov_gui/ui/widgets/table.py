"""The table view that every tab uses. It stays quick with millions of rows."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, QEvent, QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from markov_gui.ui import theme
from markov_gui.ui.files import decimal_mark
from markov_gui.ui.handouts import Drawing, ModelTable, copy_handout, offer_handouts
from markov_gui.ui.handouts.cells import Snapshot
from markov_gui.ui.handouts.clipboard import clipboard_forms, mime_data
from markov_gui.ui.widgets.table_model import SHARE, VOICE, Index

_SLIVER = 0.02
_NARROWEST = 0.55
"""Of the width that a column was given."""


class ShareBars(QStyledItemDelegate):
    """Draws a cell's `SHARE` as a bar."""

    beside = False
    """Whether, given room, the bar follows a figure at the cell's left instead of lying behind it."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if not (share := index.data(SHARE)):
            return
        voice, figure = index.data(VOICE), option.fontMetrics.horizontalAdvance("0,000,000")
        colour = theme.colour("accent") if voice is None else theme.voice(voice)
        beside = self.beside and option.rect.width() > 2 * figure
        bar = (
            option.rect.adjusted(figure, 7, -theme.WIDE, -7) if beside else option.rect.adjusted(1, 3, -1, -3)
        )
        # Behind a figure, a sliver would be taken for part of it.
        bar.setWidth(max(beside, round(bar.width() * share)) * (beside or share >= _SLIVER))
        painter.fillRect(bar, theme.wash(colour, 0.8) if beside else theme.wash(colour))


class TableView(QTableView):
    """Whole rows, one selected at a time, which Ctrl+C copies. `bars` are the columns that have a `SHARE`."""

    row_entered = Signal(int)
    """Enter was pressed in this row."""

    def __init__(self, model: QAbstractItemModel, name: str, bars: tuple[int, ...] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.title = name
        """Heads its handouts, above `details`. Left empty, those name the ticked texts and the order."""
        self.details = ""
        self.export: Callable[[], object] | None = None
        """Saves a fuller CSV file than the columns on show would make."""
        self._widths: tuple[int, ...] = ()
        self.setModel(model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        # To paint a heading, Qt asks whether its whole column is selected, and may visit every row.
        header.setSelectionModel(QItemSelectionModel(model, header))
        self.share_bars = ShareBars(self)
        for column in bars:
            self.setItemDelegateForColumn(column, self.share_bars)
        self._fit_rows()
        offer_handouts(self)

    def set_widths(self, *widths: int) -> None:
        """Size the first columns, in characters. They shrink, up to a point, rather than scroll sideways."""
        self._widths = widths
        self.fit()

    def handout(self) -> ModelTable | Drawing:
        return self._as_shown()

    def copy(self) -> None:
        """The current row or, after Select All, the whole table."""
        selection = self.selectionModel().selection()
        if any(selection.at(n).height() > 1 for n in range(selection.count())):
            copy_handout(self)
        elif (row := self.currentIndex().row()) >= 0:
            snapshot = Snapshot("", "", (), list(self._as_shown().rows(row, row + 1)), row, 1)
            marked, plain = clipboard_forms(snapshot, decimal_mark())
            QApplication.clipboard().setMimeData(mime_data(marked, plain.removesuffix("\n")))

    def selectAll(self) -> None:
        """Qt's own does nothing where rows are selected one at a time."""
        model = self.model()
        everything = QItemSelection(
            model.index(0, 0), model.index(model.rowCount() - 1, model.columnCount() - 1)
        )
        self.selectionModel().select(everything, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def event(self, event: QEvent) -> bool:
        """Claim Ctrl+A, which the Edit menu would otherwise take."""
        asking = event.type() == QEvent.Type.ShortcutOverride
        if asking and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.SelectAll):
            event.accept()
            return True
        return super().event(event)

    def current_phrase(self) -> str:
        """The words of the current cell, for "Find in the texts"."""
        return str(self.currentIndex().data() or "").replace("␣", " ").replace("↵", " ")

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would read every row in the window's thread."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.selectAll()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and index.isValid():
            self.activated.emit(index)  # On macOS, Qt would try to edit the cell instead.
            self.row_entered.emit(index.row())
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_rows()
            self.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.fit()

    def fit(self) -> None:
        """Size the columns, after a change of width or of type."""
        wanted = [self.fontMetrics().horizontalAdvance("0") * width + 14 for width in self._widths]
        others = (
            max(0, self.model().columnCount() - len(wanted)) * self.horizontalHeader().defaultSectionSize()
        )
        scale = min(1, max(_NARROWEST, (self.viewport().width() - others) / max(1, sum(wanted))))
        least = self.horizontalHeader().minimumSectionSize()
        widths = [max(least, int(width * scale)) for width in wanted]
        if widths:  # The widest column makes up for those that Qt will not let shrink.
            widths[widths.index(max(widths))] -= max(0, sum(widths) - int(sum(wanted) * scale))
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)

    def _as_shown(self) -> ModelTable:
        columns = [n for n in range(self.model().columnCount()) if not self.isColumnHidden(n)]
        return ModelTable(self.title, self.details, self.model(), columns, max(0, self.rowAt(0)), self.export)

    def _fit_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
