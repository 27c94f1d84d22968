"""A seeded user who stays on the page, in every form, and seldom waits."""

import os
import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from markov_gui.core.library.samples import sample

SEED = int(os.environ.get("MARKOV_RANDOM_SEED", "1"))
TEXTS = ["memos", "midsummer", "group-chat", "towns", "recipes", "textbook"]
TYPED = ["x", " ", "So. ", "\n", "\n\n", "“", "😀", "Ann: ", "\t", "שלום", "<b>"]
KEYS = [Qt.Key_Backspace, Qt.Key_Delete, Qt.Key_Down, Qt.Key_End, Qt.Key_Return, Qt.Key_Escape]


def actions(driver, tab, chance):
    view, controls, studio = tab.view, tab.controls, driver.window.studio

    def press(*buttons):
        if shown := [button for button in buttons if button.isVisible()]:
            chance.choice(shown).click()

    def point():
        spot = QPoint(chance.randrange(view.viewport().width()), chance.randrange(200))
        QTest.mouseClick(view.viewport(), Qt.LeftButton, pos=spot)

    def overwrite():
        start = chance.randint(0, len(view.text()))
        if not view.isReadOnly():
            view.replace(
                start, min(len(view.text()), start + chance.choice([0, 0, 3, 80, 9000])), chance.choice(TYPED)
            )

    def say():
        tab.card.message.setText(chance.choice(TYPED))
        press(tab.card.send)

    return [
        *[lambda: (point(), press(*tab.bar.buttons), tab.sharing.close())] * 5,
        *[overwrite] * 3,
        *[tab.act] * 2,
        say,
        lambda: QTest.keyClick(view, chance.choice(KEYS), chance.choice([Qt.NoModifier, Qt.ShiftModifier])),
        lambda: press(tab.back, tab.forward, tab.card.release, tab.details.regrow, *tab.card.in_use),
        lambda: chance.choice([tab.undo, tab.undo, tab.redo])(),
        lambda: chance.choice([tab.forms.kinds, tab.forms.kinds, tab.forms.poems]).setCurrentIndex(
            chance.randrange(5)
        ),
        lambda: chance.choice(
            [controls.textbook, controls.patchwork, controls.crossfade, controls.fold]
        ).toggle(),
        lambda: chance.choice([controls.start, controls.required, controls.starring]).setText(
            chance.choice(["", "", "Bo", "😀"])
        ),
        lambda: studio.set_memory(
            chance.randrange(9), chance.randrange(3), chance.random() < 0.5, chance.random() < 0.6
        ),
        lambda: (
            chance.random() < 0.4
            and driver.window.texts.tick_only(
                [sample(n).key for n in chance.sample(TEXTS, chance.randint(1, 2))]
            )
        ),
    ]


def held(page):
    return [page.parts[number].text.strip() for number in page.kept]


@pytest.mark.usefixtures("saved_file")
def test_the_view_agrees_with_the_page_and_write_another_loses_nothing_that_is_kept(driver, tab):
    chance, checked = random.Random(SEED), 0
    choices = actions(driver, tab, chance)
    for step in range(300):
        chance.choice(choices)()
        QTest.qWait(chance.choice([0, 1, 10]))
        assert tab.view.text() == tab.text[: len(tab.view.text())]
        assert set(tab.view.chosen) <= set(tab.page.sentences)
        if step % 10 == 0:
            driver.settle()
            before = tab.page
            driver.click(tab.write_button)
            if (before.form == "textbook") == (tab.page.form == "textbook"):
                assert [words for words in held(before) if words not in tab.text] == []
                checked += bool(before.kept)
    assert checked > 4
