"""The whole window, when things are removed, damaged or cannot be stored."""

import threading
from contextlib import closing

import pytest
from PySide6.QtWidgets import QMessageBox

from markov_gui.core.library.adding import add_text
from markov_gui.core.library.own_texts import OwnTexts
from markov_gui.core.library.store import Store
from markov_gui.core.library.store.database import FILE
from markov_gui.core.spelling.personal import LISTS, list_item
from markov_gui.ui.files import Saver


@pytest.fixture
def questions(monkeypatch):
    """What the window has asked. The user says Yes to erasing, and Cancel to the first loss."""
    asked = []

    def answer(parent, title, question, choices, default):
        asked.append(question)
        if choices & QMessageBox.Yes:
            return QMessageBox.Yes
        return QMessageBox.Cancel if len(asked) == 1 else QMessageBox.Discard

    monkeypatch.setattr(QMessageBox, "warning", answer)
    return asked


@pytest.fixture
def full_disk():
    """`with full_disk():` no file of this process can be written."""
    resource = pytest.importorskip("resource")

    class Full:
        def __enter__(self):
            self.usual = resource.getrlimit(resource.RLIMIT_FSIZE)
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, self.usual[1]))

        def __exit__(self, *_):
            resource.setrlimit(resource.RLIMIT_FSIZE, self.usual)

    return Full


def own_titles(window):
    return [entry.title for entry in window.texts.model.entries if entry.copy]


def paste_and_remove(driver, text):
    driver.window.texts.add_text(text)
    driver.settle()
    driver.window.texts.remove_action.trigger()
    driver.settle()


def test_a_removed_list_of_misspellings_shows_as_it_was_written(driver):
    store, item = driver.window.studio.store, list_item("Class 4", "freind->friend\nwich->which")
    store.add(LISTS, item)
    store.remove(LISTS, item)
    driver.window.show_removed()
    driver.settle()
    dialog = driver.window.removed
    assert (dialog.model.index(0, 3).data(), dialog.preview.text()) == (
        "Class 4",
        "freind->friend\nwich->which",
    )
    driver.click(dialog.put_back)
    assert list(store.items(LISTS)) == [item]


def test_a_removed_text_is_put_back_on_the_next_launch(launch):
    driver = launch()
    paste_and_remove(driver, "My only poem.")
    driver.window.close()
    driver.window.studio.store.close()
    driver = launch()
    window = driver.window
    assert own_titles(window) == []
    window.show_removed()
    driver.settle()
    assert window.removed.preview.text() == "My only poem."
    driver.click(window.removed.put_back)
    assert own_titles(window) == ["My only poem."]
    assert [text.content for text in window.studio.corpus.texts] == ["My only poem."]


def test_erasing_asks_and_is_at_once(driver, questions, data_folder, qtmodeltester):
    paste_and_remove(driver, "My diary.")
    driver.window.show_removed()
    qtmodeltester.check(model := driver.window.removed.model)
    assert [model.index(0, n).data() for n in (0, 2, 3)] == ["Text", "30", "My diary."]
    driver.click(driver.window.removed.erase)
    assert (len(questions), model.rowCount(), list((data_folder / "texts").iterdir())) == (1, 0, [])
    assert driver.window.texts.undo_button.isHidden()


def test_a_draft_is_put_back_into_its_editor_and_the_one_there_is_kept(driver):
    window = driver.window
    editor = window.pages.open("spelling").editor
    driver.type(editor, "My essay")
    driver.type(editor, "A note")
    window.pages.open("table")
    window.show_removed()
    driver.click(window.removed.put_back)
    assert (window.pages.name, editor.text()) == ("spelling", "My essay")
    assert [thing.opening for thing in window.studio.store.removed.listed()] == ["A note"]
    assert window.studio.store.draft("spelling").text == "My essay"


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda path: path.write_bytes(bytes(200) + path.read_bytes()[200:]), "set aside in"),
        (lambda path: path.unlink(), "Texts recovered: 1."),
    ],
)
def test_a_salvage_is_explained(launch, data_folder, harm, said):
    with closing(Store.open()) as store:
        add_text(OwnTexts(store), "My only poem.")
    harm(data_folder / FILE)
    window = launch().window
    assert said in window.problem.text()
    assert window.problem.isVisible() and window.studio.corpus
    assert own_titles(window) == ["My only poem."]


def test_while_the_disk_is_full_the_warning_stays_and_closing_asks(driver, questions, full_disk):
    window, store = driver.window, driver.window.studio.store
    editor = window.pages.open("spelling").editor
    with full_disk():
        store.add("starred", "A star")
        store.add("dictionary", "Elsinore")
        driver.type(editor, "My essay")
        window.texts.add_text("Pasted.")
        driver.settle()
        driver.tick("twain")
        driver.click(window.storage.retry)
        warned = window.storage.isVisible() and window.storage.notice.text()
        closed = window.close()
    assert "Nothing new is being kept" in warned
    assert not closed
    assert all(words in questions[0] for words in ("starred", "dictionary", "Spelling", "pasted"))
    driver.click(window.storage.retry)
    assert not window.storage.isVisible()
    assert window.close() and len(questions) == 1


def test_what_could_not_be_stored_is_tried_again_at_close(driver, questions, full_disk):
    with full_disk():
        driver.window.texts.add_text("Pasted.")
        driver.window.studio.store.add("starred", "A star")
        driver.settle()
    assert driver.window.close() and not questions
    with closing(Store.open()) as store:
        assert ([copy.title for copy in store.copies.listed()], store.items("starred")) == (
            ["Pasted."],
            ["A star"],
        )


def test_closing_asks_before_it_stops_an_export(driver, questions, saved_file):
    gate = threading.Event()
    driver.window.findChild(Saver).table("a", ["n"], lambda: gate.wait(30) and [[1]], 1)
    closed = driver.window.close()
    gate.set()
    driver.settle()
    assert not closed and "export" in questions[0]
    assert saved_file.read_text("utf-8-sig").split() == ["n", "1"]
