"""The menu bar, and with it the window's shortcuts."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from markov_gui.ui.shell.pages import TABS

if TYPE_CHECKING:
    from markov_gui.ui.window import MainWindow

Key = QKeySequence.StandardKey

SCHEMES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}


def add_menus(window: "MainWindow") -> None:
    bar, texts, pages = window.menuBar(), window.texts, window.pages

    menu = bar.addMenu("&File")
    window.open_action = _add(menu, "", lambda: pages.current.open_file())
    window.add_action = _add(menu, "&Add a text…", texts.choose_files)
    _add(menu, "Add a &folder of texts…", texts.choose_folder)
    _add(menu, "&Paste as a new text", texts.paste, "Ctrl+Shift+V")
    menu.addSeparator()
    _add(menu, "&Save or export…", lambda: pages.current.save(), Key.Save)
    _add(menu, "&Recently removed…", window.show_removed)
    menu.addSeparator()
    _add(menu, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    menu = bar.addMenu("&Edit")
    for title, method, key in [
        ("&Undo", "undo", Key.Undo),
        ("&Redo", "redo", Key.Redo),
        ("Cu&t", "cut", Key.Cut),
        ("&Copy", "copy", Key.Copy),
        ("&Paste", "paste", Key.Paste),
        ("Select &all", "selectAll", Key.SelectAll),
    ]:
        # Mostly the key is only shown: as a real shortcut it would hide the press from the tables.
        shown = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
        item = _add(menu, f"{title}\t{shown}", partial(window.edit, method))
        # An editor takes these first. Elsewhere they act on the tab or on the shelf.
        if method in ("undo", "redo", "paste"):
            item.setText(title)
            item.setShortcut(key)
    menu.addSeparator()
    _add(menu, "&Find in the texts", window.find_selection, "Ctrl+Shift+F")
    _add(menu, "&Do this tab’s main action", lambda: pages.current.act(), "Ctrl+Return", "Ctrl+Enter")
    window.stop_action = _add(menu, "&Stop the work in progress", window.studio.jobs.cancel, "Esc")
    window.stop_action.setEnabled(False)

    menu = bar.addMenu("&View")
    for number, name in enumerate(TABS, 1):
        _add(menu, name.title(), partial(pages.open, name), f"Ctrl+{number}")
    _add(menu, "&Next tab", partial(pages.step, 1), "Ctrl+PgDown", Key.NextChild)
    _add(menu, "Pre&vious tab", partial(pages.step, -1), "Ctrl+PgUp", "Ctrl+Shift+Tab")
    menu.addSeparator()
    menu.addAction(window.projector.action)
    _add(menu, "Zoom &in", lambda: window.set_zoom(window.zoom + 0.1), "Ctrl++", "Ctrl+=")
    _add(menu, "Zoom &out", lambda: window.set_zoom(window.zoom - 0.1), "Ctrl+-")
    _add(menu, "&Usual size", lambda: window.set_zoom(1), "Ctrl+0")
    menu.addSeparator()
    colours, group = menu.addMenu("&Colours"), QActionGroup(window)
    for scheme, title in SCHEMES.items():
        action = _add(colours, title, partial(window.set_scheme, scheme))
        action.setCheckable(True)
        action.setChecked(scheme == window.scheme)
        group.addAction(action)

    menu = bar.addMenu("&Help")
    _add(menu, "&How it works", window.show_lesson, "F1")
    _add(menu, "&About Markov Studio", window.show_about).setMenuRole(QAction.MenuRole.AboutRole)
    # So that the keys still work while the bar is hidden.
    window.addActions([action for action in bar.findChildren(QAction) if not action.menu()])


def _add(menu: QMenu, title: str, action: Callable[[], object], *keys: str | Key) -> QAction:
    item = menu.addAction(title)
    item.setShortcuts([QKeySequence(key) for key in keys])
    item.triggered.connect(lambda: action())
    return item
