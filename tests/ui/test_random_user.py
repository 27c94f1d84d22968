"""A seeded user who clicks and types at random, without waiting for anything to finish."""

import gc
import os
import random
import sys
import weakref
from collections import Counter

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QScrollBar,
    QTabBar,
    QWidget,
)

from markov_gui.core.generate.forms import Form
from markov_gui.core.library.samples import sample
from markov_gui.core.text.corpus import Corpus
from markov_gui.selftest.generate import choose_form
from markov_gui.ui.shell.pages import TABS
from markov_gui.ui.tabs.generate.author import form_of
from markov_gui.ui.tabs.table.diagram import Diagram
from markov_gui.ui.texts import choice
from markov_gui.ui.widgets.notice import Notice

ACTIONS = int(os.environ.get("MARKOV_RANDOM_ACTIONS", "3000"))
SEED = int(os.environ.get("MARKOV_RANDOM_SEED", "1"))
BOOKS = ["hamlet", "midsummer", "twain", "jane-eyre", "textbook", "group-chat", "towns"]
WORDS = [
    "the ",
    "king",
    "teh ",
    "colour or color ",
    "~",
    "wo~d ",
    "*",
    "?",
    "(",
    '"',
    "<b>",
    ". ",
    "5",
    " ",
    "a b",
]
WORDS += ["tbe rnan ", "wo?d ", "[...]", "ofthe"]
MARKS = "~^*?#@|"
"""A word in the place of a mark would leave Repair with nothing to show but an error."""
KEYS = [
    Qt.Key_Down,
    Qt.Key_Up,
    Qt.Key_Left,
    Qt.Key_Right,
    Qt.Key_Return,
    Qt.Key_Backspace,
    Qt.Key_End,
    Qt.Key_Tab,
]
CONTROLS = (
    QAbstractButton
    | QAbstractItemView
    | QAbstractSlider
    | QComboBox
    | QLineEdit
    | QPlainTextEdit
    | QTabBar
    | Diagram
)


class User:
    def __init__(self, window):
        self.window, self.chance = window, random.Random(SEED)
        self.interrupted = False
        """Whether Generate's latest job failed. Going back through its passages takes the warning away."""

    def act(self):
        chance, window = self.chance, self.window
        roll = chance.random()
        if roll < 0.05:
            window.pages.open(chance.choice(list(TABS)))
        elif roll < 0.08:
            window.texts.tick_only([sample(name).key for name in chance.sample(BOOKS, chance.randint(1, 3))])
        elif roll < 0.085:
            window.texts.add_text(
                "".join(chance.choices([*WORDS, "好。", "😀", "\n"], k=chance.choice([1, 3, 300])))
            )
        elif roll < 0.11:
            window.studio.jobs.cancel()
        else:
            self.use(chance.choice(self.controls()))
        self.pause()

    def dwell(self, tab):
        """Stay in one tab. Otherwise a change of the ticks would nearly always refresh it before a check."""
        for _ in range(12):
            if controls := self.controls(tab):
                self.use(self.chance.choice(controls))
                self.pause()

    def pause(self):
        QTest.qWait(self.chance.choice([0, 0, 0, 1, 1, 12]))
        for extra in QApplication.topLevelWidgets():
            if extra is not self.window and extra.isVisible():
                extra.close()

    def controls(self, area=None):
        area = area or (
            self.window.texts if self.chance.random() < 0.05 else self.window.pages.stack.currentWidget()
        )
        widgets = (
            w for w in area.findChildren(QWidget) if isinstance(w, CONTROLS) and not isinstance(w, QScrollBar)
        )
        return [widget for widget in widgets if widget.isVisible() and widget.isEnabled()]

    def use(self, widget):
        chance = self.chance
        roll = chance.random()
        if isinstance(widget, QLineEdit | QPlainTextEdit) and roll < 0.55:
            if roll < 0.12 or isinstance(widget, QLineEdit):
                QTest.keyClick(widget, Qt.Key_A, Qt.ControlModifier)
            for_a_mark = isinstance(widget, QLineEdit) and widget.maxLength() <= 2
            QTest.keyClicks(widget, chance.choice(MARKS if for_a_mark else WORDS))
        elif isinstance(widget, QComboBox) or (roll > 0.8 and not isinstance(widget, QAbstractButton)):
            QTest.keyClick(widget, chance.choice(KEYS))
        else:
            target = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
            width = 16 if isinstance(widget, QAbstractButton) else max(2, target.width())
            spot = QPoint(chance.randrange(1, width), chance.randrange(1, max(2, min(150, target.height()))))
            QTest.mouseClick(target, Qt.LeftButton, pos=spot)


def footprint(driver):
    """With one text ticked and every tab up to date. Only corpora that hold other texts are counted."""
    driver.tick("twain")
    for name in VIEWS:
        visit(driver, name)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    ticked = {text.title for text in driver.window.studio.corpus.texts}
    corpora = sum(
        isinstance(thing, Corpus) and any(text.title not in ticked for text in thing.texts)
        for thing in gc.get_objects()
    )
    return corpora, len(QApplication.allWidgets()), sys.getallocatedblocks()


def follow_outcomes(user):
    """Generate is the first tab, and so has been made."""
    tab = user.window.pages.made["generate"]
    tab.author.failed.connect(lambda _: setattr(user, "interrupted", True))
    tab.author.written.connect(lambda: setattr(user, "interrupted", False))


def cells(model):
    rows, columns = range(min(model.rowCount(), 12)), range(min(model.columnCount(), 6))
    return model.rowCount(), [[model.index(row, column).data() for column in columns] for row in rows]


def generate(tab, studio):
    assert tab.view.page is tab.page
    assert tab.text.startswith(tab.view.text())
    assert all(not part.gap for part in tab.page.parts if part.typed)
    assert set(tab.view.chosen) <= set(tab.page.sentences)
    request = tab.author.request.base
    assert request.corpus is studio.corpus
    assert request.auto or request.order == (studio.word_order if request.by_words else studio.order)


def repair(tab, studio):
    if tab.restoration is None:  # The message has no marks, and looks damaged.
        assert tab.offer.isVisible() and not tab.restored.text()
        return tab.notice.text()
    assert tab.restoration.message.text == tab.editor.text()
    for view in (tab.details.view, tab.details.second):
        view.fit()  # Whether the factors share a column depends on the room that there was at the time.
    tables = tab.details.readings, tab.details.model, tab.details.second.hypotheses
    return tab.restored.text(), tab.score.text(), *map(cells, tables)


def spelling(tab, studio):
    text = tab.editor.text()
    assert tab.editor.found.text == text or tab.hindrance.text()
    assert [text[start:end] for start, end in tab.editor.mistakes.spans] == [
        m.word for m in tab.editor.mistakes
    ]
    changes = tab.editor.changes
    assert [text[start:end] for start, end in changes.spans] == [change.new for change in changes]
    assert tab.review.changes.rowCount() == len(changes)
    return tab.fix_all_button.text(), cells(tab.model), cells(tab.review.changes)


def commonest(tab, studio):
    listing = tab.commonest.model.listing
    assert tuple(tally.text for tally in listing.frequencies.vocabulary.tallies) == studio.corpus.texts
    assert listing.frequencies.size == tab.commonest.sizes.currentData()
    return tab.commonest.summary.text(), cells(tab.commonest.model)


def typical(tab, studio):
    assert tab.typical.table.title.endswith(tab.typical.subjects.currentText())
    return tab.typical.table.details, cells(tab.typical.model)


def answers_the_search(tab, query):
    return tab.bar.query().is_blank or query == tab.bar.query()


def concordance(tab, studio):
    if tab.shown() is tab.not_found:
        return cells(tab.not_found.table.model())
    hits = tab.uses.table.lines.hits
    assert hits.corpus is studio.corpus and answers_the_search(tab, hits.query)
    return cells(tab.uses.table.lines), cells(tab.uses.fillers.model())


def tree(tab, studio):
    root = tab.tree.tree.root
    assert tab.shown() is tab.not_found or answers_the_search(tab, root.query)
    return root


def nearby(tab, studio):
    answer = tab.nearby.answer
    assert tab.shown() is tab.not_found or answers_the_search(tab, answer.hits.query)
    return cells(tab.nearby.model)


def follows_the_slider(kgrams, studio):
    if studio.by_words:
        return (kgrams.units.name, kgrams.order) == ("word", studio.word_order)
    return (kgrams.units.name, kgrams.order, kgrams.table.total) == (
        "character",
        studio.order,
        studio.corpus.size,
    )


def counts(tab, studio):
    assert follows_the_slider(tab.counts.model.listing.kgrams, studio)
    return tab.counts.summary.text(), cells(tab.counts.model)


def chain(tab, studio):
    if walk := tab.chain.walk:
        assert follows_the_slider(walk.kgrams, studio)
        assert walk.state in [node.state for node in tab.chain.diagram.scene.nodes]
        assert tab.chain.model.rowCount() == len(walk.trajectory)
        assert all(transition.count for transition in walk.trajectory)
    return bool(walk)


def ladder(tab, studio):
    return tab.ladder.table.details, cells(tab.ladder.model)


def entropy(tab, studio):
    assert [curve.title for curve in tab.entropy.model.curves] == [text.title for text in studio.corpus.texts]
    return tab.entropy.summary.text(), cells(tab.entropy.model)


def along(tab, studio):
    assert len(tab.offers) == sum(button.isEnabled() for button in tab.buttons)
    return [offer.word for offer in tab.ranked]


def likeness(tab, studio):
    return tab.verdict.text(), cells(tab.model)


def game(tab, studio):
    assert tab.round is None or tab.round.title in [text.title for text in studio.corpus.texts]


GAMES = "along", "likeness", "game"
STYLES = "commonest", "typical", "tree", "nearby"
"""Concordance's other views. They share its search, so the user dwells there once for all of them."""
LESSONS = "counts", "chain", "ladder", "entropy"
VIEWS = {
    view.__name__: view
    for view in (
        generate,
        repair,
        spelling,
        concordance,
        commonest,
        typical,
        tree,
        nearby,
        counts,
        chain,
        ladder,
        entropy,
        along,
        likeness,
        game,
    )
}
"""Each checks that a tab answers its own input, and returns what it shows, unless that is random."""


def visit(driver, name):
    """Open a tab or a game, and wait for its jobs and for the pauses that come before them."""
    tabs = {"play": GAMES, "concordance": STYLES, "table": LESSONS}
    tab = driver.window.pages.open(next((tab for tab, views in tabs.items() if name in views), name))
    if name in LESSONS:
        tab.open_view(getattr(tab, name))
    if name in (*STYLES, "concordance"):
        tab.open_view(getattr(tab, name, tab.uses))
    if name in GAMES:
        games, tab = tab.games, getattr(tab, name)
        games.setCurrentWidget(tab)
    pauses = [timer for timer in tab.findChildren(QTimer) if timer.isSingleShot() and timer.interval() < 400]
    jobs = driver.window.studio.jobs
    driver.wait_until(lambda: jobs.idle and not any(timer.isActive() for timer in pauses), name)
    return tab


def shown(driver, user, afresh=False):
    """By view. One that was cancelled, or whose text is too short, says so and is left out."""
    studio, results = driver.window.studio, {}
    for name, view in VIEWS.items():
        tab = visit(driver, name)
        if afresh:
            (tab.view() if name in LESSONS else tab).refresh(studio.corpus)
            visit(driver, name)
        elif name not in STYLES and user.chance.random() < 0.7:
            if name == "concordance":
                tab.open_view(user.chance.choice(tab.views))
            order = studio.order
            user.dwell(tab.view() if name in LESSONS[1:] else tab)
            if studio.order != order:  # The Table tab has the same slider as Repair's Textbook.
                results.pop("repair", None)
            visit(driver, name)
        notices = (tab.view() if name in LESSONS else tab).findChildren(Notice)
        warned = any(notice.text().startswith("⚠") for notice in notices)
        if not warned and not (view is generate and user.interrupted):
            results[name] = view(tab, studio)
    return results


def assert_up_to_date(driver, user):
    """What each tab shows must be what it would work out from nothing. Gives the views that were compared."""
    studio = driver.window.studio
    driver.settle()
    found = shown(driver, user)
    old = weakref.ref(studio.corpus)
    studio.set_corpus(Corpus(studio.corpus.texts))
    driver.wait_until(lambda: old() is None, "every tab to let go", 20)
    wanted = shown(driver, user, afresh=True)
    assert found == {name: wanted[name] for name in found}
    return list(found)


def test_every_tab_is_checked():
    assert set(TABS) == set(VIEWS) - {*GAMES, *STYLES, *LESSONS} | {"play", "table"}


@pytest.mark.parametrize("last", VIEWS)
def test_unticking_frees_a_text_at_once_whichever_tab_is_in_view(driver, last, monkeypatch):
    """With no help from the garbage collector, which may not look at old objects for hours."""
    studio = driver.window.studio
    monkeypatch.setattr(choice, "_SPARE_CHARACTERS", 0)
    driver.window.texts.add_text("The king went out. The queen came in, and the king was gone. " * 60)
    driver.wait_until(lambda: "The king went" in studio.corpus.texts[-1].content, "the text")
    old = weakref.ref(studio.corpus.texts[-1])
    for name in VIEWS:
        visit(driver, name)
    driver.type(visit(driver, "concordance").bar.box, "king")
    visit(driver, last)
    driver.tick("textbook")
    driver.wait_until(lambda: old() is None, "the text to be freed", 10)


@pytest.fixture
def no_dialogs(saved_file, monkeypatch):
    monkeypatch.setattr(QDialog, "exec", lambda self: 0)
    monkeypatch.setattr(QMessageBox, "warning", lambda *_: QMessageBox.Discard)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: ([], ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, **__: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_, **__: "")


SUITED = {Form.NAMES: "towns", Form.CHAT: "group-chat"}


@pytest.mark.usefixtures("no_dialogs")
@pytest.mark.parametrize("form", Form)
def test_each_form_survives_random_actions_and_lets_its_text_go(driver, form, monkeypatch):
    """A user who roams the whole window would seldom reach a limerick."""
    monkeypatch.setattr(choice, "_SPARE_CHARACTERS", 0)
    user, studio = User(driver.window), driver.window.studio
    driver.window.texts.add_text(sample(SUITED.get(form, "jane-eyre")).read().content)
    tab = visit(driver, "generate")
    old = weakref.ref(studio.corpus.texts[-1])
    choose_form(driver, tab, form)
    assert tab.text and form_of(tab.page) is form
    for _ in range(4):
        user.dwell(tab.card)
        driver.click(tab.write_button)
        visit(driver, "generate")
        if not tab.notice.text().startswith("⚠"):
            generate(tab, studio)
            assert form_of(tab.page) is tab.forms.form
    driver.tick("textbook")
    driver.wait_until(lambda: old() is None, "the text to be freed", 10)


@pytest.mark.usefixtures("no_dialogs")
def test_thousands_of_random_actions(driver):
    user, footprints, compared = User(driver.window), [], Counter()
    follow_outcomes(user)
    for done in range(1, ACTIONS + 1):
        user.act()
        if done % 250 == 0:
            compared.update(assert_up_to_date(driver, user))
        if done % (ACTIONS // 2) == 0:
            footprints.append(footprint(driver))

    assert all(compared[name] >= ACTIONS // 1000 for name in VIEWS), compared
    (corpora, widgets, blocks), (later_corpora, later_widgets, later_blocks) = footprints
    assert later_corpora <= corpora
    assert later_widgets <= widgets + 60
    assert later_blocks < 1.5 * blocks
