"""Restore the opening example by both methods, and a message that is typed."""

from markov_gui.selftest.driver import Driver
from markov_gui.ui.tabs.repair import RepairTab


def check(driver: Driver) -> None:
    driver.tick("bible")
    tab = driver.open("repair", RepairTab)
    driver.expect_equal(tab.restored.text(), "it was the best of times, it was the worst of times.")
    driver.expect(tab.details.model.rowCount() > 1, "there is no table of hypotheses")
    driver.type(tab.editor, "The tele~hone rang in the wil^ness.")
    driver.expect_equal(tab.restored.text(), "The telephone rang in the wilderness.")
    driver.click(tab.controls.textbook)
    driver.type(tab.editor, "In the begi~ning God created")
    driver.expect_equal(tab.restored.text(), "In the beginning God created")
    driver.click(tab.controls.best_guess)
    driver.click(tab.controls.sample)
    driver.expect("Best guess got" in tab.score.text(), "the sample was not scored")
