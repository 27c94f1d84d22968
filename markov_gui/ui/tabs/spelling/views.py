"""The lists of mistakes and of changes, and the choices for one mistake."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, QRect, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QGridLayout,
    QHeaderView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from markov_gui.core.spelling.mistakes import Kind, Mistake, Suggestion
from markov_gui.ui import theme
from markov_gui.ui.painting import two_lines, write_line, write_lines
from markov_gui.ui.tabs.spelling.mistakes_model import CONTEXT, FIX, SENTENCE, SURE, shortened
from markov_gui.ui.widgets.layout import button, column, panel, row
from markov_gui.ui.widgets.notice import Label, tooltip
from markov_gui.ui.widgets.offers import OFFER_HINT
from markov_gui.ui.widgets.table import TableView
from markov_gui.ui.widgets.table_model import CENTRE, Index, LazyTable, percent

_CHOICES = 4
_FAR_FETCHED = 0.002


def caption(suggestion: Suggestion, gap: str = "") -> str:
    """For a button or a menu, in which & would mark a shortcut. With a `gap`, its probability follows."""
    share = gap + percent(min(suggestion.probability, 0.999)) if gap else ""
    return shortened(suggestion.text).replace("&", "&&") + share


def _reason(mistake: Mistake) -> str:
    if mistake.fix:
        return f"{mistake.kind.value}. Change it to:"
    return "Unknown word. The nearest are:" if mistake.suggestions else "Unknown word."


def can_be_learnt(mistake: Mistake) -> bool:
    return mistake.kind in (Kind.UNKNOWN, Kind.LISTED) and len(mistake.word.split()) == 1


def _paint_row(painter: QPainter, option: QStyleOptionViewItem) -> None:
    """The selection is a light tint, so the usual inks can be read on it, with the focus or without."""
    option.widget.style().drawPrimitive(
        QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, option.widget
    )


class UndoLinks(QStyledItemDelegate):
    """Draws a cell as something to click."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        _paint_row(painter, option)
        font = QFont(option.font)
        font.setUnderline(True)
        painter.save()
        painter.setFont(font)
        painter.setPen(theme.colour("accent"))
        painter.drawText(option.rect, CENTRE, index.data())
        painter.restore()


class _WithSentence(QStyledItemDelegate):
    """The fix, with its sentence on a second line, unless the fix needs both."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        _paint_row(painter, option)
        bold, line = theme.bold(option.font), option.fontMetrics.height()
        box = QRect(option.rect.x() + 6, option.rect.y() + 4, option.rect.width() - 6, line)
        fix = two_lines(index.data(), QFontMetrics(bold), box.width())
        painter.save()
        write_lines(painter, box.adjusted(0, 0, 0, line * (len(fix) - 1)), fix, bold, theme.colour("text"))
        if len(fix) == 1:
            sentence = _fitted(index.data(CONTEXT), option.fontMetrics, box.width())
            write_line(painter, box.translated(0, line), sentence, option.font, theme.colour("quiet"))
        painter.restore()


def _fitted(context: Sequence[str], metrics: QFontMetrics, width: int) -> str:
    """The sentence, less any first words that would push the word in question out of view."""
    before, word, after = context
    while " " in before.strip() and metrics.horizontalAdvance(f"{before}{word} …") > width:
        before = "…" + before.strip().partition(" ")[2] + " " * before.endswith(" ")
    return before + word + after


class WithSentences(TableView):
    """A list whose rows have a second line for the sentence."""

    def __init__(self, model: LazyTable, name: str) -> None:
        super().__init__(model, name)
        self.setMinimumHeight(3 * self.fontMetrics().height())
        self.setItemDelegateForColumn(FIX, _WithSentence(self))
        self.hideColumn(SENTENCE)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(False)
        self.horizontalHeader().setSectionResizeMode(FIX, QHeaderView.ResizeMode.Stretch)
        self.fit()

    def set_row(self, row: int | None) -> None:
        if row != self.currentIndex().row():
            self.setCurrentIndex(QModelIndex() if row is None else self.model().index(row, 0))

    def fit(self) -> None:
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 8)
        self.setColumnWidth(SURE, self.fontMetrics().horizontalAdvance("Undo") + 14)


class Choices(QWidget):
    """What can be done about the current mistake."""

    chosen = Signal(int)
    """The place of a suggestion."""
    ignored = Signal()
    learnt = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.reason = Label(meaning="quiet")
        self.buttons = [button("", partial(self.chosen.emit, n)) for n in range(_CHOICES)]
        self.ignore = button("Ignore", self.ignored.emit, "Leave it until the app is closed", quiet=True)
        self.learn = button(
            "Add to my dictionary", self.learnt.emit, "Accept this word from now on", quiet=True
        )
        grid = QGridLayout()
        for n, choice in enumerate(self.buttons):
            # Room is kept for a hidden button, or else the list above would jump about.
            policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            policy.setRetainSizeWhenHidden(True)
            choice.setSizePolicy(policy)
            grid.addWidget(choice, n // 2, n % 2)
        self._remedies = panel(column(grid, row(self.ignore, self.learn)))
        self.setLayout(column(self.reason, self._remedies))

    def offer(self, mistake: Mistake | None, otherwise: str = "") -> None:
        suggestions = mistake.suggestions if mistake else ()
        suggestions = tuple(s for n, s in enumerate(suggestions) if n < 2 or s.probability > _FAR_FETCHED)
        self.reason.setText(_reason(mistake) if mistake else otherwise)
        for n, choice in enumerate(self.buttons):
            choice.setVisible(n < len(suggestions))
            if n < len(suggestions):
                choice.setText(caption(suggestions[n]))
                choice.setToolTip(tooltip(f"{caption(suggestions[n], ': ')} sure. {OFFER_HINT}"))
        self._remedies.setVisible(mistake is not None)
        self.learn.setEnabled(mistake is not None and can_be_learnt(mistake))
