"""Which branches of a word tree fit a space, and where each goes."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from math import sqrt

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF

from markov_gui.core.concordance.word_tree import Branch
from markov_gui.ui import theme

_LINK = 1.5
"""The length of the curve to a fork's branches, in lines."""
_LARGEST = 1.45
"""The commonest branch's type, beside the rarest's."""
_TWIG = 0.8
"""A second fork has to beat a first branch by a little, or one common word would fill the tree."""


@dataclass(eq=False)
class Node:
    branch: Branch
    parent: "Node | None"
    font: QFont
    text: str
    """The label, cut short if it is very long."""
    tally: str
    """The count, unless it is the parent's."""
    box: QRectF = field(default_factory=QRectF)
    children: list["Node"] = field(default_factory=list)


def row_height(font: QFont) -> float:
    return QFontMetricsF(font).height() * 1.3


def laid_out(tree: Branch, font: QFont, small: QFont, width: float, rows: int, leftwards: bool) -> list[Node]:
    """The root and the commonest branches, each before its own, in at most so many rows.

    Every leaf has a row to itself, and a word's branches begin beyond it, so no two labels overlap.
    """
    line, most = row_height(font), max((branch.count for branch in tree.branches), default=1)

    def node(branch: Branch, parent: Node | None) -> Node:
        sized = theme.scaled(font, 1 + (_LARGEST - 1) * sqrt(min(1, (branch.count - 1) / max(1, most - 1))))
        sized.setBold(parent is None)
        metrics = QFontMetricsF(sized)
        cut = Qt.TextElideMode.ElideRight if leftwards else Qt.TextElideMode.ElideLeft
        text = metrics.elidedText(branch.label[:200], cut, width / 3)
        tally = f" {branch.count:,}" * (
            branch.count > 1 and (parent is None or branch.count < parent.branch.count)
        )
        left = parent.box.right() + line * (_LINK if len(parent.branch.branches) > 1 else 0) if parent else 0
        size = metrics.horizontalAdvance(text) + QFontMetricsF(small).horizontalAdvance(tally) + line / 3
        return Node(branch, parent, sized, text, tally, QRectF(left, 0, size, line))

    root = node(tree, None)
    _grow(root, node, width, rows)
    nodes: list[Node] = []
    _stack(root, 0, line, nodes)
    for placed in nodes if leftwards else ():
        placed.box.moveLeft(width - placed.box.right())
    return nodes


def _grow(root: Node, node: Callable[[Branch, Node], Node], width: float, rows: int) -> None:
    """A word's first branch shares its row, and so comes free. The other rows go to the commonest."""
    waiting: list[tuple[float, int, int, Branch, Node]] = []
    turns = count()

    def attach(branch: Branch, parent: Node, depth: int) -> bool:
        child = node(branch, parent)
        if fits := child.box.right() <= width:
            parent.children.append(child)
            offer(child, depth + 1)
        return fits

    def offer(parent: Node, depth: int) -> None:
        branches = parent.branch.branches
        if branches and not attach(branches[0], parent, depth) and depth:
            return
        for branch in branches[1:]:
            heapq.heappush(waiting, (-branch.count * _TWIG**depth, depth, next(turns), branch, parent))

    offer(root, 0)
    while waiting and rows > 1:
        _, depth, _, branch, parent = heapq.heappop(waiting)
        rows -= attach(branch, parent, depth)


def _stack(node: Node, top: float, line: float, nodes: list[Node]) -> float:
    """Centre each word on its branches. Gives the top of the next free row."""
    nodes.append(node)
    bottom = top if node.children else top + line
    for child in node.children:
        bottom = _stack(child, bottom, line, nodes)
    node.box.moveTop((top + bottom - line) / 2)
    return bottom
