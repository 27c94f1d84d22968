"""The table of concordance lines, with the hit in a centre column."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPalette
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from markov_gui.core.concordance.hits import Hits
from markov_gui.core.concordance.matching import Matching
from markov_gui.ui import theme
from markov_gui.ui.tabs.concordance.hits_model import AFTER, BEFORE, INDEX, MATCH, TITLE, HitsModel
from markov_gui.ui.widgets.table import TableView
from markov_gui.ui.widgets.table_model import ALIGNMENT, Index

_PADDING = 4
_ROOMY = 110
"""Characters. In less, the word index gives way to the citation, unless the matching is the textbook's."""


class LinesView(TableView):
    """The columns size themselves: the hit takes what it needs, and the two contexts share the rest."""

    def __init__(self) -> None:
        self.lines = HitsModel()
        super().__init__(self.lines, "Hits")
        self._delegate = _LineDelegate(self)
        self.setItemDelegate(self._delegate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setStretchLastSection(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def show_hits(self, hits: Hits | None) -> None:
        self.lines.show(hits)
        self.scrollToTop()
        leftwards = self.lines.reads_leftwards()
        self.setLayoutDirection(
            Qt.LayoutDirection.RightToLeft if leftwards else Qt.LayoutDirection.LeftToRight
        )
        self.setColumnHidden(TITLE, not hits or len(hits.corpus.texts) == 1)
        self.fit()
        self.executeDelayedItemsLayout()  # Or else it would be painted twice.

    def select(self, row: int) -> None:
        index = self.lines.index(row, MATCH)
        self.scrollTo(index, TableView.ScrollHint.PositionAtCenter)
        self.setCurrentIndex(index)

    def current_phrase(self) -> str:
        return str(self.currentIndex().siblingAtColumn(MATCH).data() or "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Home and End go through the rows, where Qt's would go along one."""
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and self.lines.rowCount():
            self.select(0 if event.key() == Qt.Key.Key_Home else self.lines.rowCount() - 1)
        else:
            super().keyPressEvent(event)

    def fit(self) -> None:
        room, bold = self.viewport().width(), QFontMetrics(theme.bold(self.font()))
        hits = self.lines.hits
        digits = self.fontMetrics().horizontalAdvance("0" * len(str(hits.corpus.size // 2 if hits else 0)))
        index = max(digits + 2 * _PADDING, self.horizontalHeader().sectionSizeHint(INDEX))
        exact = hits is not None and hits.query.matching is Matching.EXACT
        if not exact and room < _ROOMY * self.fontMetrics().horizontalAdvance("0"):
            index = 0
        self.setColumnHidden(INDEX, not index)
        where = max(map(self.fontMetrics().horizontalAdvance, ["Where", *self.lines.first_places()]))
        where = min(where + 5 * _PADDING, room // 4)
        widest = max(map(bold.horizontalAdvance, ["Hit", *self.lines.first_matches()]))
        match = min(widest + 3 * _PADDING, room // 3)
        title = 0 if self.isColumnHidden(TITLE) else room // 7
        context = (room - index - match - title - where) // 2
        for column, width in enumerate((index, context, match, context, title, where)):
            self.setColumnWidth(column, width)


class _LineDelegate(QStyledItemDelegate):
    """Draws a cell with one question to the model, where Qt's own delegate asks seven."""

    def __init__(self, view: LinesView) -> None:
        super().__init__(view)
        self._lines = view.lines

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column = index.row(), index.column()
        palette, font = option.palette, option.font
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, palette.highlight())
            ink = palette.color(QPalette.ColorRole.HighlightedText)
        elif column in (BEFORE, AFTER):
            ink = palette.color(QPalette.ColorRole.Text)
        else:
            ink = theme.colour("accent" if column == MATCH else "quiet")
        if column == MATCH:
            font = theme.bold(font)
        room: QRect = option.rect.adjusted(_PADDING * (column != AFTER), 0, -_PADDING * (column != BEFORE), 0)
        cut = Qt.TextElideMode.ElideLeft if column == BEFORE else Qt.TextElideMode.ElideRight
        text = QFontMetrics(font).elidedText(index.data(), cut, room.width())
        painter.setPen(ink)
        painter.setFont(font)
        painter.setLayoutDirection(option.direction)
        painter.drawText(room, self._lines.cell(row, column, ALIGNMENT), text)
