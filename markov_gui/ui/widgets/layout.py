"""Rows, columns and buttons, so that every tab is spaced alike."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QHBoxLayout,
    QLayout,
    QPushButton,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A widget or layout; one with its stretch factor; or None for a gap that takes the spare room."""

Box = TypeVar("Box", bound=QBoxLayout)


def row(*parts: Part) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts)


def column(*parts: Part) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts)


def _filled(box: Box, parts: tuple[Part, ...]) -> Box:
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QWidget):
            box.addWidget(item, stretch)
        else:
            box.addLayout(item, stretch)
    return box


def panel(layout: QLayout) -> QWidget:
    """A widget that holds a layout, with no margin of its own."""
    widget = QWidget()
    layout.setContentsMargins(0, 0, 0, 0)
    widget.setLayout(layout)
    return widget


def beside(work: QWidget, details: QWidget, share: float = 0.62) -> QSplitter:
    """The work on the left with that share of the width, and its details on the right."""
    splitter = QSplitter(Qt.Orientation.Horizontal)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(10)
    splitter.addWidget(work)
    splitter.addWidget(details)
    splitter.setSizes([int(10_000 * share), int(10_000 * (1 - share))])
    return splitter


def switch(text: str, tip: str) -> QCheckBox:
    made = QCheckBox(text)
    made.setToolTip(tip)
    return made


def button(text: str, action: Callable[[], object], tip: str = "", *, main: bool = False) -> QPushButton:
    """A push button. The `main` one is the tab's one obvious action."""
    made = QPushButton(text)
    made.setToolTip(tip)
    made.clicked.connect(lambda: action())
    if main:
        font = made.font()
        font.setBold(True)
        made.setFont(font)
        made.setDefault(True)
    return made
