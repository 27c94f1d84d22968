"""Rows, columns, buttons and fields, so that every tab is spaced alike."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QCheckBox,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from markov_gui.ui import icons, theme

Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A widget or layout; one with its stretch factor; or None for a gap that takes the spare room."""

Box = TypeVar("Box", bound=QBoxLayout)


def row(*parts: Part, gap: int = theme.GAP, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = theme.GAP, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


def _filled(box: Box, parts: tuple[Part, ...], gap: int, margin: int) -> Box:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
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
    """A widget that only holds a layout."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def beside(work: QWidget, details: QWidget, share: float = 0.62) -> QSplitter:
    """The work on the left with that share of the width, and its details on the right."""
    splitter = QSplitter(Qt.Orientation.Horizontal)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(theme.GAP + theme.TIGHT)
    splitter.addWidget(work)
    splitter.addWidget(details)
    splitter.setSizes([int(10_000 * share), int(10_000 * (1 - share))])
    return splitter


def switch(text: str, tip: str) -> QCheckBox:
    made = QCheckBox(text)
    made.setToolTip(tip)
    return made


def field(name: str, placeholder: str, tip: str = "", most: int = 32767) -> QLineEdit:
    """A line to type in, of at `most` so many characters. Its `name` is read aloud."""
    made = QLineEdit(placeholderText=placeholder, maxLength=most, clearButtonEnabled=True)
    made.setAccessibleName(name)
    made.setToolTip(tip)
    made.setAcceptDrops(False)  # A dropped file is for the window to open.
    return made


def button(
    text: str,
    action: Callable[[], object],
    tip: str = "",
    *,
    main: bool = False,
    quiet: bool = False,
    icon: str = "",
) -> QPushButton:
    """A push button. The `main` one is filled: it is the tab's one obvious action. A `quiet` one is bare."""
    made = _button(text, tip, "main" if main else "quiet" if quiet else "", icon)
    made.clicked.connect(lambda: action())
    made.setDefault(main)
    return made


def icon_button(icon: str, name: str, action: Callable[[], object], tip: str = "") -> QPushButton:
    """A bare icon. Its `name` is read aloud, and is its tooltip unless it has another."""
    made = _button("", tip or name, "icon", icon)
    made.setAccessibleName(name)
    made.clicked.connect(lambda: action())
    return made


def menu_button(text: str, menu: QMenu, tip: str = "") -> QPushButton:
    made = _button(text, tip, "", "")
    menu.setParent(made, menu.windowFlags())
    made.setMenu(menu)
    return made


def _button(text: str, tip: str, kind: str, icon: str) -> QPushButton:
    made = QPushButton(text)
    made.setToolTip(tip)
    made.setProperty("kind", kind)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard where the user is writing.
    if icon:
        made.setIcon(icons.icon(icon, "on_accent" if kind == "main" else "text"))
    return made


@contextmanager
def scroll_kept(view: QAbstractScrollArea) -> Iterator[None]:
    """Scroll back to where the view was, after a change that would move it."""
    scrolled = view.verticalScrollBar().value()
    yield
    view.verticalScrollBar().setValue(scrolled)


def key_name(keys: str) -> str:
    """A shortcut as this system writes it: Ctrl is ⌘ on a Mac."""
    return keys.replace("Ctrl+", "⌘").replace("Shift+", "⇧") if sys.platform == "darwin" else keys
