"""Restore the opening example by both methods, and messages with marks, with holes and with neither."""

from markov_gui.selftest.driver import Driver
from markov_gui.ui.tabs.repair import RepairTab
from markov_gui.ui.tabs.repair.controls import BEST_GUESS, TEXTBOOK


def check(driver: Driver) -> None:
    driver.tick("bible")
    tab = driver.open("repair", RepairTab)
    controls = tab.controls
    driver.expect_equal(tab.restored.text(), "it was the best of times, it was the worst of times.")
    driver.expect(tab.details.model.rowCount() > 1, "there is no table of hypotheses")
    driver.type(tab.editor, "Did the tele~hone ri?g in the wil[...]ness?")
    driver.expect_equal(tab.restored.text(), "Did the telephone ring in the wilderness?")
    driver.type(tab.editor, "Wir haben den ganzen Tag auf dich gew~rtet, aber du bist nicht da.")
    driver.expect("German" in tab.notice.text(), "another language was not noticed")

    driver.type(tab.editor, "Tbe old rnan carne horne withsome rnoney.")
    driver.expect(tab.offer.isVisible(), "finding the damage was not offered")
    driver.click(tab.offer)
    driver.expect_equal(tab.restored.text(), "The old man came home with some money.")
    driver.click(controls.unmarked)

    driver.choose(controls.method, TEXTBOOK)
    driver.type(tab.editor, "In the begi~ning God created")
    driver.expect_equal(tab.restored.text(), "In the beginning God created")
    tab.details.orders.setCurrentIndex(2)
    driver.settle()
    driver.expect(tab.details.second.isVisible(), "there is no second order")
    driver.choose(controls.method, BEST_GUESS)
    driver.click(controls.test)
    driver.click(controls.sample)
    driver.expect("Best guess got" in tab.score.text(), "the sample was not scored")
