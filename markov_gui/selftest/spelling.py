"""Type a misspelt sentence, and fix it."""

from markov_gui.selftest.driver import Driver
from markov_gui.ui.tabs.spelling import SpellingTab


def check(driver: Driver) -> None:
    tab = driver.open("spelling", SpellingTab)
    driver.type(tab.editor, "My freind saw an elefant. Their is one here.")
    driver.wait_until(lambda: not tab.busy, "the check")
    rows = [tab.model.index(row, 0).data() for row in range(tab.model.rowCount())]
    driver.expect_equal(rows, ["freind → friend", "elefant → elephant", "Their → There"])
    driver.click(tab.fix_all_button)
    driver.expect(tab.editor.text().startswith("My friend saw an elephant"), "the fixes were not made")
