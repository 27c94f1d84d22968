"""Where the parts of a shelf's row lie, and painting them."""

from dataclasses import dataclass

from PySide6.QtCore import QAbstractItemModel, QEvent, QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QLineEdit, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from markov_gui.ui import icons, theme
from markov_gui.ui.painting import two_lines, write_line, write_lines
from markov_gui.ui.texts.model import ShelfRow, TextsModel
from markov_gui.ui.widgets.meter import paint_meter
from markov_gui.ui.widgets.table_model import Index

_State = QStyle.StateFlag


@dataclass(frozen=True)
class Parts:
    """A part that the row lacks has no height."""

    heading: QRect
    card: QRect
    box: QRect
    title: QRect
    note: QRect
    more: QRect
    meter: QRect
    fold: QRect


def parts_of(row: ShelfRow, area: QRect, metrics: QFontMetrics) -> Parts:
    """Laid out down from the top of `area`. A long title has two lines."""
    line = metrics.height()
    heading = QRect(area.left() + theme.GAP, area.top(), area.width(), (line + 12) * bool(row.heading))
    edge = area.left() + line * bool(row.entry.speaker)
    top, right, side = heading.bottom() + 2, area.right() - theme.GAP, line - 3
    box = QRect(edge + theme.GAP, top + theme.TIGHT + 2, side, side)
    left = box.right() + 1 + theme.GAP
    width = right - left + theme.TIGHT
    title = QRect(left, top + theme.TIGHT, width, line * len(two_lines(row.title, metrics, width)))
    note = QRect(left, title.bottom(), title.width(), line - 3)
    more = QRect(right - line, note.top() - 3, line + theme.TIGHT, line + theme.TIGHT)
    meter = QRect(left, note.bottom() + 1, right - left - theme.TIGHT, (line - 2) * (row.share is not None))
    fold = QRect(left, meter.bottom() + 1, right - left, (line + 1) * bool(row.speakers))
    card = QRect(edge, top, area.right() + 1 - edge, fold.bottom() + 2 + theme.TIGHT - top)
    return Parts(heading, card, box, title, note, more, meter, fold)


class RowPainter(QStyledItemDelegate):
    def __init__(self, model: TextsModel, view: QListView) -> None:
        super().__init__(view)
        self._model, self._view = model, view

    def _parts(self, option: QStyleOptionViewItem, index: Index) -> Parts:
        area = QRect(0, option.rect.top(), self._view.viewport().width(), 0)
        return parts_of(self._model.rows[index.row()], area, option.fontMetrics)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._parts(option, index).card.bottom() + 2 - option.rect.top())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, parts, small = self._model.rows[index.row()], self._parts(option, index), theme.font("small")
        hovered = bool(option.state & _State.State_MouseOver)
        focused = bool(
            option.state & _State.State_HasFocus and option.state & _State.State_KeyboardFocusChange
        )
        ticked, quiet = row.voice is not None, theme.colour("quiet")
        voice = theme.voice(row.voice or 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if row.heading:
            caption = theme.font("caption")
            caption.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.8)
            write_line(
                painter, parts.heading.adjusted(0, theme.GAP, 0, 0), row.heading.upper(), caption, quiet
            )
        if ticked or hovered or focused:
            outline = theme.colour("accent" if focused else "line" if ticked else "window")
            _rounded(painter, parts.card, theme.RADIUS, theme.colour("page" if ticked else "window"), outline)
        fill, outline = (voice, voice) if ticked else (theme.colour("page"), theme.colour("edge"))
        _rounded(painter, parts.box, 4, fill, outline)
        if ticked:
            icons.paint(painter, parts.box.adjusted(2, 2, -2, -2), "check-bold", theme.colour("on_accent"))
        titles = two_lines(row.title, option.fontMetrics, parts.title.width())
        write_lines(painter, parts.title, titles, option.font, theme.colour("text"))
        note = QRect(parts.note)
        if ticked or hovered or focused:
            note.setRight(parts.more.left() + 3)
            icons.paint(painter, parts.more.adjusted(2, 2, -2, -2), "dots-three-bold", quiet)
        write_line(painter, note, _shortened(row.note, QFontMetrics(small), note.width()), small, quiet)
        if row.share is not None:
            _paint_share(painter, parts.meter, row.share, voice)
        if row.speakers:
            side, accent = parts.fold.height() * 3 // 5, theme.colour("accent")
            caret = QRect(parts.fold.left() - 2, parts.fold.top(), side, parts.fold.height())
            icons.paint(painter, caret, "caret-down-bold" if row.unfolded else "caret-right-bold", accent)
            words = "Hide the speakers" if row.unfolded else f"Pick from {row.speakers:,} speakers"
            write_line(painter, parts.fold.adjusted(side + 1, 0, 0, 0), words, small, accent)
        painter.restore()

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        parts = self._parts(option, index)
        editor.setGeometry(parts.title.united(parts.note).adjusted(-theme.TIGHT, 0, 0, 0))

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        typed_in = isinstance(editor, QLineEdit) and editor.isModified()
        if not typed_in:  # Or a finished read would undo the typing.
            super().setEditorData(editor, index)

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        """The view ticks, with a wider target than the box."""
        return False


def _shortened(note: str, metrics: QFontMetrics, width: int) -> str:
    """Without the last of its parts that do not fit."""
    while " · " in note and metrics.horizontalAdvance(note) > width:
        note = note.rpartition(" · ")[0]
    return note


def _rounded(painter: QPainter, area: QRect, radius: float, fill: QColor, outline: QColor) -> None:
    painter.setPen(outline)
    painter.setBrush(fill)
    painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def _paint_share(painter: QPainter, area: QRect, share: float, colour: QColor) -> None:
    """A meter, with a knob to say that it can be dragged."""
    middle = QRectF(area).center().y()
    paint_meter(painter, QRectF(area.left(), middle - 2, area.width(), 4), share, colour)
    painter.setPen(QPen(colour, 2))
    painter.setBrush(theme.colour("page"))
    painter.drawEllipse(QPointF(area.left() + area.width() * share, middle), 4.5, 4.5)
