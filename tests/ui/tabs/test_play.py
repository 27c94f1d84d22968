import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from markov_gui.ui.tabs.play import PlayTab
from markov_gui.ui.tabs.play.cards import SentenceCard
from tests.ui.test_fit import SMALLEST, faults


@pytest.fixture
def tab(driver):
    driver.tick("hamlet", "federalist")
    return driver.open("play", PlayTab)


def test_offers_mix_with_typing_by_click_and_key(driver, tab, qtbot):
    along = tab.along
    driver.type(along.editor, "😀 Good my ")
    driver.click(along.buttons[0])
    qtbot.keyClicks(along.editor, "of the United Sta")
    qtbot.keyClick(along.editor, Qt.Key_J, Qt.ControlModifier)  # Before the offers have caught up.
    driver.settle()
    assert along.editor.text() == "😀 Good my lord of the United States "
    offered = [offer.word for offer in along.offers]
    driver.click(along.surprise)
    assert any(along.editor.text().rstrip(" ").endswith(word) for word in offered)


def test_other_words_are_other_and_can_be_picked(driver, tab):
    along = tab.along
    driver.type(along.editor, "I am ")
    first = {button.text() for button in along.buttons}
    driver.click(along.other)
    assert first.isdisjoint(button.text() for button in along.buttons)
    offer = along.offers[3]
    driver.click(along.buttons[3])
    assert along.editor.text() == "I am "[: 5 - offer.replaces] + offer.insertion


def test_the_sentence_is_finished_and_the_ending_can_be_changed(driver, tab, qtbot):
    along, endings = tab.along, set()
    driver.type(along.editor, "😀 First line\nI woke up and ")
    assert not along.again.isEnabled()
    for control in (along.finish, along.again, along.again):
        driver.click(control)
        ending = along.editor.text().removeprefix("😀 First line\nI woke up and")
        assert re.fullmatch(r"\W[^.\n]+[.!?] ", ending)
        endings.add(ending)
    assert len(endings) == 3
    assert "Earlier drafts" not in [
        found.text() for found in along.findChildren(QPushButton) if found.isVisible()
    ]
    qtbot.keyClicks(along.editor, "x")
    assert not along.again.isEnabled()


def test_the_draft_and_the_game_come_back(launch):
    driver = launch()
    tab = driver.open("play", PlayTab)
    driver.type(tab.along.editor, "My poem")
    tab.games.setCurrentWidget(tab.game)
    driver.window.close()
    tab = launch().window.pages.current
    assert (tab.along.editor.text(), tab.games.currentWidget()) == ("My poem", tab.game)


def test_who_do_i_sound_like(driver, tab, qtmodeltester):
    pane = tab.likeness
    tab.games.setCurrentWidget(pane)
    driver.type(pane.editor, "😀 The legislative authority of the Union is vested in one body.")
    driver.wait_until(pane.editor.extraSelections, "the marks", 20)
    assert pane.verdict.text() == "Hamilton, Madison and Jay"
    assert [pane.model.index(row, 1).data() for row in range(2)] == [
        "Hamilton, Madison and Jay",
        "William Shakespeare",
    ]
    assert (
        "legislative"
        in " ".join(mark.cursor.selectedText() for mark in pane.editor.extraSelections()).split()
    )
    qtmodeltester.check(pane.model)


def test_pasting_replaces_the_example_but_not_the_users_writing(driver, tab, qtbot):
    pane = tab.likeness
    tab.games.setCurrentWidget(pane)
    QApplication.clipboard().setText("My own words.")
    for expected in ("My own words.", "My own words.My own words."):
        qtbot.keyClick(pane.editor, Qt.Key_V, Qt.ControlModifier)
        assert pane.editor.text() == expected
    driver.click(pane.paste)
    assert pane.editor.text() == "My own words."


def test_the_example_invites_a_paste_and_the_ranking_leaves_out_the_slight(driver, qtbot):
    tab = driver.open("play", PlayTab)
    tab.games.setCurrentWidget(pane := tab.likeness)
    driver.wait_until(pane.verdict.text, "the verdict", 20)
    assert pane.invitation.isVisible() and pane.paste.isDefault()
    assert pane.model.rowCount() == 3
    assert pane.rest.text() == f"And {len(pane.model.ranking) - 3} more, under 1%."
    QApplication.clipboard().setText("Whisk the eggs with the sugar, then fold in the flour.")
    qtbot.keyClick(pane.editor, Qt.Key_Return, Qt.ControlModifier)
    driver.wait_until(lambda: pane.editor.text().startswith("Whisk") and pane.invitation.isHidden(), "it", 20)
    assert pane.sharing.isHidden()


def test_the_cards_keep_their_shape_in_a_large_window(driver, tab):
    driver.window.resize(1500, 1000)
    tab.games.setCurrentWidget(tab.game)
    driver.settle()
    assert all(card.height() < card.width() for card in tab.game.cards)


def test_the_verdict_can_be_shared(driver, tab):
    pane = tab.likeness
    tab.games.setCurrentWidget(pane)
    pane.editor.replace_text("The legislative authority of the Union is vested in one body. " * 9)
    driver.wait_until(lambda: "Madison" in pane.verdict.text() and pane.editor.extraSelections(), "it", 20)
    driver.click(pane.share)
    card = pane.sharing.postcard
    assert card.heading == "I sound like Hamilton, Madison and Jay"
    assert card.text.endswith("…")
    assert all(end <= len(card.text) for _, end, _ in card.tints)
    pane.sharing.close()


def test_the_speakers_of_a_play_can_be_ranked(driver, tab, qtbot):
    pane = tab.likeness
    tab.games.setCurrentWidget(pane)
    driver.settle()
    qtbot.keyClick(pane.scope, Qt.Key_End)
    driver.settle()
    assert "Horatio" in [likeness.voice for likeness in pane.model.ranking]


def play(driver, game, wrong):
    """Ten rounds, of which the first few are answered wrongly."""
    for n in range(10):
        assert game.result.text() == f"Round {n + 1} of 10"
        assert [card.sentence for card in game.cards] == list(game.round.sentences)
        chosen = game.round.real ^ (n < wrong)
        driver.click(game.cards[chosen], game.cards[chosen].rect().center())
        driver.click(game.cards[1 - chosen])  # A second click must not count.
        assert game.result.text() == ("Fooled you!" if n < wrong else "Right!")
        assert list(faults(driver, SMALLEST)) == []
        driver.click(game.next)


@pytest.mark.parametrize("killed", [False, True])
def test_a_game_has_ten_rounds_and_the_best_score_is_kept(driver, tab, relaunch, killed):
    game = tab.game
    driver.window.resize(SMALLEST)
    tab.games.setCurrentWidget(game)
    driver.settle()
    for wrong, score, remark in [(3, 7, "Your best yet!"), (4, 6, "")]:
        play(driver, game, wrong)
        assert game.score.isVisible()
        assert (game.score.text(), game.result.text()) == (f"{score} out of 10", remark)
        driver.click(game.share)
        assert game.sharing.postcard.text == game.example.text() == game.game.rounds[wrong - 1].made
        game.sharing.close()
        driver.click(game.next)
    assert relaunch(driver, killed).open("play", PlayTab).game.best.text() == "Best: 7"


def test_the_game_is_played_by_keys_and_no_round_can_be_skipped(driver, tab, qtbot):
    game = tab.game
    tab.games.setCurrentWidget(game)
    driver.settle()
    dealt = game.round
    game.act()
    assert game.round is dealt
    qtbot.keyClicks(game, str(dealt.real + 1))
    qtbot.keyClick(game, Qt.Key_Return)
    driver.settle()
    assert (game.game.answers, game.result.text()) == ((True,), "Round 2 of 10")
    driver.tick("towns")
    assert (game.game.answers, game.round) == ((), None)
    assert "longer text" in game.notice.text()


def test_a_card_shows_markup_as_text(qtbot):
    qtbot.addWidget(card := SentenceCard(1, print))
    card.offer("a <b>bold</b> claim")
    card.reveal(False, True, 4)
    document = QTextDocument()
    document.setHtml(card.findChild(QLabel).text())
    assert document.toPlainText() == "a <b>bold</b> claim"


@pytest.mark.parametrize("game", ["along", "likeness"])
def test_replaced_writing_is_offered_back_after_a_kill(driver, tab, relaunch, game):
    tab.games.setCurrentWidget(getattr(tab, game))
    for writing in ("The only copy of my poem", "x"):
        driver.type(getattr(tab, game).editor, writing)
    tab = relaunch(driver, True).open("play", PlayTab)
    tab.games.setCurrentWidget(pane := getattr(tab, game))
    assert pane.editor.text() == "x"
    [drafts] = [found for found in pane.findChildren(QPushButton) if found.text() == "Earlier drafts"]
    assert drafts.isVisible()
    drafts.menu().aboutToShow.emit()
    drafts.menu().actions()[0].trigger()
    assert pane.editor.text() == "The only copy of my poem"
