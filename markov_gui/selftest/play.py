"""The Play tab's three games answer."""

from markov_gui.selftest.driver import Driver
from markov_gui.ui.tabs.play import PlayTab


def check(driver: Driver) -> None:
    driver.tick("hamlet", "federalist")
    tab = driver.open("play", PlayTab)
    driver.type(tab.along.editor, "Good my ")
    driver.click(tab.along.buttons[0])
    driver.expect_equal(tab.along.editor.text(), "Good my lord ")
    driver.click(tab.along.finish)
    driver.expect(len(tab.along.editor.text().split()) > 3, "the sentence was not finished")

    tab.games.setCurrentWidget(tab.likeness)
    driver.type(tab.likeness.editor, "The powers of the national government are few and defined.")
    driver.wait_until(lambda: "Madison" in tab.likeness.verdict.text(), "the right author", 20)

    tab.games.setCurrentWidget(tab.game)
    driver.settle()
    assert tab.game.round is not None
    driver.click(tab.game.cards[tab.game.round.real])
    driver.expect_equal(tab.game.game.score, 1)
