"""The scrapbook: all that has been starred, to read, share and export."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal, Slot
from PySide6.QtGui import QFontInfo, QFontMetrics, QPainter, QShowEvent
from PySide6.QtWidgets import QListView, QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from markov_gui.ui import theme
from markov_gui.ui.files import Saver
from markov_gui.ui.painting import write_line
from markov_gui.ui.sharing.pdf import pdf
from markov_gui.ui.sharing.picture import abridged
from markov_gui.ui.sharing.postcard import Postcard
from markov_gui.ui.sharing.typesetting import TypesetLine, rows, typeface
from markov_gui.ui.studio import Studio
from markov_gui.ui.tabs.generate.stars import Stars
from markov_gui.ui.tabs.generate.stars_model import StarsModel, provenance
from markov_gui.ui.widgets.card import Card
from markov_gui.ui.widgets.flow import flow
from markov_gui.ui.widgets.layout import button, column, menu_button, row
from markov_gui.ui.widgets.notice import Label, Notice
from markov_gui.ui.widgets.table_model import Index

_NAME = "Scrapbook"
_PADDING, _MEASURE = 12, 32
"""Pixels around an entry, and the longest line in type sizes."""


class _Entry(QStyledItemDelegate):
    def __init__(self, view: QListView, model: StarsModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model

    def _set(self, index: Index) -> tuple[list[TypesetLine], float]:
        """Its lines, and their width."""
        size = QFontInfo(theme.font("reading")).pixelSize()
        width = min(self._view.viewport().width() - 2 * _PADDING - 2, _MEASURE * size)
        postcard = abridged(self._model.postcards[index.row()])
        return list(rows(postcard, typeface(theme.SERIF, size), width)), width

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        tall = sum(line.height for line in self._set(index)[0])
        return QSize(1, round(tall) + QFontMetrics(theme.font("small")).height() + 2 * _PADDING + theme.GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        lines, width = self._set(index)
        whole = QRectF(option.rect)
        corner = QPointF(whole.center().x() - width / 2, whole.top() + _PADDING)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.colour("accent" if option.state & QStyle.StateFlag.State_Selected else "line"))
        painter.setBrush(theme.colour("stripe"))
        painter.drawRoundedRect(
            QRectF(corner.x() - _PADDING, whole.top() + 2.5, width + 2 * _PADDING, whole.height() - 8), 10, 10
        )
        for line in lines:
            line.paint(painter, corner, theme.is_dark())
            corner += QPointF(0, line.height)
        small, words = theme.font("small"), provenance(self._model.postcards[index.row()])
        below = QRectF(corner.x(), corner.y() + 2, width, QFontMetrics(small).height())
        write_line(painter, below, words, small, theme.colour("quiet"))
        painter.restore()


class Scrapbook(Card):
    closed = Signal()
    picture_requested = Signal(object)

    def __init__(self, studio: Studio, stars: Stars) -> None:
        self._studio, self._stars = studio, stars
        self.model, self.list, self.notice = StarsModel(), QListView(), Notice()
        self.list.setAccessibleName(_NAME)
        self.list.setModel(self.model)
        self.list.setItemDelegate(_Entry(self.list, self.model))
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setLayoutMode(QListView.LayoutMode.Batched)
        self.list.setBatchSize(20)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.verticalScrollBar().setSingleStep(20)
        self.empty = Label("Nothing here yet. Click a sentence that you like, and then Star.", "quiet")
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.back = button("Back to the page", lambda: self.closed.emit(), quiet=True, icon="arrow-left")
        self.picture = button("Picture", self._picture, icon="image")
        self.copy = button("Copy", self._copy, icon="copy")
        self.remove = button("Unstar", lambda: stars.toggle(self._chosen()), icon="star")
        self.undo = button("Undo", stars.restore, "Star it again", quiet=True, icon="arrow-counter-clockwise")
        formats = QMenu()
        formats.addAction("As a PDF…", self.save_pdf)
        formats.addAction("As text…", self.save_text)
        formats.addAction("For a spreadsheet…", self.save_table)
        self.export = menu_button("Export all", formats)
        actions = flow(self.picture, self.copy, self.remove, self.undo, None, self.export)
        heading = row(Label(_NAME, role="heading", wrap=False), None, self.back)
        super().__init__(column(heading, self.notice, (self.list, 1), (self.empty, 1), actions))
        self._saver = Saver(studio, self.notice)
        self.list.doubleClicked.connect(self._picture)
        stars.changed.connect(self._reload)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.model.show([])
        self._reload()

    @Slot()
    def _reload(self) -> None:
        if self.isVisible():
            place, some = max(0, self.list.currentIndex().row()), bool(self._stars)
            self.model.show(self._stars.newest_first())
            self.list.setCurrentIndex(self.model.index(min(place, len(self._stars) - 1), 0))
            self.list.setVisible(some)
            self.empty.setVisible(not some)
            for action in (self.picture, self.copy, self.remove, self.export):
                action.setEnabled(some)
            self.undo.setVisible(bool(self._stars.unstarred))

    def _chosen(self) -> Postcard:
        return replace(self.model.postcards[self.list.currentIndex().row()], heading="")

    @Slot()
    def _picture(self) -> None:
        self.picture_requested.emit(self._chosen())

    def _copy(self) -> None:
        self._studio.copy(self._chosen().text.replace("\t", "\n"))

    def save_pdf(self) -> None:
        postcards = [replace(card, heading="") for card in self.model.postcards]
        postcards[0] = replace(postcards[0], heading=_NAME)
        self._saver.pdf(_NAME, partial(pdf, postcards, _NAME))

    def save_text(self) -> None:
        self._saver.text(
            _NAME, "\n".join(f"{card.text}\n— {provenance(card)}\n" for card in self.model.postcards)
        )

    def save_table(self) -> None:
        lines = [(card.text, card.byline, card.heading) for card in self.model.postcards]
        self._saver.table(_NAME, ("Text", "From", "Starred"), lambda: lines, len(lines))
