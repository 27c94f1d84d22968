import csv
import random
import weakref
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu, QTableView

from markov_gui.core import limits
from markov_gui.core.text.corpus import Corpus, Text
from markov_gui.core.text.turns import chat_text
from markov_gui.ui.tabs.concordance import ConcordanceTab
from markov_gui.ui.tabs.concordance.dispersion_model import PLOT
from markov_gui.ui.tabs.concordance.hits_model import BEFORE, WHERE
from markov_gui.ui.widgets.table_model import SHARE

PLAY = Text("Play", "The king is dead. Long live the\nKing! A king’s café, and the kingdom.", "play")
SUMS = Text("Sums", "=1+1 king <b>zebra</b>", "sums")
CHAT = chat_text("Chat", [("Ana", "yes indeed yes"), ("Bo", "nope nope")], "chat")
LEFT_BUTTON = Qt.MouseButton.LeftButton


@pytest.fixture
def tab(qtbot, studio, settle):
    tab = ConcordanceTab(studio)
    qtbot.addWidget(tab)
    tab.resize(1300, 520)
    tab.show()
    studio.set_corpus(Corpus((PLAY,)))
    settle()
    return tab


@pytest.fixture
def type_in(qtbot, tab, settle):
    def type_in(text):
        tab.bar.box.selectAll()
        qtbot.keyClicks(tab.bar.box, text)
        settle()

    return type_in


@pytest.fixture
def click(qtbot, settle):
    """Click a button, or a row of a table."""

    def click(widget, row=None):
        if row is None:
            qtbot.mouseClick(widget, LEFT_BUTTON, pos=QPoint(8, widget.height() // 2))
        else:
            qtbot.mouseClick(
                widget.viewport(), LEFT_BUTTON, pos=widget.visualRect(widget.model().index(row, 0)).center()
            )
        settle()

    return click


@pytest.fixture
def choose(qtbot, tab, settle):
    def choose(view):
        qtbot.mouseClick(tab.segments, LEFT_BUTTON, pos=tab.segments.tabRect(tab.views.index(view)).center())
        settle()

    return choose


def rows(view, *columns):
    model = view.model()
    return [tuple(model.index(row, column).data() for column in columns) for row in range(model.rowCount())]


def highlighted(tab):
    return [mark.cursor.selectedText() for mark in tab.uses.source.extraSelections()]


def test_it_starts_with_the_vocabulary_and_a_click_searches(tab, click):
    assert rows(tab.commonest.table, 0, 1, 2)[:2] == [("the", "3", "2,142.9"), ("king", "2", "1,428.6")]
    click(tab.commonest.hide_common)
    assert rows(tab.commonest.table, 0) == [
        (w,) for w in ("king", "café", "dead", "king's", "kingdom", "live", "Long")
    ]
    click(tab.commonest.table, 1)
    assert (tab.bar.box.text(), tab.uses.summary.text()) == ("café", "1 hit")
    tab.bar.box.clear()
    assert tab.commonest.isVisible()


def test_typing_lists_the_hits_and_selecting_one_shows_its_source(qtbot, tab, type_in, click):
    type_in("the king")
    assert rows(tab.uses.table, 0, 1, 2) == [
        ("0", "", "The king"),
        ("6", "The king is dead. Long live ", "the King"),
    ]
    assert highlighted(tab) == ["The king"]
    click(tab.uses.table, 1)
    assert (highlighted(tab), tab.uses.place.text()) == (["the\u2029King"], "Play, line 1")


def test_exact_matching_and_copying_its_indices(tab, type_in, click):
    type_in("king")
    click(tab.uses.copy)
    assert QApplication.clipboard().text() == "[1, 7, 9]"
    click(tab.bar.exact)
    click(tab.uses.copy)
    assert QApplication.clipboard().text() == "[1]"


def test_a_heading_sorts_and_the_plot_still_finds_its_hit(qtbot, tab, type_in, settle):
    type_in("king")
    header, plot = tab.uses.table.horizontalHeader(), tab.uses.plot
    qtbot.mouseClick(
        header.viewport(), LEFT_BUTTON, pos=QPoint(header.sectionViewportPosition(BEFORE) + 30, 5)
    )
    settle()
    assert rows(tab.uses.table, 0) == [("9",), ("1",), ("7",)]
    strip = plot.visualRect(plot.model().index(0, PLOT))
    qtbot.mouseClick(plot.viewport(), LEFT_BUTTON, pos=QPoint(strip.left() + 8, strip.center().y()))
    assert tab.uses.table.currentIndex().row() == 1
    qtbot.keyClick(plot, Qt.Key.Key_Right)
    assert tab.uses.place.text() == "Play, line 2"


def test_no_hits_offers_close_words(tab, type_in, click):
    type_in("kinng")
    assert tab.not_found.summary.isVisible() and tab.not_found.summary.text() == "Word not found"
    click(tab.not_found.table, 0)
    assert tab.uses.isVisible() and tab.uses.summary.text() == "3 hits"


def test_it_follows_the_ticked_texts_and_exports_every_hit(studio, tab, type_in, click, settle, saved_file):
    type_in("king")
    studio.set_corpus(Corpus((PLAY, SUMS)))
    settle()
    assert rows(tab.uses.plot, 0, 1, 2) == [("Play", "3", "2,142.9"), ("Sums", "1", "1,666.7")]
    click(tab.uses.copy)
    assert QApplication.clipboard().text() == "Play: [1, 7, 9]\nSums: [1]"
    tab.save()
    settle()
    table = list(csv.reader(saved_file.read_text("utf-8-sig").splitlines()))
    assert [line[1] for line in table] == ["Word index", "1", "7", "9", "1"]
    assert table[3][3:] == ["king", "’s café, and the kingdom.", "line 2", ""]
    assert table[4] == ["Sums", "1", "'=1+1 ", "king", " <b>zebra</b>", "line 1", ""]


def test_the_vocabulary_exports_too(tab, settle, saved_file):
    tab.save()
    settle()
    assert saved_file.read_text("utf-8-sig").splitlines()[1:3] == ["the,3,2142.8571", "king,2,1428.5714"]


def test_bad_and_runaway_expressions_get_a_message(monkeypatch, studio, tab, type_in, click):
    monkeypatch.setattr(limits, "REGEX_SECONDS", 0.2)
    studio.set_corpus(Corpus.of("a" * 60 + "!"))
    click(tab.bar.fold)
    click(tab.bar.regex)
    for expression, message in [
        ("a(", "not a valid regular expression"),
        ("(a|aa)+$", "stopped at the limit"),
    ]:
        type_in(expression)
        assert message in tab.notice.text() and not tab.uses.table.lines.hits
    type_in("a{30}")
    assert (tab.notice.text(), tab.uses.summary.text()) == ("", "2 hits")


def test_a_phrase_from_another_tab_is_found_whatever_the_options(tab, click, settle):
    click(tab.bar.exact)
    tab.search("“live the\nking?”")
    settle()
    assert rows(tab.uses.table, 2) == [("live the King",)]


def test_after_a_cancel_enter_tries_again(qtbot, studio, tab, settle):
    studio.set_corpus(Corpus((SUMS,)))
    qtbot.keyClicks(tab.bar.box, "zebra")
    studio.jobs.cancel()
    assert "Enter" in tab.notice.text()
    qtbot.keyClick(tab.bar.box, Qt.Key.Key_Return)
    settle()
    assert highlighted(tab) == ["zebra"]


def test_the_last_of_many_hits_can_be_reached_by_keyboard(qtbot, studio, tab, type_in):
    studio.set_corpus(Corpus.of("la " * 70_000))
    type_in("la")
    qtbot.keyClick(tab.uses.table, Qt.Key.Key_End)
    assert (tab.uses.summary.text(), tab.uses.place.text()) == ("70,000 hits", "Text 1, line 1")
    assert tab.uses.table.currentIndex().row() == 69_999


def test_out_of_view_it_lets_an_unticked_text_go(studio, tab, type_in, settle):
    studio.set_corpus(Corpus.of("the old king"))
    type_in("k*")
    for view in reversed(tab.views):
        tab.open_view(view)
        settle()
    tab.open_view(tab.uses)
    settle()
    old = weakref.ref(studio.corpus.texts[0])
    tab.hide()
    studio.set_corpus(Corpus((SUMS,)))
    assert old() is None
    tab.show()
    settle()
    assert tab.uses.place.text() == "Sums, line 1"


def test_options_come_back(tab):
    usual = tab.options()
    chosen = {
        "order": "right",
        "hide_common": True,
        "size": 3,
        "side": -1,
        "span": 2,
        "nearby_hide_common": False,
    }
    tab.restore(dict.fromkeys(usual, "nonsense"))
    assert tab.options() == usual
    tab.restore(chosen)
    assert tab.options() == usual | chosen


def test_the_vocabulary_has_a_column_for_each_text_and_lists_phrases(qtbot, studio, tab, click, settle):
    studio.set_corpus(Corpus((PLAY, SUMS)))
    settle()
    assert tab.commonest.model.headers == ["Word", "Total", "Play, per 10,000", "Sums, per 10,000"]
    model = tab.commonest.model
    for figures in [("1,428.6", "1,666.7"), ("2", "1")]:
        assert rows(tab.commonest.table, 0, 1, 2, 3)[0] == ("king", "3", *figures)
        cells = [model.index(row, column) for row in range(model.rowCount()) for column in (2, 3)]
        numbers = [float(cell.data().replace(",", "")) for cell in cells]
        bars = [cell.data(SHARE) for cell in cells]
        assert bars == pytest.approx([number / max(numbers) for number in numbers], abs=0.001)
        click(tab.commonest.rates)
    qtbot.keyClick(tab.commonest.sizes, Qt.Key.Key_Down)
    settle()
    assert rows(tab.commonest.table, 0, 1) == [("the king", "2")]
    click(tab.commonest.table, 0)
    assert tab.uses.isVisible() and tab.uses.summary.text() == "2 hits"


def test_typical_words_of_a_text_and_of_a_speaker(qtbot, studio, tab, choose, click, settle):
    choose(tab.typical)
    assert tab.typical.against.currentText() == "general English" and not tab.typical.against.isEnabled()
    studio.set_corpus(Corpus((PLAY, CHAT)))
    settle()
    assert rows(tab.typical.table, 0, 1, 2, 3)[0] == ("the", "3", "0", "only here")
    qtbot.keyClicks(tab.typical.subjects, "Bo")
    settle()
    assert (tab.typical.table.title, tab.typical.table.details) == (
        "Words typical of Bo (Chat)",
        "Compared with the other speakers",
    )
    click(tab.typical.table, 0)
    assert rows(tab.uses.table, 2, WHERE) == [("nope", "Bo, line 2"), ("nope", "Bo, line 2")]


def test_what_fills_a_wildcard_is_tallied_and_can_be_followed(tab, type_in, click):
    type_in("the *")
    assert rows(tab.uses.fillers, 0, 1) == [("king", "2"), ("kingdom", "1")]
    click(tab.uses.fillers, 1)
    assert (tab.bar.box.text(), tab.uses.fillers.isVisible()) == ("the kingdom", False)


def test_each_view_of_a_search_opens_on_an_example(tab, choose):
    tab.nearby.spans.choose(1)
    tab.nearby.hide_common.setChecked(False)
    for view in (tab.uses, tab.tree, tab.nearby):
        choose(view)
        assert view.isVisible() and "“king”" in tab.bar.box.placeholderText()
    assert tab.nearby.model.rowCount() and not tab.bar.box.text()


def test_the_tree_is_followed_by_click_and_by_key_and_back_again(qtbot, tab, choose, type_in, click, settle):
    choose(tab.tree)
    type_in("the")
    tree = tab.tree.tree
    assert [(node.text, node.branch.count) for node in tree.nodes[0].children] == [
        ("king", 2),
        ("kingdom", 1),
    ]
    qtbot.mouseClick(tree, LEFT_BUTTON, pos=tree.nodes[1].box.center().toPoint())
    settle()
    assert tab.bar.box.text() == "the king"
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Return):
        qtbot.keyClick(tree, key)
    settle()
    assert tab.bar.box.text() == "the king is dead"
    qtbot.keyClick(tree, Qt.Key.Key_Backspace)
    click(tab.tree.back)
    assert (tab.bar.box.text(), tab.tree.back.isEnabled()) == ("the", False)


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(
    "letters", [["a ", "bb ", "a-very-long-", "supercalifragilistic "], list("天地人和大小")]
)
def test_no_two_words_of_the_tree_overlap_or_fall_outside(studio, tab, choose, settle, side, letters):
    studio.set_corpus(Corpus.of("".join(random.choices(letters, k=3000))))
    tab.tree.sides.choose(side)
    choose(tab.tree)
    tree = tab.tree.tree
    boxes = [node.box.adjusted(0.1, 0.1, -0.1, -0.1) for node in tree.nodes]
    assert len(boxes) > 8 and all(QRectF(tree.rect()).contains(box) for box in boxes)
    assert not any(first.intersects(second) for first, second in combinations(boxes, 2))


def test_a_collocate_shows_the_lines_in_which_it_is_near(qtbot, studio, tab, choose, type_in, settle):
    filler = " and so it was for all of them, as it had been "
    studio.set_corpus(
        Corpus.of(filler.join(["", "a stony heart", "her stony heart", "my glad heart", "glad", ""]))
    )
    choose(tab.nearby)
    type_in("heart")
    assert rows(tab.nearby.table, 0, 1, 2) == [("stony", "2", "0"), ("glad", "1", "1")]
    assert tab.nearby.lines.model().rowCount() == 2
    qtbot.keyClick(tab.nearby.table, Qt.Key.Key_Down)
    settle()
    assert tab.nearby.summary.text().endswith("1 use of “heart” near “glad”:")


def test_every_view_and_the_plot_save_as_a_picture(tab, choose, type_in, settle, saved_file):
    type_in("live")
    for view, widget in [*((view, view.main()) for view in tab.views), (tab.uses, tab.uses.plot)]:
        choose(view)
        widget.customContextMenuRequested.emit(QPoint())
        menu = next(menu for menu in widget.findChildren(QMenu) if menu.isVisible())
        menu.actions()[1].trigger()
        menu.close()
        settle()
        picture = QImage(str(saved_file))
        assert "Play" in picture.text("Title") + picture.text("Description")
        saved_file.unlink()


def test_share_offers_the_lines_and_the_plot(tab, type_in, settle):
    type_in("king")
    menu = tab.share.menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    settle()
    assert QApplication.clipboard().text().splitlines()[1].endswith("\tline 1")
    menu.findChild(QMenu).actions()[0].trigger()
    assert QApplication.clipboard().image().text("Title") == "Where “king” is used"
    QApplication.clipboard().clear()


def test_the_models_keep_qt_s_rules(qtmodeltester, tab, type_in, choose):
    type_in("l*")
    for view in (tab.commonest, tab.typical, tab.uses, tab.nearby):
        choose(view)
        for table in view.findChildren(QTableView):
            assert table.model().rowCount()
            qtmodeltester.check(table.model())
