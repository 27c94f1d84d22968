"""The view of what follows or precedes a search, as a tree to click through."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from markov_gui.core.concordance.hits import Hits
from markov_gui.core.concordance.sorting import AFTER, BEFORE
from markov_gui.core.concordance.vocabulary import Vocabulary
from markov_gui.core.concordance.word_tree import Branch, word_tree
from markov_gui.core.progress import Progress
from markov_gui.ui import theme
from markov_gui.ui.handouts import Drawing
from markov_gui.ui.handouts.drawing import print_font
from markov_gui.ui.tabs.concordance.tree_layout import Node, laid_out, row_height
from markov_gui.ui.tabs.concordance.view import SearchView
from markov_gui.ui.widgets.canvas import Canvas
from markov_gui.ui.widgets.card import Card
from markov_gui.ui.widgets.combo_box import ComboBox
from markov_gui.ui.widgets.layout import button, column, row
from markov_gui.ui.widgets.notice import Label
from markov_gui.ui.widgets.table_model import counted

_PRINTED_WIDTH, _PRINTED_ROWS = 680, 30
_SIDES = {AFTER: "What comes after", BEFORE: "What comes before"}
_Answer = tuple[Branch, int]


class TreeView(SearchView[_Answer]):
    retreated = Signal()
    """The user wants the search as it was before."""

    def __init__(self) -> None:
        super().__init__()
        self.sides = ComboBox("Which way", _SIDES)
        self.back = button(
            "Back", self.retreated.emit, "Go back to the search before", quiet=True, icon="caret-left"
        )
        self.tree = WordTree()
        hint = Label("Click a word to follow it.", "quiet")
        self.setLayout(column(row(self.sides, (hint, 1), self.back), (Card(column(self.tree)), 1)))
        self.remember(side=self.sides)
        self.tree.chosen.connect(self.chosen)
        self.tree.retreated.connect(self.retreated)

    def main(self) -> QWidget:
        return self.tree

    def question(self) -> Callable[[Hits, Vocabulary, Progress], _Answer]:
        side = self.sides.currentData()
        return lambda hits, vocabulary, progress: (word_tree(hits, vocabulary, side, progress), side)

    def show_answer(self, answer: _Answer) -> None:
        self.tree.show_tree(*answer)

    def clear(self) -> None:
        self.tree.show_tree(None, AFTER)


class WordTree(Canvas[Node]):
    """As much of the tree as fits. The arrow keys move through it, Enter follows and Backspace goes back."""

    chosen = Signal(object)
    """A `Query`."""
    retreated = Signal()

    def __init__(self) -> None:
        super().__init__("Word tree")
        self.root: Branch | None = None
        self.nodes: list[Node] = []
        self.current: Node | None = None
        self._side = AFTER

    def show_tree(self, root: Branch | None, side: int) -> None:
        self.root, self._side = root, side
        self.lay_out()

    def handout(self) -> Drawing:
        font, small = print_font("reading"), print_font("small")
        nodes = self._nodes(font, small, _PRINTED_WIDTH, _PRINTED_ROWS)
        title = f"{_SIDES[self._side]} “{self.root.label if self.root else ''}”"
        height = max((node.box.bottom() for node in nodes), default=0)
        return Drawing(title, _PRINTED_WIDTH, height, partial(_paint, nodes, small, None, False))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            marked = self.current if self.hasFocus() or self.underMouse() else None
            _paint(self.nodes, theme.font("small"), marked, None, painter)

    def leaveEvent(self, event: QEvent) -> None:
        self.update()

    def choose(self, part: Node) -> None:
        self.chosen.emit(part.branch.query)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, node = event.key(), self.current or next(iter(self.nodes[1:]), None)
        if key == Qt.Key.Key_Backspace:
            self.retreated.emit()
        elif node and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.choose(node)
        elif node and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            level = [other for other in self.nodes if _depth(other) == _depth(node)]
            place = level.index(node) + (1 if key == Qt.Key.Key_Down else -1)
            self.mark(level[min(max(place, 0), len(level) - 1)])
        elif node and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            outwards = (key == Qt.Key.Key_Right) == (self._side == AFTER)
            inner = node.parent if _depth(node) > 1 else node
            self.mark(next(iter(node.children), node) if outwards else inner)
        else:
            super().keyPressEvent(event)

    def _nodes(self, font: QFont, small: QFont, width: float, rows: int) -> list[Node]:
        return laid_out(self.root, font, small, width, rows, self._side == BEFORE) if self.root else []

    def lay_out(self) -> None:
        font = theme.font("prose")
        self.nodes = self._nodes(
            font, theme.font("small"), self.width(), int(self.height() // row_height(font))
        )
        self.mark(next(iter(self.nodes[1:]), None))

    def part_at(self, point: QPointF) -> Node | None:
        return next((node for node in self.nodes[1:] if node.box.contains(point)), None)

    def mark(self, part: Node | None) -> None:
        self.current = part
        said = f"{part.branch.query.text}: {counted(part.branch.count, 'time')}" if part else ""
        self.setAccessibleDescription(said)
        self.update()


def _depth(node: Node) -> int:
    return 1 + _depth(node.parent) if node.parent else 0


def _paint(
    nodes: Sequence[Node], small: QFont, marked: Node | None, dark: bool | None, painter: QPainter
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    while marked and marked.parent:
        path = QPainterPath()
        path.addRoundedRect(marked.box, 5, 5)
        painter.fillPath(path, theme.colour("selection", dark))
        marked = marked.parent
    for node in nodes:
        if node.parent:
            _link(node.parent, node, dark, painter)
        room = node.box.adjusted(node.box.height() / 6, 0, -node.box.height() / 6, 0)
        middle = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
        painter.setFont(node.font)
        painter.setPen(
            theme.colour("accent" if not node.parent else "text" if node.branch.count > 1 else "quiet", dark)
        )
        painter.drawText(room, middle | Qt.AlignmentFlag.AlignLeft, node.text)
        painter.setFont(small)
        painter.setPen(theme.colour("quiet", dark))
        painter.drawText(room, middle | Qt.AlignmentFlag.AlignRight, node.tally)


def _link(parent: Node, node: Node, dark: bool | None, painter: QPainter) -> None:
    """A curve, thicker for a larger share of the hits."""
    left, right = sorted((parent.box, node.box), key=lambda box: box.left())
    start, end = QPointF(left.right(), left.center().y()), QPointF(right.left(), right.center().y())
    if end.x() - start.x() > 1:
        middle = (start.x() + end.x()) / 2
        curve = QPainterPath(start)
        curve.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
        share = node.branch.count / parent.branch.count
        painter.strokePath(curve, QPen(theme.wash(theme.colour("accent", dark), 0.45), 1 + 2.5 * share))
