"""The restored message, with each restored letter marked by its confidence."""

from bisect import bisect_left
from collections.abc import Collection

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QTextCharFormat
from PySide6.QtWidgets import QToolTip, QWidget

from markov_gui.core.textbook.hypotheses import Restoration
from markov_gui.ui import theme
from markov_gui.ui.studio import Studio
from markov_gui.ui.widgets import marks
from markov_gui.ui.widgets.document import difference
from markov_gui.ui.widgets.editor import Editor
from markov_gui.ui.widgets.layout import panel, row, scroll_kept
from markov_gui.ui.widgets.marks import Line
from markov_gui.ui.widgets.notice import Label, tooltip
from markov_gui.ui.widgets.table_model import percent

_GRADES = (
    (0.9, "good", Line.SingleUnderline, "—— sure"),
    (0.6, "unsure", Line.DotLine, "···· likely"),
    (0.0, "bad", Line.WaveUnderline, "≈≈ a guess"),
)


def legend() -> QWidget:
    labels = [Label(text, meaning, wrap=False, role="small") for _, meaning, _, text in _GRADES]
    made = panel(row(*labels, None))
    made.setToolTip("Sure is 90% or more, likely is 60% or more, and a guess is less")
    return made


def _how_sure(restoration: Restoration, gap: int) -> str:
    if gap in restoration.message.fixed:
        return "Your choice"
    if gap in restoration.unknown:
        return "This cannot be known: another digit would do as well"
    written = f"It was written “{restoration.message.written(gap)}”. " * (gap in restoration.found)
    return f"{written}{percent(restoration.confidences[gap])} sure. Click to see why"


class RestoredView(Editor):
    """A click, or the left and right arrow keys, pick a gap."""

    picked = Signal(int)

    def __init__(self, studio: Studio) -> None:
        self._restoration: Restoration | None = None
        super().__init__(studio, "Restored message", "The restored message appears here.")
        self._gaps = self.add_layer(self._look)
        self._wrong: Collection[int] = ()
        self._gap: int | None = None
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAccessibleDescription("The left and right arrow keys go from one restored letter to the next")

    def show_restoration(self, restoration: Restoration | None, wrong: Collection[int] = ()) -> None:
        """`wrong` are the gaps to strike out."""
        text = restoration.text if restoration else ""
        self._gaps.clear()
        self._restoration, self._gap, self._wrong = restoration, None, frozenset(wrong)
        if text != self.text():
            with scroll_kept(self):
                # A long message comes a part at a time, and laying all of it out again would stall.
                self.replace_each([difference(self.text(), text)])
        if restoration:
            gaps = range(len(restoration.starts))[: restoration.ready]
            # Where something was only taken out, the character after it carries the mark.
            self._gaps.show(
                [(start, min(max(end, start + 1), len(text))) for start, end in map(self.span, gaps)]
            )

    def show_gap(self, gap: int) -> None:
        self._gap = gap
        self.select(self.span(gap)[0])
        self._gaps.restyle()

    def span(self, gap: int) -> tuple[int, int]:
        """The start and the end of a gap's filling."""
        assert self._restoration is not None
        start = self._restoration.starts[gap]
        return start, start + len(self._restoration.fillings[gap])

    def _nearest(self, point: QPoint) -> tuple[int, int] | None:
        """The gap nearest to a point, and how many characters away it is."""
        if not self._restoration or not self._restoration.starts:
            return None
        offset, starts = self.offset_at(point), self._restoration.starts
        after = bisect_left(starts, offset)
        distances = {
            gap: max(starts[gap] - offset, offset - self.span(gap)[1] + 1, 0)
            for gap in range(max(0, after - 1), min(after + 1, len(starts)))
        }
        return min(distances.items(), key=lambda item: item[1])

    def _look(self, gap: int) -> QTextCharFormat:
        restoration = self._restoration
        assert restoration is not None
        _, meaning, line, _ = next(grade for grade in _GRADES if restoration.confidences[gap] >= grade[0])
        fixed = gap in restoration.message.fixed
        ink = theme.colour("accent" if fixed else meaning)
        look = marks.selected(line) if gap == self._gap else marks.tinted(theme.wash(ink, 0.2), line, ink)
        look.setFontOverline(fixed)
        look.setFontStrikeOut(gap in self._wrong)
        return look

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        clicked = event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection()
        if clicked and (nearest := self._nearest(event.position().toPoint())):
            self.picked.emit(nearest[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = (event.key() == Qt.Key.Key_Right) - (event.key() == Qt.Key.Key_Left)
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if step and plain and self._gap is not None:
            self.picked.emit(self._gap + step)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self._restoration:
            gap, distance = self._nearest(event.pos()) or (0, 1)
            if distance:
                QToolTip.hideText()
            else:
                QToolTip.showText(event.globalPos(), tooltip(_how_sure(self._restoration, gap)))
            return True
        return super().viewportEvent(event)
