"""Each view of the Concordance tab finds what a plain scan of Hamlet finds."""

import re
from typing import Any

from markov_gui.core.library.samples import sample
from markov_gui.selftest.driver import Driver
from markov_gui.ui.handouts.drawing import picture
from markov_gui.ui.tabs.concordance import ConcordanceTab
from markov_gui.ui.tabs.concordance.hits_model import WHERE
from markov_gui.ui.tabs.concordance.view import View


def check(driver: Driver) -> None:
    content = sample("hamlet").read().content
    driver.tick("hamlet")
    tab = driver.open("concordance", ConcordanceTab)
    _check_lists(driver, tab)
    _check_tree_and_collocates(driver, tab, content)
    _check_uses(driver, tab, content)


def _open(driver: Driver, tab: ConcordanceTab, view: View[Any]) -> None:
    driver.choose(tab.segments, tab.views.index(view))


def _check_lists(driver: Driver, tab: ConcordanceTab) -> None:
    driver.expect_equal(tab.commonest.model.entry(0)[0], "the")
    tab.commonest.sizes.choose(2)
    driver.settle()
    driver.expect_equal(tab.commonest.model.entry(0)[0], "my lord")

    _open(driver, tab, tab.typical)
    driver.expect_equal(tab.typical.model.spelling(0).lower(), "hamlet")
    tab.typical.subjects.setCurrentIndex(tab.typical.subjects.findText("Horatio (Hamlet)"))
    driver.settle()
    driver.expect_equal(tab.typical.model.spelling(0), "lord")


def _check_tree_and_collocates(driver: Driver, tab: ConcordanceTab, content: str) -> None:
    _open(driver, tab, tab.tree)
    driver.type(tab.bar.box, "my")
    lord = tab.tree.tree.nodes[1]
    driver.expect_equal(
        (lord.text, lord.branch.count), ("lord", len(re.findall(r"(?i)\bmy\W+lord\b(?!’s)", content)))
    )
    driver.expect(not picture(tab.tree.tree.handout()).isNull(), "the tree makes no picture")
    driver.click(tab.tree.tree, lord.box.center().toPoint())
    driver.expect_equal(tab.bar.box.text(), "my lord")

    _open(driver, tab, tab.nearby)
    driver.type(tab.bar.box, "Rosencrantz")
    driver.expect_equal(tab.nearby.model.spelling(0).lower(), "guildenstern")


def _check_uses(driver: Driver, tab: ConcordanceTab, content: str) -> None:
    _open(driver, tab, tab.uses)
    lines = tab.uses.table.lines
    driver.type(tab.bar.box, "to be or not to be")
    driver.expect_equal(lines.rowCount(), 1)
    driver.expect("that is the question" in lines.hit(0).right, "the hit has the wrong context")
    driver.expect_equal(lines.index(0, WHERE).data(), "Hamlet, ACT III, SCENE I")
    marked = [mark.cursor.selectedText() for mark in tab.uses.source.extraSelections()]
    driver.expect_equal(marked, ["To be, or not to be"])

    driver.type(tab.bar.box, "poor *")
    driver.expect(
        "Yorick" in [filler.label for filler in tab.uses.fillers.related.queries], "Yorick is not tallied"
    )

    driver.type(tab.bar.box, "Opehlia")
    driver.expect_equal(tab.not_found.table.related.queries[0].label.lower(), "ophelia")

    driver.click(tab.bar.fold)
    driver.click(tab.bar.regex)
    driver.type(tab.bar.box, r"\bkings?\b")
    driver.expect_equal(lines.rowCount(), len(re.findall(r"(?i)\bkings?\b", content)))

    driver.click(tab.bar.exact)
    driver.type(tab.bar.box, "king")
    indices = [index for index, word in enumerate(content.split()) if word == "king"]
    driver.expect_equal([lines.hit(row).index for row in range(lines.rowCount())], indices)
