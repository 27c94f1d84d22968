import pytest
from PySide6.QtWidgets import QMenu

from markov_gui.ui.drafts import DraftKeeper
from markov_gui.ui.widgets.editor import Editor


@pytest.fixture
def opened(qtbot, studio):
    def open_editor():
        editor = Editor(studio, "Message")
        qtbot.addWidget(editor)
        return editor, DraftKeeper(editor, "repair", "example")

    return open_editor


def test_typing_is_stored_by_itself_and_comes_back(qtbot, studio, opened):
    editor, keeper = opened()
    assert keeper.keep()
    assert studio.store.draft("repair").text is None
    qtbot.keyClicks(editor, "my ")
    qtbot.waitUntil(lambda: studio.store.draft("repair").text == "my example")
    editor, keeper = opened()
    assert (editor.text(), keeper.restored) == ("my example", True)


def test_another_windows_draft_is_in_the_menu(qtbot, opened):
    for (editor, keeper), words in zip([opened(), opened()], ("one ", "two "), strict=True):
        qtbot.keyClicks(editor, words)
        assert keeper.keep()
    editor, _ = opened()
    assert editor.text() == "two example"
    menu = QMenu(editor)
    editor.menu_opening.emit(menu, editor.textCursor())
    menu.findChild(QMenu).actions()[0].trigger()
    assert editor.text() == "one example"


def test_a_draft_that_is_only_in_memory_is_not_kept(qtbot, studio, opened):
    studio.store.problem = "The store is damaged."
    editor, keeper = opened()
    assert keeper.keep()
    qtbot.keyClicks(editor, "mine")
    assert not keeper.keep()
