"""The view of Shannon's ladder: a passage at each order, by letters and by words."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from markov_gui.core.text.corpus import Corpus
from markov_gui.core.textbook.ladder import Ladder, Rung, ladder_of
from markov_gui.ui import theme
from markov_gui.ui.handouts import Drawing
from markov_gui.ui.handouts.drawing import print_font
from markov_gui.ui.handouts.menu import named_texts
from markov_gui.ui.learner import Learner
from markov_gui.ui.studio import Studio
from markov_gui.ui.tabs.table.view import SHORT_TEXT, View
from markov_gui.ui.widgets.layout import button, column, row
from markov_gui.ui.widgets.notice import Label
from markov_gui.ui.widgets.table import TableView
from markov_gui.ui.widgets.table_model import ALIGNMENT, CENTRE, DISPLAY, Index, LazyTable

_TITLE = "Shannon’s ladder"
_HEADERS = "order", "letter by letter", "word by word"
_FONT = int(Qt.ItemDataRole.FontRole)
_PRINTED_WIDTHS = 56, 340, 340
_PADDING = 8


class LadderView(View):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._ladder: Learner[Ladder] = self.learner("Counting", "Writing", self.fail)
        self._seed = random.getrandbits(32)
        self.model = RungModel()
        self.table = _Rungs(self.model)
        self._as_table = TableView(self.model, _TITLE)
        self._as_table.setParent(self)
        self._as_table.hide()
        hint = Label(
            "The order is how many letters or words the writer remembers. "
            "Read down: noise, then words, then the text itself.",
            "quiet",
        )
        self.another = button("Write again", self.act, "New passages at every order", main=True)
        self.setLayout(column(row((hint, 1), self.another), self.notice, (self.table, 1)))

    def main(self) -> QWidget:
        return self.table

    def others(self) -> dict[str, QWidget]:
        return {"As a table": self._as_table}

    def refresh(self, corpus: Corpus) -> None:
        seed = self._seed

        def show(rungs: list[Rung]) -> None:
            self.notice.hint("So short a text has little to climb: try a book." * (corpus.size < SHORT_TEXT))
            self.model.show(rungs)
            self.table.details = f"{named_texts(corpus)} · orders 0 to {rungs[-1].order}, letters and words"
            self._as_table.details = self.table.details

        self._ladder.learn(ladder_of, corpus)
        self._ladder.ask(lambda ladder, _: ladder.rungs(seed), show)

    def act(self) -> None:
        self._seed = random.getrandbits(32)
        super().act()

    def let_go(self) -> None:
        self.model.show([])


class RungModel(LazyTable):
    def __init__(self) -> None:
        super().__init__(_HEADERS)
        self.rungs: Sequence[Rung] = ()

    def show(self, rungs: Sequence[Rung]) -> None:
        self.rungs = rungs
        self.reset(len(rungs))

    def cell(self, row: int, column: int, role: int) -> Any:
        if role == DISPLAY:
            return _cells(self.rungs[row])[column]
        if role == _FONT and not column:
            return theme.font("heading")
        return CENTRE if role == ALIGNMENT and not column else None


class _Passages(QStyledItemDelegate):
    """As many whole lines of a passage as fit. Qt's own wrapping cuts one in half, and cannot break DNA."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        font, text = theme.font("prose"), index.data()
        metrics, room = QFontMetricsF(font), QRectF(option.rect).adjusted(_PADDING, 0, -_PADDING, 0)
        lines = max(1, (room.height() - theme.TIGHT) // metrics.lineSpacing())
        height = min(
            lines * metrics.lineSpacing(), metrics.boundingRect(room, _wrapping(text), text).height()
        )
        room.adjust(0, (room.height() - height) / 2, 0, -(room.height() - height) / 2)
        painter.save()
        painter.setFont(font)
        painter.setPen(theme.colour("text"))
        painter.drawText(room, _wrapping(text), text)
        painter.restore()


class _Rungs(TableView):
    """All the rungs at once, each with as much of its passages as fits."""

    def __init__(self, model: RungModel) -> None:
        self._rungs = model
        super().__init__(model, _TITLE)
        passages = _Passages(self)
        for place in (1, 2):
            self.setItemDelegateForColumn(place, passages)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)

    def handout(self) -> Drawing:
        """A drawing, since a table's picture would cut each passage to one line."""
        cells = _laid_out([_HEADERS, *map(_cells, self._rungs.rungs)]) if self._rungs.rungs else []
        height = cells[-1][1].bottom() + _PADDING if cells else 0
        return Drawing(_TITLE, sum(_PRINTED_WIDTHS), height, partial(_paint, cells), self.details)


def _cells(rung: Rung) -> tuple[str, str, str]:
    return str(rung.order), rung.letters, rung.words


def _laid_out(rows: Sequence[Sequence[str]]) -> list[tuple[str, QRectF]]:
    metrics, cells, top = QFontMetricsF(print_font()), [], 0.0
    for texts in rows:
        rooms = [
            QRectF(sum(_PRINTED_WIDTHS[:n]), top, width - 2 * _PADDING, 0)
            for n, width in enumerate(_PRINTED_WIDTHS)
        ]
        placed = list(zip(texts, rooms, strict=True))
        height = max(metrics.boundingRect(room, _wrapping(text), text).height() for text, room in placed)
        cells += [(text, room.adjusted(0, 0, 0, height)) for text, room in placed]
        top += height + 2 * _PADDING
    return cells


def _wrapping(text: str) -> Qt.TextFlag:
    """DNA has no spaces to break at."""
    longest = max(map(len, text.split()), default=0)
    return Qt.TextFlag.TextWordWrap if longest < 40 else Qt.TextFlag.TextWrapAnywhere


def _paint(cells: Sequence[tuple[str, QRectF]], painter: QPainter) -> None:
    painter.setFont(print_font())
    for text, room in cells:
        painter.setPen(theme.colour("text" if room.top() else "quiet", False))
        painter.drawText(room, _wrapping(text), text)
        rule = QRectF(room.left(), room.bottom() + _PADDING - 1, room.width() + 2 * _PADDING, 1)
        painter.fillRect(rule, theme.colour("line", False))
