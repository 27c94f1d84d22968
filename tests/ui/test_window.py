import gc
import os
import re
import subprocess
import sys
import threading
import weakref

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
)

from markov_gui.core.library.samples import MIXES
from markov_gui.core.library.store import Store
from markov_gui.ui import theme
from markov_gui.ui.shell.pages import TABS

STORY = "The fox ran to the wood. The hen ran to the barn. The dog sat by the gate.\n"


def titles(driver):
    return [text.title for text in driver.window.studio.corpus.texts]


def drop(driver, data):
    driver.window.dropEvent(
        QDropEvent(QPointF(), Qt.CopyAction | Qt.MoveAction, data, Qt.LeftButton, Qt.NoModifier)
    )
    driver.settle()


def test_a_file_from_the_command_line_or_a_drop_becomes_the_only_ticked_text(launch, tmp_path):
    for name in ("first", "second"):
        (tmp_path / f"{name}.txt").write_text(name + STORY)
    driver = launch(tmp_path / "first.txt")
    assert [title.removesuffix(".txt") for title in titles(driver)] == ["first"]
    assert "ran to the" in driver.window.pages.current.view.text()
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "second.txt")])
    drop(driver, data)
    assert [title.removesuffix(".txt") for title in titles(driver)] == ["second"]


def test_dropped_text_is_added_and_markup_in_it_stays_text(driver):
    data = QMimeData()
    data.setText("<b>Bold</b> " + STORY)
    drop(driver, data)
    assert "<b>" in titles(driver)[0]
    labels = [label for label in driver.window.findChildren(QLabel) if "<b>Bold" in label.text()]
    assert {label.textFormat() for label in labels} == {Qt.PlainText}


def test_keys_switch_tabs_and_the_slider_shows_only_where_it_acts(driver, qtbot):
    shown = {}
    for number, name in enumerate(TABS, 1):
        qtbot.keyClick(driver.window, str(number), Qt.ControlModifier)
        assert driver.window.pages.name == name
        shown[name] = driver.window.pages.memory.isVisible()
    assert [name for name in TABS if shown[name]] == ["generate", "table"]


def test_a_new_user_meets_a_mix_in_auto_and_can_ask_for_another(launch):
    driver = launch(new_user=True)
    studio = driver.window.studio

    def keys():
        return {text.key for text in studio.corpus.texts}

    assert (keys(), studio.first_launch, studio.auto) == (set(MIXES[0].keys), True, True)
    studio.surprise()
    driver.settle()
    assert keys() in [set(mix.keys) for mix in MIXES[1:]]
    assert not studio.first_launch


def test_touching_the_slider_leaves_auto_and_each_text_remembers_its_own_choice(launch, qtbot):
    driver = launch()

    def shown():
        bar = driver.window.pages.memory
        return bar.unit.tabText(bar.unit.currentIndex()), bar.amount.text()

    bar = driver.window.pages.memory
    assert shown() == ("Auto", "automatic")
    qtbot.keyClick(bar.slider, Qt.Key_Left)
    assert shown() == ("Letters", "6 letters")
    driver.tick("twain")
    assert shown() == ("Auto", "automatic")
    driver.choose(bar.unit, 2)
    driver.tick("hamlet")
    assert shown() == ("Letters", "6 letters")
    driver.window.close()
    driver = launch()
    assert shown() == ("Letters", "6 letters")
    driver.tick("twain")
    assert shown() == ("Words", "2 words")


@pytest.mark.parametrize(
    ("order", "by_words", "auto"), [(7, False, True), (4, False, False), (7, True, False)]
)
def test_a_store_of_release_1_opens_in_auto_unless_its_slider_was_moved(launch, order, by_words, auto):
    store = Store.open()
    for key, value in {"order": order, "word_order": 2, "by_words": by_words}.items():
        store.put(f"memory.{key}", value)
    store.close()
    for _ in range(2):
        window = launch().window
        assert (window.studio.order, window.studio.by_words, window.studio.auto) == (order, by_words, auto)
        window.close()


@pytest.mark.parametrize("name", TABS)
def test_ctrl_o_does_what_the_tab_suggests_and_nothing_is_just_called_open(driver, qtbot, monkeypatch, name):
    window, asked = driver.window, []
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: asked.append("shelf") or ([], ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: asked.append("tab") or ("", ""))
    tab = window.pages.open(name)
    driver.settle()
    assert window.isActiveWindow()
    qtbot.keyClick(window.focusWidget(), Qt.Key_O, Qt.ControlModifier)
    assert asked == ["tab" if name in ("repair", "spelling") or tab.open_title() else "shelf"]
    commands = [*window.findChildren(QAction), *window.findChildren(QAbstractButton)]
    assert "Open" not in [command.text().replace("&", "").rstrip("…") for command in commands]


def test_the_slider_on_the_table_tab_does_not_take_generate_out_of_auto(driver, qtbot):
    driver.window.pages.open("table")
    qtbot.keyClick(driver.window.pages.memory.slider, Qt.Key_Left)
    assert (driver.window.studio.order, driver.window.studio.auto) == (6, True)


def test_the_slider_says_what_it_counts_and_when_it_rests(driver, qtbot):
    memory = driver.window.pages.memory
    assert memory.amount.text() == "automatic"
    qtbot.keyClick(memory.slider, Qt.Key_Left)
    assert memory.amount.text() == "6 letters"
    driver.choose(memory.unit, 2)
    assert memory.amount.text() == "2 words"


def test_a_remark_does_not_follow_to_another_tab(driver):
    pages = driver.window.pages
    driver.click(pages.current.exports.copy)
    assert pages.remark.isVisible()
    driver.choose(pages.titles, 1)
    assert not pages.remark.isVisible()


def test_the_greeting_goes_when_the_slider_makes_it_untrue(launch, qtbot):
    driver = launch(new_user=True)
    qtbot.keyClick(driver.window.pages.memory.slider, Qt.Key_Left)
    driver.settle()
    assert not driver.window.pages.current.card.greeting.isVisible()


@pytest.mark.parametrize("words", [9, 12, 15, 30])
def test_a_new_texts_preview_needs_no_scrolling(driver, words):
    QApplication.clipboard().setText(
        "Last spring we moved to the canal. " * (words // 7) + "and " * (words % 7)
    )
    driver.click(driver.window.texts.paste_button)
    assert "Pasted text" in driver.window.texts.messages.text()
    assert driver.window.texts.messages.verticalScrollBar().maximum() == 0


def test_the_name_button_says_when_it_would_replace_a_name(driver):
    controls = driver.window.pages.current.controls
    driver.click(controls.cast)
    driver.type(controls.starring, "Maria")
    assert controls.cast.text() == "Change the name…"


def test_dialogs_remember_their_folder(driver, monkeypatch, tmp_path):
    (tmp_path / "story.txt").write_text(STORY)
    folders = []

    def choose(parent, title, folder, kinds):
        folders.append(folder)
        return [str(tmp_path / "story.txt")], ""

    monkeypatch.setattr(QFileDialog, "getOpenFileNames", choose)
    for _ in range(2):
        driver.click(driver.window.texts.add_button)
    assert folders[0] != folders[1] == str(tmp_path)


def test_the_projector_view_comes_and_goes_and_is_not_stored(launch, qtbot):
    driver = launch()
    window = driver.window

    def state():
        driver.settle()
        return (
            window.isFullScreen(),
            window.texts.isHidden(),
            window.projector.action.isChecked(),
            window.zoom > 1,
        )

    driver.click(window.projector.button)
    assert state() == (True,) * 4
    qtbot.keyClick(window.focusWidget(), Qt.Key_6, Qt.ControlModifier)
    assert window.pages.name == "table"
    driver.settle()
    qtbot.keyClick(window.focusWidget(), Qt.Key_Escape)
    assert state() == (False,) * 4
    qtbot.keyClick(window.focusWidget(), Qt.Key_F5)
    assert state() == (True,) * 4
    window.close()
    window.set_zoom(1)
    driver = launch()
    window = driver.window
    assert state() == (False,) * 4


def test_find_in_the_texts(driver, qtbot):
    view = driver.window.pages.current.view
    view.setFocus()
    word = re.search(r"[a-z]{4,}", view.text())
    view.select(*word.span())
    qtbot.keyClick(view, Qt.Key_F, Qt.ControlModifier | Qt.ShiftModifier)
    assert driver.window.pages.name == "concordance"
    assert driver.window.focusWidget().text() == word[0]


def test_long_work_shows_progress_and_cancel_stops_it(driver):
    status, never, problems = driver.window.pages.activity, threading.Event(), []

    def work(progress):
        while not never.wait(0.005):
            progress(0.5)

    driver.window.studio.jobs.worker("Learning").submit(work, pytest.fail, problems.append)
    driver.wait_until(status.cancel.isVisible, "the progress bar")
    assert status.progress.share == 0.5
    driver.click(status.cancel)
    assert (len(problems), status.cancel.isVisible()) == (1, False)


def test_choices_come_back_on_the_next_launch(launch):
    driver = launch()
    driver.tick("twain", "mars")
    driver.window.pages.current.controls.length.setValue(900)
    driver.window.studio.set_order(4)
    driver.window.pages.open("table")
    ticked = titles(driver)
    driver.window.close()

    driver = launch()
    assert (titles(driver), driver.window.studio.order, driver.window.pages.name) == (ticked, 4, "table")
    assert driver.window.pages.open("generate").controls.length.value() == 900


def test_zoom_and_dark_colours(driver, qtbot):
    view = driver.window.pages.current.view
    usual = view.font().pointSizeF()
    qtbot.keyClick(driver.window, Qt.Key_Equal, Qt.ControlModifier)
    driver.window.set_scheme("dark")
    driver.settle()
    assert (view.font().pointSizeF() > usual, theme.is_dark()) == (True, True)
    qtbot.keyClick(driver.window, Qt.Key_0, Qt.ControlModifier)
    driver.window.set_scheme("system")
    driver.settle()
    assert (view.font().pointSizeF(), theme.is_dark()) == (usual, False)


def test_the_lesson_ends_in_the_example_on_the_table_tab(driver):
    driver.click(driver.window.show_lesson().action)
    assert (driver.window.pages.name, driver.window.pages.current.counts.model.rowCount()) == ("table", 7)


def test_no_tab_holds_on_to_an_old_choice_of_texts(driver):
    driver.tick("twain")
    old = weakref.ref(driver.window.studio.corpus)
    for name in TABS:
        driver.window.pages.open(name)
        driver.settle()
    driver.tick("midsummer")
    gc.collect()
    assert old() is None


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_in_one_line():
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    bare["XDG_RUNTIME_DIR"] = os.environ["MARKOV_STUDIO_DATA"]
    result = subprocess.run(
        [sys.executable, "-m", "markov_gui", "a b.txt"], env=bare, capture_output=True, text=True
    )
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "no display" in line
    assert line.endswith("markov write --text 'a b.txt'")


@pytest.mark.parametrize("by_key", [True, False])
def test_a_tab_is_ready_for_typing_as_soon_as_it_is_chosen(driver, qtbot, by_key):
    window, bar = driver.window, driver.window.pages.titles
    for number, name in [*enumerate(TABS)][1:]:
        window.texts.view.setFocus()
        if by_key:
            qtbot.keyClick(window.focusWidget(), str(number + 1), Qt.ControlModifier)
        else:
            driver.choose(bar, number)
        assert window.pages.name == name
        assert isinstance(window.focusWidget(), QLineEdit | QPlainTextEdit)
        assert window.pages.current.isAncestorOf(window.focusWidget())


def test_the_arrow_keys_go_along_the_row_of_tabs(driver, qtbot):
    driver.window.pages.titles.setFocus()
    for name in list(TABS)[1:]:
        qtbot.keyClick(driver.window.focusWidget(), Qt.Key_Right)
        assert driver.window.pages.name == name


@pytest.mark.parametrize("name", TABS)
def test_the_tab_key_reaches_every_button(driver, qtbot, name):
    window, reached = driver.window, set()
    tab = window.pages.open(name)
    driver.wait_until(lambda: window.studio.jobs.idle and not getattr(tab, "busy", False), "the tab")
    for _ in range(60):
        qtbot.keyClick(window.focusWidget(), Qt.Key_Tab)
        reached.add(window.focusWidget())
    buttons = tab.findChildren(QPushButton)
    assert [b.text() for b in buttons if b.isVisible() and b.isEnabled() and b not in reached] == []


def test_the_preview_of_a_file_opened_at_launch_is_in_view(launch, tmp_path, qtbot):
    path = tmp_path / "notes.txt"
    path.write_text("The shed key is not under the frog, and nobody knows who had it last. " * 30)
    messages = launch(path).window.texts.messages
    (preview,) = (label for label in messages.findChildren(QLabel) if label.text())
    qtbot.waitUntil(lambda: 0 < preview.geometry().bottom() < messages.height())


def test_the_textbook_example_opens_at_order_two_and_leaves_other_texts_alone(driver):
    studio = driver.window.studio
    usual = studio.order
    driver.tick("textbook")
    assert studio.order == 2 != usual
    driver.tick("mars")
    assert studio.order == usual
