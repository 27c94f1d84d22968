import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from markov_gui.core.generate.forms import Form
from markov_gui.selftest.generate import choose_form, pick
from markov_gui.ui.tabs.generate.page_layout import bubble

CASES = [
    ("towns", Form.NAMES),
    ("horoscopes", Form.LINES),
    ("group-chat", Form.CHAT),
    ("hamlet", Form.CHAT),
    ("mars", Form.COUPLETS),
    ("mars", Form.HAIKU),
]


def lines(tab):
    return [tab.page.parts[number].text for number in tab.page.sentences]


def test_the_form_follows_the_text_until_the_user_picks_one(driver, tab):
    for name, form in ("towns", Form.NAMES), ("group-chat", Form.CHAT), ("mars", Form.PASSAGE):
        driver.tick(name)
        assert (tab.forms.form, tab.page.form) == (form, form)
    choose_form(driver, tab, Form.LINES)
    driver.tick("group-chat")
    assert tab.page.form == Form.LINES


@pytest.mark.parametrize(("name", "form"), CASES)
def test_each_line_can_be_changed_kept_starred_and_shared(driver, tab, name, form):
    driver.tick(name)
    choose_form(driver, tab, form)
    first = lines(tab)
    pick(driver, tab, 1)
    driver.click(tab.bar.another)
    second = lines(tab)
    assert [n for n, (a, b) in enumerate(zip(first, second, strict=True)) if a != b] == [1]
    for action in (tab.bar.keep, tab.bar.star, tab.bar.why, tab.bar.picture):
        driver.click(action)
    assert tab.sharing.postcard.text in tab.stars
    assert tab.sharing.postcard.text == second[1]
    assert tab.details.splices.toPlainText()
    driver.click(tab.sharing.done_button)
    driver.click(tab.write_button)
    assert lines(tab)[1] == second[1]
    assert lines(tab)[0] != second[0]
    assert tab.view.text() == tab.text


@pytest.mark.parametrize(("name", "form"), CASES)
def test_lines_that_the_user_adds_or_alters_are_never_lost(driver, tab, name, form):
    driver.tick(name)
    choose_form(driver, tab, form)
    tab.view.replace(end := len(tab.text), end, "\n\nMy own\n\nAnd more")
    tab.view.replace(0, 0, "Oh ")
    own = [tab.page.parts[number].text for number in tab.page.kept]
    pick(driver, tab, 1)
    driver.click(tab.bar.another)
    driver.click(tab.write_button)
    assert [tab.page.parts[number].text for number in tab.page.kept] == own
    assert (len(own), tab.notice.text().startswith("⚠")) == (3, False)


def test_what_is_kept_in_one_form_waits_while_another_is_tried(driver, tab):
    kept = pick(driver, tab, 0)
    driver.click(tab.bar.keep)
    choose_form(driver, tab, Form.LINES)
    assert not tab.page.kept
    driver.click(tab.back)
    assert tab.forms.form is Form.PASSAGE
    driver.click(tab.forward)
    choose_form(driver, tab, Form.PASSAGE)
    assert kept in tab.text


def test_a_message_is_answered_in_bubbles_with_the_users_on_the_right(driver, tab, qtbot):
    driver.tick("group-chat")
    before = lines(tab)
    driver.type(tab.card.message, "anyone for <i>pizza</i>?")
    qtbot.keyClick(tab.card.message, Qt.Key_Return)
    driver.settle()
    assert lines(tab)[: len(before) + 1] == [*before, "anyone for <i>pizza</i>?"]
    assert tab.page.parts[-1].label in tab.page.speakers
    mine, theirs = (tab.view.document().findBlockByNumber(len(before) + n) for n in (0, 1))
    assert bubble(mine).left() > tab.view.viewport().width() / 2 > bubble(theirs).left()


def test_names_have_first_letters_and_a_length_and_are_copied_one_a_line(driver, tab):
    driver.tick("towns")
    driver.type(tab.controls.letters, "B")
    tab.controls.longest.setValue(8)
    driver.settle()
    driver.click(tab.exports.copy)
    names = QApplication.clipboard().text().split("\n")
    assert len(names) > 10
    assert all(name.startswith("B") and len(name) <= 8 for name in names)


def test_one_liners_have_a_cap(driver, tab):
    choose_form(driver, tab, Form.LINES)
    tab.controls.cap.setValue(50)
    driver.settle()
    assert 0 < max(map(len, lines(tab))) <= 50


def test_a_form_that_the_text_cannot_take_says_why_on_an_empty_page(driver, tab):
    driver.tick("textbook")
    choose_form(driver, tab, Form.HAIKU)
    assert (tab.view.text(), tab.notice.text()[0], tab.forms.form) == ("", "⚠", Form.HAIKU)
