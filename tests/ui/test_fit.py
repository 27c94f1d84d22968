"""Every tab, with each of its views and panels open, in the smallest window and on a projector."""

import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSlider,
    QTabBar,
    QTextEdit,
    QWidget,
)

from markov_gui.selftest.generate import pick
from markov_gui.ui.shell.pages import TABS
from markov_gui.ui.shell.projector import zoom_for
from markov_gui.ui.widgets.fold import Fold

SMALLEST = QSize(800, 540)
SMALL_CONTROLS = QAbstractButton | QAbstractSpinBox | QComboBox | QLineEdit | QSlider | QTabBar
CONTROLS = SMALL_CONTROLS | QAbstractItemView | QPlainTextEdit | QTextEdit


def name_of(widget):
    return widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")


def shown(parent, kind):
    return [
        w for w in parent.findChildren(QWidget) if isinstance(w, kind) and w.isVisible() and not w.isWindow()
    ]


def is_part_of_a_control(widget):
    """Such as a spin box's field."""
    parent = widget.parentWidget()
    return isinstance(parent, CONTROLS) or isinstance(widget, QHeaderView)


def faults(driver, size):
    driver.settle()
    for _ in range(3):  # A layout passes a change to its parent at each turn.
        QApplication.processEvents()
    window = driver.window
    page = window.pages.stack.currentWidget()
    if window.size() != size:
        yield f"the window grew to {window.size().toTuple()}"
    if beyond := page.verticalScrollBar().maximum():
        yield f"the tab is {beyond} pixels too tall"
    for area in shown(window, QAbstractScrollArea):
        if area.horizontalScrollBar().isVisible() and area.horizontalScrollBar().maximum():
            yield f"{name_of(area) or 'the tab'} scrolls sideways"
    for control in shown(window, CONTROLS):
        if is_part_of_a_control(control):
            continue
        name = name_of(control)
        if not name:
            yield f"a {type(control).__name__} has no accessible name"
        left, right = (control.mapTo(window, QPoint(x, 0)).x() for x in (0, control.width()))
        if left < 0 or right > size.width():
            yield f"{name} is out of view"
        least = control.minimumSizeHint().boundedTo(control.maximumSize())
        if (
            isinstance(control, QPushButton)
            and not control.minimumWidth()
            and control.width() < least.width()
        ):
            yield f"{name} is cut short"


def tour(driver, tab, seen=()):
    """Go through each view, and each view's own views, and open the panels of each. Says where it is."""
    bars = [
        bar for bar in shown(tab, QTabBar) if bar not in seen and bar is not driver.window.pages.memory.unit
    ]
    if not bars:
        yield ""
        for fold in shown(tab, Fold):
            if fold.isVisible() and fold.isEnabled():
                driver.click(fold)
                yield f"[{fold.text()}]"
                driver.click(fold)
        return
    for index in range(bars[0].count()):
        if bars[0].isTabVisible(index) and bars[0].isTabEnabled(index):
            driver.click(bars[0], bars[0].tabRect(index).center())
            for place in tour(driver, tab, (*seen, bars[0])):
                yield f"{bars[0].tabText(index)} {place}"


def all_faults(driver, name, size):
    tab = driver.window.pages.open(name)
    driver.settle()
    return [f"{name} {place}: {fault}" for place in tour(driver, tab) for fault in faults(driver, size)]


@pytest.mark.parametrize("name", TABS)
def test_every_control_is_in_view_and_named_in_the_smallest_window(launch, name):
    driver = launch(new_user=True)
    driver.window.resize(SMALLEST)
    assert all_faults(driver, name, SMALLEST) == []


@pytest.mark.parametrize("auto", [True, False])
def test_why_and_the_scrapbook_fit_the_smallest_window(launch, auto):
    driver = launch(new_user=True)
    driver.window.resize(SMALLEST)
    driver.window.studio.set_auto(auto)
    driver.settle()
    tab = driver.window.pages.current
    for command in (tab.bar.star, tab.bar.why):
        pick(driver, tab, 0)
        driver.click(command)
    assert tab.details.isVisible()
    assert list(faults(driver, SMALLEST)) == []
    for fold in shown(tab.card, Fold):
        driver.click(fold)
        assert list(faults(driver, SMALLEST)) == []
    tab.card.scrapbook_requested.emit()
    assert list(faults(driver, SMALLEST)) == []
    assert tab.scrapbook.isVisible()


def test_every_tab_fits_a_small_projector(driver):
    window, screen = driver.window, QSize(1024, 768)
    window.projector.action.trigger()
    window.setWindowState(Qt.WindowNoState)
    window.set_zoom(zoom_for(screen))
    driver.settle()
    window.resize(screen)
    try:
        assert window.zoom == 1.4
        assert [fault for name in TABS for fault in all_faults(driver, name, screen)] == []
    finally:
        window.projector.action.trigger()


def test_titles_fixes_and_hints_are_whole_in_the_smallest_window(driver, monkeypatch):
    cut, elide = set(), QFontMetrics.elidedText

    def elided(metrics, text, *how):
        cut.update({text} - {shown := elide(metrics, text, *how)})
        return shown

    monkeypatch.setattr(QFontMetrics, "elidedText", elided)
    driver.window.resize(SMALLEST)
    spelling = driver.window.pages.open("spelling")
    driver.wait_until(lambda: spelling.model.rowCount() and not spelling.busy, "the check")
    for view in (driver.window.texts.view, spelling.view):
        for row in range(view.model().rowCount()):
            view.scrollTo(view.model().index(row, 0))
            view.grab()
    titles = [row.title for row in driver.window.texts.model.rows]
    assert cut and not [text for text in cut if "→" in text or any(text in title for title in titles)]
    for name in TABS:
        tab = driver.window.pages.open(name)
        driver.settle()
        for box in shown(tab, QLineEdit):
            assert box.fontMetrics().horizontalAdvance(box.placeholderText()) < box.width() - 20


@pytest.mark.parametrize("name", ["generate", "repair", "concordance", "table"])
def test_no_field_takes_a_file_that_is_dropped_on_the_window(driver, name):
    fields = driver.window.pages.open(name).findChildren(QLineEdit)
    assert fields and not any(box.acceptDrops() for box in fields if not is_part_of_a_control(box))
