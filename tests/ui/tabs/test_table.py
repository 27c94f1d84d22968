import csv

import pytest
from PySide6.QtCore import QPoint, Qt

from markov_gui.core.text.corpus import Corpus


@pytest.fixture
def tab(driver):
    driver.window.show_example()
    driver.settle()
    return driver.window.pages.current.counts


def rows(model):
    columns = range(model.columnCount())
    return [" ".join(model.index(r, c).data() for c in columns).split() for r in range(model.rowCount())]


def grams(tab):
    return [row[0] for row in rows(tab.model)]


def click_heading(driver, tab, section):
    header = tab.view.horizontalHeader()
    driver.click(header.viewport(), QPoint(header.sectionViewportPosition(section) + 12, 8))


def test_the_example_is_the_textbooks_table(tab, qtmodeltester, textbook_table):
    assert " ".join(tab.model.headers) == textbook_table[0]
    assert list(map(" ".join, rows(tab.model))) == textbook_table[1:]
    assert "each run of 2 letters" in tab.lead.text()
    assert "11 distinct keys" in tab.summary.text()
    assert "“gag” (4)" in tab.summary.text()
    qtmodeltester.check(tab.model)
    qtmodeltester.check(tab.followers)


def test_sorting_and_filtering(driver, tab):
    click_heading(driver, tab, 1)
    assert grams(tab) == ["ag", "ga", "gg", "aa", "cg", "gc", "total"]
    click_heading(driver, tab, 1)
    assert grams(tab)[:2] == ["cg", "gc"]
    click_heading(driver, tab, 5)
    assert grams(tab)[:2] == ["cg", "ag"]
    driver.type(tab.filter, "a")
    assert rows(tab.model)[-1] == ["total", "7", "4", "0", "3"]
    driver.type(tab.filter, "z")
    assert (rows(tab.model), tab.notice.isVisible()) == ([], True)


def test_a_sort_by_a_letter_outlasts_a_change_of_texts(driver, tab):
    click_heading(driver, tab, 5)
    studio, before = driver.window.studio, grams(tab)
    studio.set_corpus(Corpus(studio.corpus.texts))
    driver.settle()
    assert grams(tab) == before != sorted(before)


def test_following_a_letter_leaves_the_filter_if_it_must(driver, tab, qtbot):
    driver.type(tab.filter, "cg")
    driver.click(tab.follow_button)
    assert (tab.filter.text(), tab.heading.text()) == ("", "After “ga”")
    assert rows(tab.followers) == [["g", "4", "4/5", "(80%)"], ["a", "1", "1/5", "(20%)"]]
    qtbot.keyClick(tab.follower_view, Qt.Key_Down)
    qtbot.keyClick(tab.follower_view, Qt.Key_Return)
    driver.settle()
    assert tab.view.currentIndex().data() == "aa"


def test_many_letters_get_a_preview_and_spacing_shows(driver, tab, saved_file, qtmodeltester):
    driver.window.studio.set_corpus(Corpus.of("=好 你\n=好 他们的"))
    driver.settle()
    assert rows(tab.model)[:2] == [
        ["=好", "2", "1", "␣", "100%"],
        ["好␣", "2", "2", "他", "50%", "你", "50%"],
    ]
    qtmodeltester.check(tab.model)
    driver.type(tab.filter, "\\n")
    assert grams(tab) == ["↵=", "total"]
    driver.type(tab.filter, "=")
    driver.window.pages.current.save()
    driver.settle()
    with saved_file.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[1:] == [["'=好", "2", "␣", "2", "1.0"]]


def test_the_counts_of_several_texts_add(driver, tab):
    driver.window.studio.set_corpus(Corpus.of("ab", "aab"))
    driver.window.studio.set_order(1)
    driver.settle()
    assert [row[:4] for row in rows(tab.model)] == [
        ["a", "3", "1", "2"],
        ["b", "2", "2", "0"],
        ["total", "5", "3", "2"],
    ]


def test_the_table_counts_words_too(driver, tab, qtmodeltester):
    driver.window.studio.set_corpus(Corpus.of("to be or not to be, that is to be or"))
    unit = driver.window.pages.memory.unit
    driver.choose(unit, 2)
    assert rows(tab.model)[0] == ["be", "or", "2", "2", "not", "50%", "to", "50%"]
    assert "its next word" in tab.summary.text()
    driver.type(tab.filter, "to b")
    assert [row[:3] for row in rows(tab.model)[:2]] == [["to", "be", "2"], ["to", "be,", "1"]]
    driver.click(tab.follow_button)
    assert (tab.filter.text(), tab.heading.text()) == ("", "After “be or”")
    qtmodeltester.check(tab.model)
