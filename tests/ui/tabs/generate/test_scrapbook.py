import csv

import pypdfium2
import pytest
from PySide6.QtWidgets import QApplication

from markov_gui.selftest.generate import pick


def test_copy_and_save(driver, tab, saved_file):
    driver.click(tab.exports.copy)
    tab.save()
    driver.settle()
    assert QApplication.clipboard().text() + "\n" == saved_file.read_text("utf-8") == tab.view.text() + "\n"


def test_a_star_lasts_says_where_it_came_from_and_unstarring_can_be_undone(
    driver, tab, relaunch, qtmodeltester
):
    driver.tick("iliad", "memos")
    sentence = pick(driver, tab, 0)
    driver.click(tab.bar.star)
    tab.exports.star_page.trigger()
    whole = tab.text

    driver = relaunch(driver, False)
    tab = driver.window.pages.current
    driver.click(tab.card.starred)
    book = tab.scrapbook
    assert [card.text for card in book.model.postcards] == [whole, sentence]
    assert "The Iliad × Office Memos" in book.model.index(0, 0).data()
    qtmodeltester.check(book.model)
    driver.click(book.remove)
    assert tab.card.starred.text() == "Scrapbook (1)"
    driver.click(book.undo)
    assert (book.model.postcards[0].text, len(book.model.postcards[0].voices)) == (whole, 2)
    driver.click(book.picture)
    assert tab.sharing.postcard.tints


@pytest.fixture
def book(driver, tab):
    """With a star as release 1.0 stored it, and a new one."""
    store = driver.window.studio.store
    store.add("starred", "=An old <b>favourite</b>.")
    driver.window.studio.store_changed.emit()
    pick(driver, tab, 0)
    driver.click(tab.bar.star)
    driver.click(tab.card.starred)
    return tab.scrapbook


def test_it_is_exported_as_text(driver, book, saved_file):
    book.save_text()
    driver.settle()
    new, old = saved_file.read_text("utf-8").split("\n\n")
    assert new.startswith(f"{book.model.postcards[0].text}\n— A Connecticut Yankee")
    assert old == "=An old <b>favourite</b>.\n— Starred in an earlier version\n"


def test_it_is_exported_for_a_spreadsheet(driver, book, saved_file):
    book.save_table()
    driver.settle()
    rows = list(csv.reader(saved_file.read_text("utf-8-sig").splitlines()))
    assert [row[0] for row in rows] == ["Text", book.model.postcards[0].text, "'=An old <b>favourite</b>."]


def test_it_is_exported_as_a_pdf(driver, book, saved_file):
    book.save_pdf()
    driver.settle()
    words = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(saved_file))
    assert all(part in words for part in ("Scrapbook", "Yankee", "=An old <b>favourite</b>."))
