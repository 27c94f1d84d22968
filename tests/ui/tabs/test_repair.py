import csv
import gc
import weakref

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCharFormat
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from markov_gui.core.library.samples import sample
from markov_gui.core.repair.corpus_models import models_of
from markov_gui.core.text.corpus import Corpus
from markov_gui.ui.tabs.repair import RepairTab
from markov_gui.ui.tabs.repair.tab import EXAMPLE
from markov_gui.ui.widgets.table_model import SHARE, TOOLTIP
from tests.ui.test_fit import SMALLEST, faults

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture(scope="module")
def hamlet():
    return Corpus((sample("hamlet").read(),))


@pytest.fixture
def open_tab(qtbot, studio, settle, hamlet):
    def open_tab(options=None):
        qtbot.addWidget(tab := RepairTab(studio))
        tab.restore(options or {})
        tab.resize(760, 600)
        tab.show()
        studio.set_corpus(hamlet)
        settle()
        return tab

    return open_tab


@pytest.fixture
def write(qtbot, tab, settle):
    def write(text):
        tab.editor.selectAll()
        if text.isascii() and len(text) < 100:
            qtbot.keyClicks(tab.editor, text)
        else:
            tab.editor.replace_text(text)
        settle()

    return write


@pytest.fixture
def click(qtbot, settle):
    def click(widget, row=None):
        if row is None:
            qtbot.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        else:
            widget.scrollTo(index := widget.model().index(row, 0))
            qtbot.mouseClick(widget.viewport(), LEFT, pos=widget.visualRect(index).center())
        settle()

    return click


@pytest.fixture
def choose(qtbot, settle):
    def choose(segments, title):
        index = [segments.tabText(n) for n in range(segments.count())].index(title)
        qtbot.mouseClick(segments, LEFT, pos=segments.tabRect(index).center())
        settle()

    return choose


def cells(model):
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def row_of(tab, guess):
    return [row[0] for row in cells(tab.details.model)].index(guess)


def test_it_opens_solved_and_explained(tab, qtmodeltester):
    assert tab.restored.text() == "it was the best of times, it was the worst of times."
    assert len(tab.restored.extraSelections()) == 8
    assert tab.details.model.headers[2:] == ("Likelihood", "Letters", "Words", "From left", "From right")
    assert cells(tab.details.model)[0][0].endswith("✓")
    assert tab.details.readings.rowCount() == 6
    assert not tab.uses_order()
    qtmodeltester.check(tab.details.model)
    qtmodeltester.check(tab.details.readings)


def test_the_textbook_table_can_be_redone_by_hand(
    tab, studio, write, choose, settle, saved_file, qtmodeltester
):
    studio.set_corpus(Corpus.of("gagggagaggcgagaaa"))
    studio.set_order(2)
    tab.resize(1100, 600)
    choose(tab.controls.method, "Textbook")
    write("gg~gg")
    assert tab.uses_order()
    assert cells(tab.details.model) == [
        ["a ✓", "74%", "0.107", "P(a | gg) = 1/3", "P(g | ga) = 4/5", "P(g | ag) = 2/5"],
        ["g", "26%", "0.037", "P(g | gg) = 1/3", "P(g | gg) = 1/3", "P(g | gg) = 1/3"],
        ["c", "0%", "0", "P(c | gg) = 1/3", "P(g | gc) = 1/1", "P(g | cg) = 0/1, no “cgg”"],
    ]
    assert tab.details.model.index(0, 1).data(SHARE) == pytest.approx(72 / 97)
    assert "lacks “cgg”" in tab.details.model.index(2, 5).data(TOOLTIP)
    assert cells(tab.details.readings) == [["74%", "✓ gg[a]gg"], ["26%", "gg[g]gg"]]
    qtmodeltester.check(tab.details.model)
    tab.exports.table.trigger()
    settle()
    with saved_file.open(encoding="utf-8-sig", newline="") as file:
        header, first, *others = csv.reader(file)
    assert (header[3], first[:4], len(others)) == (
        "Factor 1",
        ["a", "0.742268", "0.107", "P(a | gg) = 1/3"],
        2,
    )


def test_an_order_with_no_answer_can_still_be_seen(tab, write, choose, settle):
    choose(tab.controls.method, "Textbook")
    write("the zebra cro~sed the motorway")
    assert "Order 7 has no answer" in tab.details.note.text()
    tab.details.orders.setCurrentText("Beside order 7")
    settle()
    assert "lacks “bra␣cro”" in tab.details.note.text()


def test_two_orders_side_by_side_show_why_their_answers_differ(tab, studio, write, choose, settle):
    studio.set_corpus(Corpus.of("these geese see these bees. the best of these. "))
    studio.set_order(4)
    choose(tab.controls.method, "Textbook")
    write("the bes~ of")
    tab.details.orders.setCurrentText("Beside order 1")
    settle()
    assert cells(tab.details.model) == [["t ✓", "100%", "1/1 × 1/1 × 1/1 × 1/1 = 1"]]
    assert [row[0] for row in cells(tab.details.second.hypotheses)[:2]] == ["e ✓", "."]
    assert "order 1 sees “s”, then “␣”, and picks “e”" in tab.details.note.text()


def test_a_letter_is_picked_by_click_or_arrow_key_even_after_an_emoji(tab, qtbot, write, settle):
    write("😀😀 the ki~g and the qu~en")
    start, _ = tab.restored.span(1)
    place = tab.restored.cursorRect(tab.restored.cursor_at(start)).center() + QPoint(3, 0)
    qtbot.mouseClick(tab.restored.viewport(), LEFT, pos=place)
    settle()
    assert "2 of 2" in tab.details.heading.text()
    assert [mark.cursor.selectedText() for mark in tab.restored.extraSelections()] == ["n", "e"]
    qtbot.keyClick(tab.restored, Qt.Key.Key_Left)
    settle()
    assert "ki[n]g" in tab.details.heading.text()


def test_choosing_a_row_fixes_the_letter_until_it_is_undone(tab, qtbot, write, click, settle):
    write("he lifted up his h~~d and")
    tab.restored.picked.emit(0)
    settle()
    first = tab.restored.text()
    other, word = ("a", "hand") if "head" in first else ("e", "head")
    click(tab.details.view, row_of(tab, other))
    assert tab.restored.text() == f"he lifted up his {word} and"
    qtbot.keyClicks(tab.editor, " spoke")
    settle()
    assert (word in tab.restored.text(), tab.restoration.message.fixed) == (True, {0: other})
    tab.restored.picked.emit(0)
    settle()
    click(tab.details.release)
    assert tab.restoration.message.fixed == {}


def test_a_reading_can_be_chosen_copied_and_saved(tab, write, click, choose, settle, saved_file):
    write("and then ~e went")
    choose(tab.details.views, "Other readings")
    shares, readings = zip(*cells(tab.details.readings), strict=True)
    assert sum(int(share[:-1]) for share in shares if share != "<1%") == 100
    wanted = readings[1].replace("[", "").replace("]", "")
    click(tab.details.readings_view, 1)
    click(tab.exports.copy)
    tab.exports.save_plain.trigger()
    settle()
    assert tab.restored.text() == QApplication.clipboard().text() == saved_file.read_text("utf-8") == wanted


def test_confidence_shows_without_colour(tab, write):
    write("the wonde~ful day when ~~~~~ came")
    lines = [mark.format.underlineStyle() for mark in tab.restored.extraSelections()]
    assert lines[0] == QTextCharFormat.UnderlineStyle.SingleUnderline
    assert QTextCharFormat.UnderlineStyle.WaveUnderline in lines


def test_damage_scores_both_methods_and_can_be_undone(tab, qtbot, write, click, settle):
    truth = "The quick brown fox jumps over the dogs."
    write(truth)
    assert "Nothing is missing" in tab.notice.text()
    click(tab.controls.test)
    for _ in range(2):
        click(tab.controls.damage)
        right = 6 - sum(map(str.__ne__, tab.restored.text(), truth))
        assert tab.editor.text().count("~") == 6
        assert f"Of 6 hidden, Best guess got {right} right and Textbook" in tab.score.text()
        assert truth in tab.score.text()
    for _ in range(2):
        qtbot.keyClick(tab.editor, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    settle()
    assert (tab.editor.text(), tab.score.isVisible()) == (truth, False)


def test_a_message_with_gaps_gives_way_to_a_sample_whose_truth_is_remembered(tab, click, open_tab, settle):
    click(tab.controls.test)
    click(tab.controls.damage)
    assert "times" not in tab.editor.text()
    tab.draft.keep()
    again = open_tab(tab.options())
    again.editor.setPlainText(tab.editor.text())
    settle()
    assert again.score.text() == tab.score.text() != ""


def test_other_marks_leave_tildes_alone(tab, qtbot, write, click, settle):
    write("about ~5 miles from the c_stle")
    click(tab.controls.more)
    qtbot.keyClick(tab.controls.letter_mark, Qt.Key.Key_Backspace)
    assert "one visible character" in tab.notice.text()
    qtbot.keyClicks(tab.controls.letter_mark, "_")
    settle()
    assert (tab.restored.text(), tab.notice.text()) == ("about ~5 miles from the castle", "")


def test_too_long_a_message_is_refused_and_kept(tab, write):
    write("a line\n" * 15_000)
    assert "100,000" in tab.notice.text()
    assert (len(tab.editor.text()), tab.restored.text(), tab.exports.copy.isEnabled()) == (105_000, "", False)


def test_a_cancelled_repair_can_be_tried_again(tab, studio, click):
    tab.editor.setPlainText("the ki~g")
    studio.jobs.cancel()
    assert tab.retry.isVisible()
    click(tab.retry)
    assert tab.restored.text() == "the king"


def test_broken_options_are_ignored(open_tab):
    tab = open_tab({"share": "x", "marks": ["", 3], "trial": [1, 2], "textbook": "yes"})
    assert tab.options() == {
        "textbook": False,
        "unmarked": False,
        "share": 15,
        "marks": ["~", "^"],
        "trial": None,
    }


def test_a_hidden_tab_lets_go_of_what_it_learnt(tab, studio, settle, hamlet):
    studio.set_corpus(Corpus.of("abc abd"))
    settle()
    learnt = weakref.ref(models_of(studio.corpus))
    tab.hide()
    studio.set_corpus(hamlet)
    gc.collect()
    assert learnt() is None


def test_a_sample_that_arrives_after_leaving_the_tab_is_solved_on_return(driver):
    tab = driver.open("repair", RepairTab)
    tab.controls.sample.click()
    driver.window.pages.open("table")
    driver.settle()
    driver.open("repair", RepairTab)
    assert tab.editor.text() != EXAMPLE
    assert tab.restoration.message.text == tab.editor.text()
    assert "Best guess got" in tab.score.text()


def test_holes_are_shown_and_one_click_says_otherwise(tab, write, click):
    write("Is the win?ow of the ca__le open?")
    assert tab.restored.text() == "Is the window of the castle open?"
    assert [mark.cursor.selectedText() for mark in tab.editor.extraSelections()] == ["?", "_", "_"]
    assert [mark for mark, box in tab.sides.kinds.items() if box.isVisible()] == ["?", "_"]
    click(tab.sides.kinds["?"])
    assert tab.restored.text() == "Is the win?ow of the castle open?"
    click(tab.details.dismiss)
    assert (tab.restored.text(), tab.editor.extraSelections()) == (tab.editor.text(), [])
    click(tab.details.release)
    assert "castle" in tab.restored.text()


def test_a_scan_is_opened_offered_mended_overruled_and_exported(
    tab, click, settle, monkeypatch, tmp_path, saved_file, qtmodeltester
):
    (path := tmp_path / "scan.txt").write_text("Tbe old man came home\nwith sorne money.", "utf-16")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    click(tab.open)
    assert (tab.restored.text(), tab.offer.isVisible(), tab.details.isVisible()) == ("", True, False)
    click(tab.offer)
    assert (tab.restored.text(), tab.offer.isVisible()) == ("The old man came home\nwith some money.", False)
    tab.restored.picked.emit(0)
    settle()
    assert cells(tab.details.model)[-1][0] == "something else"
    assert tab.details.view.isVisible() and tab.details.view.isColumnHidden(2)
    QTest.keyClick(tab.details.working, Qt.Key_Space)
    assert not tab.details.view.isColumnHidden(2)
    qtmodeltester.check(tab.details.model)
    click(tab.details.view, row_of(tab, "Tbe (as written)"))
    tab.exports.copy_bracketed.trigger()
    assert QApplication.clipboard().text() == "Tbe old man came home\nwith so[m]e money."
    tab.exports.changes.trigger()
    settle()
    with saved_file.open(encoding="utf-8-sig", newline="") as file:
        _, kept, changed = csv.reader(file)
    assert (kept[5], changed[:4]) == ("your choice", ["2", "6", "sorne", "some"])
    assert 0.5 < float(changed[4]) < 1


def test_a_long_message_shows_as_it_comes_but_cannot_be_copied_until_it_is_whole(tab, qtbot, settle):
    tab.editor.setPlainText("the ki~g and the qu~en went ho~e\n" * 150)
    qtbot.waitUntil(lambda: tab.restored.text().startswith("the king"), timeout=30_000)
    assert tab.exports.isEnabled() == ("~" not in tab.restored.text())
    settle()
    assert (tab.exports.isEnabled(), tab.restored.text().count("queen")) == (True, 150)


@pytest.mark.parametrize(
    "text",
    [
        "Tbe o1d rnan carne horne ofthe?",
        "the win?ow, the ca__le, the ho*se, a b…d, [illegible] \ufffd",
        "Wir haben den ganzen Tag auf dich gew~rtet, aber du bist nicht gekommen.",
    ],
)
def test_offers_holes_advice_and_two_orders_fit_the_smallest_window(driver, text):
    tab = driver.open("repair", RepairTab)
    driver.window.resize(SMALLEST)
    tab.editor.setPlainText(text)
    assert list(faults(driver, SMALLEST)) == []
    driver.click(tab.controls.unmarked)
    assert list(faults(driver, SMALLEST)) == []
    tab.controls.method.setCurrentIndex(1)
    tab.details.orders.setCurrentIndex(3)
    assert list(faults(driver, SMALLEST)) == []
    tab.controls.method.setCurrentIndex(0)
    driver.click(tab.controls.test)
    driver.click(tab.controls.sample)
    assert list(faults(driver, SMALLEST)) == []


def test_the_smallest_window_shows_four_guesses_whole_and_the_gap_in_its_heading(driver):
    tab = driver.open("repair", RepairTab)
    driver.window.resize(SMALLEST)
    driver.click(tab.controls.unmarked)
    tab.editor.setPlainText("They walked slowly tlirough the garden.")
    assert list(faults(driver, SMALLEST)) == []
    view, heading = tab.details.view, tab.details.heading
    assert view.viewport().height() >= 4 * view.verticalHeader().defaultSectionSize()
    assert view.columnWidth(0) > view.fontMetrics().horizontalAdvance("tlirough (as written)")
    assert "[through]" in heading.text()
    assert heading.fontMetrics().horizontalAdvance(heading.text()) <= heading.width()
