from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from markov_gui.core.spelling.checker import Checker
from markov_gui.core.spelling.varieties import Variety
from markov_gui.core.text.corpus import Corpus
from markov_gui.ui.tabs.spelling import SpellingTab
from markov_gui.ui.tabs.spelling import tab as tab_module
from markov_gui.ui.tabs.spelling.mistakes_model import MistakesModel

LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def open_tab(qtbot, studio, monkeypatch):
    monkeypatch.setattr(tab_module, "_PAUSE_MS", 10)
    studio.set_corpus(Corpus.of("A snarkle is a kind of bird."))

    def open_tab():
        tab = SpellingTab(studio)
        qtbot.addWidget(tab)
        tab.resize(800, 560)
        tab.show()
        tab.activateWindow()
        qtbot.waitUntil(tab.isActiveWindow)
        tab.wait = lambda: qtbot.waitUntil(lambda: not tab.busy and studio.jobs.idle, timeout=60_000)
        tab.wait()
        return tab

    return open_tab


@pytest.fixture
def chosen_file(tmp_path, monkeypatch):
    path = tmp_path / "chosen.txt"
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    return path


def write(tab, text):
    tab.editor.replace_text(text)
    tab.wait()


def rows(tab):
    return [tab.model.index(row, 0).data() for row in range(tab.model.rowCount())]


def changes(tab):
    return [tab.review.changes.index(row, 0).data() for row in range(tab.review.changes.rowCount())]


def underlined(tab):
    return [mark.cursor.selectedText() for mark in tab.editor.extraSelections()]


def point_at(tab, position):
    return tab.editor.cursorRect(tab.editor.cursor_at(position)).center()


def test_the_model(qtmodeltester):
    text, model = "It rained. My <b>freind</b> came. " + "q" * 30 + "z" * 30, MistakesModel()
    model.show(text, Checker().check(text.replace("</b>", "    ")))
    qtmodeltester.check(model)
    cells = [[model.index(row, column).data() for column in range(3)] for row in range(model.rowCount())]
    long = "q" * 30 + "z" * 10 + "…"
    assert cells == [
        ["freind → friend", "99%", "My <b>freind</b> came."],
        [f"{long} · Unknown word", "", long],
    ]
    assert "&lt;b&gt;" in model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)


def test_it_starts_with_a_working_example(tab):
    assert rows(tab)[:2] == ["nto → not", "sucess → success"]


def test_mistakes_are_underlined_as_they_are_typed(tab, qtbot):
    write(tab, "")
    qtbot.keyClicks(tab.editor, "My freind has a snarkle.")
    tab.wait()
    assert (rows(tab), underlined(tab)) == (["freind → friend"], ["freind"])


def test_a_click_fixes_the_right_word_and_nothing_else(tab, qtbot):
    text = "😀😀\xa0你好\u2028Elefants ate my freind."
    write(tab, text)
    assert underlined(tab) == ["Elefants", "freind"]
    qtbot.mouseClick(tab.editor.viewport(), LEFT, pos=point_at(tab, 9))
    qtbot.mouseClick(tab.choices.buttons[0], LEFT)
    assert tab.editor.text() == text.replace("Elefants", "Elephants")
    qtbot.keyClick(tab.editor, Qt.Key.Key_Z, CONTROL)
    assert tab.editor.text() == text


def test_the_menu_fixes(tab):
    write(tab, "My freind came.")
    point, viewport = point_at(tab, 5), tab.editor.viewport()
    QApplication.sendEvent(
        viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, viewport.mapToGlobal(point))
    )
    menu = tab.editor.findChild(QMenu)
    menu.actions()[0].trigger()
    menu.close()
    assert tab.editor.text() == "My friend came."


def test_fixing_all_is_one_undo_step_even_before_the_next_check(tab, qtbot):
    write(tab, "I like it alot, qzvxk, my freind.")
    tab.editor.moveCursor(QTextCursor.MoveOperation.Start)
    qtbot.keyClicks(tab.editor, "Yes, ")
    qtbot.mouseClick(tab.fix_all_button, LEFT)
    assert tab.editor.text() == "Yes, I like it a lot, qzvxk, my friend."
    assert underlined(tab) == ["a lot", "friend", "qzvxk"]
    qtbot.keyClick(tab.editor, Qt.Key.Key_Z, CONTROL)
    assert (tab.editor.text(), changes(tab)) == ("Yes, I like it alot, qzvxk, my freind.", [])


def test_each_change_is_listed_with_its_own_undo(tab, qtbot, qtmodeltester):
    write(tab, "😀 I like it alot, my freind. It is wierd.")
    qtbot.mouseClick(tab.fix_all_button, LEFT)
    view, model = tab.review.changes_view, tab.review.changes
    qtmodeltester.check(model)
    assert view.isVisible()
    assert changes(tab) == ["alot → a lot", "freind → friend", "wierd → weird"]
    assert model.index(2, 2).data() == "It is weird."
    qtbot.mouseClick(view.viewport(), LEFT, pos=view.visualRect(model.index(1, 1)).center())
    tab.wait()
    assert tab.editor.text() == "😀 I like it a lot, my freind. It is weird."
    assert (rows(tab), tab.fix_all_button.isEnabled()) == (["freind → friend"], False)
    view.setCurrentIndex(model.index(0, 0))
    qtbot.keyClick(view, Qt.Key.Key_Return)
    assert (tab.editor.text(), changes(tab)) == (
        "😀 I like it alot, my freind. It is weird.",
        ["wierd → weird"],
    )


def test_the_other_flags_stay_after_fixing_all(tab):
    write(
        tab,
        "Nowdays evry studnet has a phone, and alot of them beleive that the schools rules are to strict. "
        * 6,
    )
    before = len(rows(tab)) - len(tab.editor.sure_rows())
    tab.act()
    tab.wait()
    assert len(rows(tab)) >= before > 0


def test_mixed_spelling_is_made_consistent_only_when_asked(tab, qtbot):
    assert not tab.variety.isVisible()
    write(tab, "My favourite color is wierd.")
    tab.act()
    tab.wait()
    assert tab.editor.text() == "My favourite color is weird."
    assert "“favourite”" in tab.variety.label.text()
    qtbot.mouseClick(tab.variety.buttons[Variety.BRITISH], LEFT)
    tab.wait()
    assert (changes(tab), tab.variety.isVisible()) == (["color → colour", "wierd → weird"], False)


def test_an_alt_code_presses_nothing(tab, qtbot):
    write(tab, "My freind came.")
    qtbot.keyClick(tab.editor, Qt.Key.Key_F8)
    assert [button.shortcut().isEmpty() for button in tab.choices.buttons] == [True] * 4
    qtbot.keyClick(tab.editor, Qt.Key.Key_K, CONTROL)
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_1)
    assert tab.editor.text() == "My friend came."


def test_going_through_by_keyboard(tab, qtbot):
    write(tab, "My freind saw teh elefant.")
    for _ in range(2):
        qtbot.keyClick(tab.editor, Qt.Key.Key_F8)
    assert (tab.editor.selected_text(), tab.view.currentIndex().row()) == ("teh", 1)
    qtbot.keyClick(tab.editor, Qt.Key.Key_J, CONTROL)
    qtbot.waitUntil(lambda: tab.editor.selected_text() == "elefant")
    qtbot.keyClick(tab.view, Qt.Key.Key_Up)
    qtbot.keyClick(tab.view, Qt.Key.Key_Return)
    assert tab.editor.text() == "My friend saw the elefant."


def test_ignoring_lasts_for_now_and_the_dictionary_and_the_draft_for_good(tab, open_tab, qtbot):
    write(tab, "A zorblat, a qzvxk and a zorblat.")
    qtbot.mouseClick(tab.next_button, LEFT)
    qtbot.mouseClick(tab.choices.learn, LEFT)
    qtbot.mouseClick(tab.choices.ignore, LEFT)
    tab.wait()
    assert rows(tab) == []
    tab.draft.keep()
    again = open_tab()
    assert (again.editor.text(), underlined(again)) == (tab.editor.text(), ["qzvxk"])
    qtbot.mouseClick(again.more, LEFT)
    again.personal.words.setCurrentRow(0)
    qtbot.mouseClick(again.personal.remove_word, LEFT)
    again.wait()
    assert underlined(again) == ["zorblat", "qzvxk", "zorblat"]


def test_an_added_list_comes_first_and_is_kept(tab, open_tab, qtbot, chosen_file):
    chosen_file.write_text("nto into\n")
    qtbot.mouseClick(tab.more, LEFT)
    qtbot.mouseClick(tab.personal.add_list, LEFT)
    tab.wait()
    chosen_file.unlink()
    assert rows(tab)[0] == rows(open_tab())[0] == "nto → into"
    qtbot.mouseClick(tab.personal.add_list, LEFT)
    tab.wait()
    assert "chosen.txt" in tab.notice.text()


def test_opening_and_saving_leave_the_original(tab, qtbot, chosen_file, saved_file):
    chosen_file.write_text("My freind’s café.\n", "utf-16")
    original = chosen_file.read_bytes()
    qtbot.mouseClick(tab.open_button, LEFT)
    tab.wait()
    tab.act()
    qtbot.mouseClick(tab.save_button, LEFT)
    tab.wait()
    assert (saved_file.read_text("utf-8"), chosen_file.read_bytes()) == ("My friend’s café.\n", original)


def test_another_language_is_not_underlined_unless_asked(tab, qtbot):
    write(tab, "Der Hund läuft jeden Morgen mit seinem alten Herrn durch den großen Park hinter dem Haus.")
    assert underlined(tab) == []
    assert "not seem to be English" in tab.hindrance.text()
    qtbot.mouseClick(tab.anyway_button, LEFT)
    tab.wait()
    assert "durch" in underlined(tab)
    assert not tab.hindrance.isVisible()


def test_it_follows_the_ticked_texts_and_can_try_again_after_a_stop(tab, studio):
    write(tab, "I saw a snarkle.")
    studio.set_corpus(Corpus.of("No such bird."))
    studio.jobs.cancel()
    assert tab.retry_button.isVisible()
    tab.act()
    tab.wait()
    assert underlined(tab) == ["snarkle"]


def test_marks_stay_on_their_words_through_random_fixes_undos_and_typing(tab, qtbot):
    random, editor, review = Random(1), tab.editor, tab.review
    write(
        tab,
        "😀 My freind and i saw teh the the color of a elefant.Then our favourite dogs bowl was wierd.\n" * 6,
    )

    def undo_one():
        if editor.changes:
            review.changes_view.set_row(random.randrange(len(editor.changes)))
            qtbot.keyClick(review.changes_view, Qt.Key.Key_Return)

    def type_somewhere():
        editor.select(random.randrange(len(editor.text())))
        qtbot.keyClicks(editor, random.choice([" teh ", "x", " "]))

    buttons = [tab.fix_all_button, tab.next_button, tab.choices.buttons[0], *tab.variety.buttons.values()]
    actions = [
        *(button.click for button in buttons),
        undo_one,
        type_somewhere,
        editor.undo,
        editor.redo,
        tab.wait,
    ]
    most = 0
    for action in random.choices(actions, k=250):
        action()
        text, most = editor.text(), max(most, len(editor.changes))
        assert [text[start:end] for start, end in editor.changes.spans] == [c.new for c in editor.changes]
        assert [text[start:end] for start, end in editor.mistakes.spans] == [m.word for m in editor.mistakes]
        assert len(changes(tab)) == len(editor.changes)
    assert most > 5
