"""The page in Auto: clicking a sentence, typing, and undoing."""

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtWidgets import QApplication

from markov_gui.core.generate.passage import Request
from markov_gui.core.generate.writer import write
from markov_gui.core.library import samples
from markov_gui.core.text.corpus import Corpus
from markov_gui.selftest.generate import pick
from markov_gui.ui.tabs.generate import history
from tests.ui.test_fit import SMALLEST, faults


def type_at_end(qtbot, tab, text):
    tab.view.setFocus()
    qtbot.keyClick(tab.view, Qt.Key_End, Qt.ControlModifier)
    qtbot.keyClicks(tab.view, text)


def test_a_new_user_is_three_clicks_from_a_picture_of_a_mixed_sentence(launch):
    driver = launch(new_user=True)
    tab = driver.window.pages.current
    assert tab.card.greeting.isVisible()
    assert tab.card.title.text() == samples.MIXES[0].caption
    assert not any(part.isVisible() for part in (tab.details, tab.controls.more, tab.bar, tab.gauge))
    mixed = [len({voice for *_, voice in tab.page.tints([n])}) for n in tab.page.sentences].index(2)
    QApplication.clipboard().clear()
    sentence = pick(driver, tab, mixed)
    driver.click(tab.bar.picture)
    driver.click(tab.sharing.copy_picture)
    assert QApplication.clipboard().image().width() == 1200
    assert (tab.sharing.postcard.text, len(tab.sharing.postcard.voices)) == (sentence, 2)


def test_button_key_and_another_text_each_write_anew_and_the_arrows_go_back(driver, tab, qtbot):
    seen = [tab.view.text()]
    driver.click(tab.write_button)
    seen.append(tab.view.text())
    qtbot.keyClick(tab.view, Qt.Key_Return, Qt.ControlModifier)
    driver.settle()
    seen.append(tab.view.text())
    driver.click(tab.surprise)
    seen.append(tab.view.text())
    assert (len(set(seen)), len(tab.page.shares)) == (4, 2)
    for earlier in reversed(seen[:-1]):
        driver.click(tab.back)
        assert tab.view.text() == earlier
    driver.click(tab.forward)
    assert tab.view.text() == seen[1]


def test_another_changes_one_sentence_and_write_another_all_that_is_not_kept_or_typed(driver, tab, qtbot):
    before, old = tab.text, pick(driver, tab, 1)
    driver.click(tab.bar.another)
    new = tab.page.parts[tab.view.chosen[0]].text
    assert (new != old, tab.view.text()) == (True, before.replace(old, new))
    driver.click(tab.bar.keep)
    type_at_end(qtbot, tab, " I typed this.")
    free = [part.text for part in tab.page.parts if not (part.gap or part.kept)]
    driver.click(tab.write_button)
    assert [tab.page.parts[n].text for n in tab.page.kept] == [new, "I typed this."]
    assert not any(sentence in tab.view.text() for sentence in free)


def test_every_step_can_be_undone_and_redone(driver, tab, qtbot):
    def state():
        return tab.view.text(), tab.page.kept

    states = [state()]
    pick(driver, tab, 0)
    for step in (tab.bar.another.click, tab.bar.keep.click, lambda: type_at_end(qtbot, tab, " Yes"), tab.act):
        step()
        driver.settle()
        states.append(state())
    for earlier in reversed(states[:-1]):
        qtbot.keyClick(tab.view, Qt.Key_Z, Qt.ControlModifier)
        assert state() == earlier
    tab.write_button.setFocus()
    for later in states[1:]:
        driver.window.edit("redo")
        assert state() == later


def test_the_menu_of_the_page_can_undo(driver, tab, qtbot):
    before = tab.text
    driver.click(tab.write_button)
    menu = tab.view.createStandardContextMenu()
    tab.view.menu_opening.emit(menu, tab.view.textCursor())
    menu.actions()[0].trigger()
    assert tab.view.text() == before


def test_the_keyboard_alone_reaches_a_sentence_and_its_buttons(driver, tab, qtbot):
    tab.view.setFocus()
    for _ in range(3):
        qtbot.keyClick(tab.view, Qt.Key_Right)
    assert tab.bar.isVisible()
    qtbot.keyClick(tab.view, Qt.Key_J, Qt.ControlModifier)
    assert tab.page.kept == tab.page.sentences[:1]
    qtbot.keyClick(tab.view, Qt.Key_Tab)
    assert tab.bar.keep.hasFocus()
    qtbot.keyClick(tab.bar.keep, Qt.Key_Escape)
    qtbot.keyClick(driver.window.focusWidget(), Qt.Key_Escape)
    assert not tab.bar.isVisible()


def test_a_click_in_the_margin_puts_the_buttons_away(driver, tab):
    pick(driver, tab, 0)
    driver.click(tab.view, QPoint(5, 100))
    assert not tab.bar.isVisible()


def test_words_typed_while_a_page_is_being_written_are_on_it(driver, tab):
    tab.act()
    tab.view.replace(0, 0, "Wait for me. ")
    driver.settle()
    assert tab.view.text().startswith("Wait for me. ")
    assert tab.back.isEnabled()


def test_typing_outlasts_the_history(driver, tab, qtbot, monkeypatch):
    monkeypatch.setattr(history, "_MOST_PAGES", 1)
    driver.click(tab.write_button)
    tab.draft.keep()
    assert not driver.window.studio.store.draft("generate").text
    type_at_end(qtbot, tab, " My only copy.")
    typed = tab.text
    driver.click(tab.card.release)
    for _ in range(3):
        driver.click(tab.write_button)
    tab.draft.keep()
    drafts = driver.window.studio.store.draft("generate")
    assert [drafts.take(earlier.id) for earlier in drafts.earlier(9)] == [typed]


def test_why_shows_the_sources_and_the_odds_and_opens_a_source(driver, tab):
    driver.tick("twain", "mars")
    place = next(p for p, n in enumerate(tab.page.sentences) if tab.page.parts[n].origin.sentence.joins)
    pick(driver, tab, place)
    driver.click(tab.bar.why)
    pane, sentence = tab.details.splices, tab.page.parts[tab.view.chosen[0]].origin.sentence
    assert all(words in pane.toPlainText() for words in ("%", "✓", pane.sources[0][0].title))
    pane.anchorClicked.emit(QUrl("0"))
    assert tab.details.shows(tab.details.source)
    assert tab.details.source.span == sentence.excerpts[0].span
    driver.click(tab.details.back)
    pick(driver, tab, place + 1)
    assert pane.sources[0][1] in tab.page.parts[tab.view.chosen[0]].origin.sentence.excerpts


def test_an_edited_sentence_can_still_be_traced_and_markup_stays_text(driver, tab):
    tab.view.replace(at := tab.text.index(" ", 25), at, " <b>so</b>")
    pick(driver, tab, 0)
    driver.click(tab.bar.why)
    assert "your own" in tab.details.splices.toPlainText()
    tab.details.splices.anchorClicked.emit(QUrl("0"))
    driver.settle()
    source = tab.details.source
    assert source.source.content[slice(*source.span)] in tab.text[:40]


def test_options_in_use_show_while_folded_and_stay_with_their_text(driver, tab):
    driver.type(tab.controls.start, "<b>Émile</b> 😀")
    driver.click(tab.controls.fold)
    driver.type(tab.controls.required, "Camelot")
    driver.type(tab.controls.banned, "was, the")
    driver.click(tab.controls.fold)
    assert tab.view.text().startswith("<b>Émile</b> 😀")
    assert ("Camelot" in tab.text, " the " in tab.text) == (True, False)
    assert [chip.text() for chip in tab.card.in_use if chip.isVisible()] == [
        "Must include: Camelot",
        "Never: was, the",
    ]
    driver.tick("mars")
    assert not any(word in tab.text for word in ("Émile", "Camelot", " the "))
    driver.click(tab.card.in_use[0])
    assert (tab.controls.start.text(), tab.controls.banned.text()) == ("", "")


def test_starring_puts_a_name_in(driver, tab):
    driver.tick("mars")
    driver.click(tab.controls.fold)
    driver.type(tab.controls.starring, "Priya")
    assert "Priya" in tab.text
    assert tab.controls.role.count() > 2


def test_a_seed_repeats_a_passage(driver, tab, books):
    driver.click(tab.controls.fold)
    driver.type(tab.controls.seed, "42")
    driver.click(tab.write_button)
    assert tab.view.text() == write(Request(books("twain"), 42, auto=True)).text


@pytest.mark.parametrize("killed", [False, True])
def test_the_page_comes_back_with_what_was_kept_and_typed_and_so_does_its_history(
    driver, tab, relaunch, qtbot, killed
):
    first = tab.text
    driver.click(tab.write_button)
    pick(driver, tab, 1)
    driver.click(tab.bar.keep)
    type_at_end(qtbot, tab, " Mine.")
    shown = tab.text, tab.page.kept, tab.page.shares
    driver.window.texts.keep()

    driver = relaunch(driver, killed)
    tab = driver.window.pages.current
    assert (tab.view.text(), tab.page.kept, tab.page.shares) == shown
    assert tab.page.parts[tab.page.sentences[0]].origin
    driver.click(tab.back)
    assert tab.view.text() == first


def test_a_file_opened_at_launch_gets_a_passage_of_its_own(launch, tmp_path):
    driver = launch()
    shown = driver.window.pages.current.text
    driver.window.close()
    (path := tmp_path / "cats.txt").write_text("The cat sat on the mat. " * 40)
    driver = launch(path)
    tab = driver.window.pages.current
    assert "cat" in tab.text
    driver.click(tab.back)
    assert tab.view.text() == shown


def test_one_enormous_paragraph_is_shown_whole_and_its_letters_keep_their_places(driver, tab):
    driver.window.studio.set_corpus(Corpus.of("ac😀gt" * 50 + "tag"))
    tab.controls.length.setValue(25_000)
    driver.settle()
    driver.wait_until(lambda: tab.view.text() == tab.text, "the whole passage")
    for offset in (0, 3999, 4000, 4001, 12_345):
        assert tab.view.cursor_at(offset, offset + 1).selectedText()[0] == tab.text[offset]
    tab.draft.keep()
    assert not driver.window.studio.store.draft("generate").earlier(1)


@pytest.mark.parametrize("order", [None, 5])
def test_each_panel_fits_the_smallest_window(driver, tab, order):
    driver.tick("twain", "memos")
    driver.window.resize(SMALLEST)
    if order:
        driver.window.studio.set_order(order)
    driver.type(tab.controls.required, "sword")
    pick(driver, tab, 0)
    for control in (tab.bar.keep, tab.bar.star, tab.bar.why, tab.controls.fold, tab.card.starred):
        driver.click(control)
        assert list(faults(driver, SMALLEST)) == []
