"""Copying and saving a table or a drawing, from its menu."""

import csv

import pypdfium2
import pytest
from lxml import html
from PySide6.QtCore import QLocale, QPoint, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QImage
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from markov_gui.core.text.corpus import Corpus, Text
from markov_gui.ui.files import Saver
from markov_gui.ui.handouts import Drawing, menu, offer_handouts, reading
from markov_gui.ui.tab import Tab
from markov_gui.ui.widgets.layout import column
from markov_gui.ui.widgets.notice import Notice
from markov_gui.ui.widgets.table import TableView
from markov_gui.ui.widgets.table_model import ALIGNMENT, DISPLAY, LEFT, RIGHT, LazyTable

ROWS = [
    ("=1+1", "1/2", "1,234"),
    ("<b>bold</b> &amp;", "0", "0.25"),
    ('"open', "3/4", "-12.5%"),
    ("007", "1", "7"),
]


class Rows(LazyTable):
    def show(self, rows):
        self.rows = rows
        self.reset(len(rows), ("Word", "Probability", "Times"))

    def cell(self, row, column, role):
        return {DISPLAY: self.rows[row][column], ALIGNMENT: RIGHT if column else LEFT}.get(role)


class Square(QWidget):
    def handout(self):
        return Drawing("A square", 100, 100, lambda painter: painter.fillRect(0, 0, 100, 100, QColor("red")))


class Lesson(Tab):
    def __init__(self, studio):
        super().__init__(studio)
        self.model, self.notice, self.square = Rows(), Notice(), Square()
        self.model.show(ROWS)
        self.saver = Saver(studio, self.notice)
        self.view = TableView(self.model, "What comes next")
        offer_handouts(self.square)
        self.setLayout(column(self.notice, self.view, self.square))

    def uses_order(self):
        return True


@pytest.fixture
def tab(qtbot, studio):
    studio.set_corpus(Corpus((Text("Sea shanties", "yo ho ho"),)))
    studio.set_order(3)
    tab = Lesson(studio)
    qtbot.addWidget(tab)
    tab.show()
    yield tab
    QApplication.clipboard().clear()


@pytest.fixture
def choose(qtbot, settle):
    def choose(widget, title):
        target = widget.viewport() if isinstance(widget, TableView) else widget
        place = QPoint(5, 5)
        QApplication.sendEvent(target, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, place))
        popup = next(popup for popup in widget.findChildren(QMenu) if popup.isVisible())
        action = next(action for action in popup.actions() if title in action.text().replace("&", ""))
        qtbot.mouseClick(popup, Qt.MouseButton.LeftButton, pos=popup.actionGeometry(action).center())
        qtbot.waitUntil(lambda: not widget.window().model.findChildren(reading.SnapshotReader))
        settle()

    return choose


@pytest.fixture
def in_german():
    before = QLocale()
    QLocale.setDefault(QLocale("de_DE"))
    yield
    QLocale.setDefault(before)


def pasted_cells():
    return [list(row) for row in html.fromstring(QApplication.clipboard().mimeData().html()).iter("tr")]


def pdf_pages(path):
    with pypdfium2.PdfDocument(path) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def test_a_table_pastes_as_it_looks_with_text_marked_as_text(tab, choose):
    choose(tab.view, "Copy whole table")
    headings, *rows = pasted_cells()
    assert [cell.text for cell in headings] == ["Word", "Probability", "Times"]
    assert [tuple(cell.text.lstrip("\u200b") for cell in row) for row in rows] == ROWS
    assert [[cell.get("sdval") for cell in row] for row in rows] == [
        [None, None, "1234"], [None, "0", "0.25"], [None, None, None], [None, "1", "7"],
    ]  # fmt: skip
    assert all(cell.get("sdval") or "@" in cell.get("style") for row in rows for cell in row)
    lines = QApplication.clipboard().text().splitlines()
    assert (lines[1], lines[3]) == ("'=1+1\t1/2\t1,234", '"""open"\t3/4\t-12.5%')


def test_copy_takes_one_row_or_after_select_all_every_row(qtbot, tab):
    tab.view.setCurrentIndex(tab.model.index(3, 0))
    qtbot.keyClick(tab.view, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text() == "007\t1\t7"
    for key in (Qt.Key.Key_A, Qt.Key.Key_C):
        qtbot.keyClick(tab.view, key, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: len(pasted_cells()) == 1 + len(ROWS))


def test_numbers_follow_a_decimal_comma(tab, choose, saved_file, in_german):
    choose(tab.view, "Copy whole table")
    assert [row[2].text for row in pasted_cells()[1:]] == ["1234", "0,25", "-12,5%", "7"]
    choose(tab.view, "spreadsheet")
    rows = list(csv.reader(saved_file.read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert rows[1:3] == [["'=1+1", "1\u20442", "1234"], ["<b>bold</b> &amp;", "0", "0,25"]]


def test_a_long_table_is_copied_whole_a_slice_at_a_time(tab, choose, monkeypatch):
    monkeypatch.setattr(reading, "_SLICE_SECONDS", 0)
    tab.model.show([(f"w{n}", "1/3", str(n)) for n in range(300)])
    choose(tab.view, "Copy whole table")
    assert [row[0].text for row in pasted_cells()[1:]] == [f"w{n}" for n in range(300)]


def test_a_table_that_changes_meanwhile_or_is_too_long_is_not_copied(tab, monkeypatch, qtbot):
    monkeypatch.setattr(reading, "_SLICE_SECONDS", -1)
    menu.copy_handout(tab.view)
    tab.model.show(ROWS[:1])
    assert "changed" in tab.notice.text()
    monkeypatch.setattr(menu, "MOST_CELLS", 2)
    menu.copy_handout(tab.view)
    assert "limit" in tab.notice.text()
    assert not QApplication.clipboard().text()


def test_a_pdf_names_its_text_and_order_on_every_page(tab, choose, saved_file):
    tab.model.show([(f"<i>w{n}</i>", "1/3", str(n)) for n in range(60)])
    choose(tab.view, "PDF")
    pages = pdf_pages(saved_file)
    assert len(pages) == 2
    assert all("What comes next Sea shanties · order 3, letters" in page for page in pages)
    assert "<i>w59</i> 1/3 59" in pages[1]


def test_a_picture_of_a_long_table_says_which_rows_it_holds(tab, choose, saved_file):
    tab.model.show([("w", "1/3", str(n)) for n in range(1000)])
    choose(tab.view, "picture")
    assert (
        QImage(str(saved_file)).text("Description")
        == "Sea shanties · order 3, letters · rows 1 to 40 of 1,000"
    )


def test_a_drawing_is_copied_and_saved_under_its_heading(tab, choose, saved_file):
    choose(tab.square, "Copy picture")
    image = QApplication.clipboard().image()
    assert image.pixelColor(100, image.height() - 100) == QColor("red")
    choose(tab.square, "PDF")
    assert pdf_pages(saved_file) == ["A square Sea shanties · order 3, letters"]
