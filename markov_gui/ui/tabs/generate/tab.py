"""The Generate tab's layout and wiring."""

from collections.abc import Mapping
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Slot
from PySide6.QtGui import QKeySequence, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from markov_gui.core.generate.forms import Form, FormRequest
from markov_gui.core.generate.starring import people_of
from markov_gui.core.text.corpus import Corpus
from markov_gui.ui.jobs import Failure
from markov_gui.ui.studio import Studio
from markov_gui.ui.tab import Tab
from markov_gui.ui.tabs.generate.author import Author, form_of
from markov_gui.ui.tabs.generate.controls import Controls
from markov_gui.ui.tabs.generate.details import Details
from markov_gui.ui.tabs.generate.explainer import Explainer
from markov_gui.ui.tabs.generate.exports import Exports
from markov_gui.ui.tabs.generate.form_switch import FormSwitch, suited_forms
from markov_gui.ui.tabs.generate.page import PASSAGE, TEXTBOOK, Page
from markov_gui.ui.tabs.generate.page_card import PageCard
from markov_gui.ui.tabs.generate.page_keeper import PageKeeper
from markov_gui.ui.tabs.generate.page_view import PageView
from markov_gui.ui.tabs.generate.postcards import caption_of, postcard_of, words_of
from markov_gui.ui.tabs.generate.scrapbook import Scrapbook
from markov_gui.ui.tabs.generate.sentence_bar import SentenceBar
from markov_gui.ui.tabs.generate.stars import Stars
from markov_gui.ui.widgets.flow import flow
from markov_gui.ui.widgets.layout import beside, button, column, icon_button, key_name, panel, row

_NARROW, _LOW = 37, 30
"""In lines of type: a tab that is narrower or lower than this makes do with less."""


class GenerateTab(Tab):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._corpus: Corpus | None = None
        self._ticked: list[str] = []
        self._welcome, self._was_auto = True, studio.auto
        self._surveying, self._casting = self.worker("Reading"), self.worker("Finding the people")
        self.forms = FormSwitch(self)
        self.controls = controls = Controls(studio, self.forms, self)
        self.author, self.stars = Author(self, self._request), Stars(studio, self)
        self.view = PageView(studio, lambda page, number: words_of(page, [number]) in self.stars)
        self.draft = PageKeeper(self.view)

        self.write_button = button("Write another", self.act, key_name("Ctrl+Enter"), main=True)
        self.back = self._arrow("caret-left", "The page before", -1, QKeySequence.StandardKey.Back)
        self.forward = self._arrow("caret-right", "The page after", 1, QKeySequence.StandardKey.Forward)
        self.surprise = button(
            "Surprise me", self._surprise, "Try another unlikely pair of voices", icon="shuffle"
        )
        self.card = PageCard(self.view, controls)
        self.notice, self.gauge, self.bar = self.card.notice, self.card.gauge, SentenceBar(self.view, self)
        self.details = Details(studio)
        self._explainer = Explainer(
            self.author, self.card, self.details, controls, self.worker("Comparing with the texts")
        )
        self.exports = Exports(self, self.author, self.stars, self.notice)
        self._desk = beside(self.card, self.details, 0.56)
        arrows = row(self.back, self.forward, gap=0)
        self._actions = row(
            self.write_button,
            arrows,
            (controls.start, 1000),
            (controls.letters, 1000),
            None,
            self.surprise,
            self.exports.copy,
            self.exports.share,
        )
        self._corner = panel(row())
        self._corner.hide()
        top = flow(self.forms.kinds, None, self._corner, self.forms.poems, self.memory_place())
        self._layout = column(top, (self._desk, 1), self._actions)
        self.setLayout(self._layout)
        self._connect()
        self._turned()

    def _arrow(self, sign: str, name: str, by: int, key: QKeySequence.StandardKey) -> QPushButton:
        arrow = icon_button(sign, name, partial(self.author.browse, by))
        arrow.setShortcut(key)
        return arrow

    def _connect(self) -> None:
        author, view, bar, controls = self.author, self.view, self.bar, self.controls
        author.turned.connect(self._turned)
        author.changed.connect(self._changed)
        author.failed.connect(self._fail)
        self.studio.jobs.changed.connect(self._follow_jobs)
        self.forms.picked.connect(self._form_picked)
        controls.changed.connect(self._choices_changed)
        controls.fold.toggled.connect(self._unfolded)
        controls.start.returnPressed.connect(self.act)
        controls.letters.returnPressed.connect(self.act)
        view.edited.connect(self._edited)
        view.chosen_changed.connect(self._describe_chosen)
        view.undo_requested.connect(self.undo)
        view.redo_requested.connect(self.redo)
        view.menu_opening.connect(self._extend_menu)
        bar.keep_requested.connect(self._keep)
        bar.another_requested.connect(lambda: author.replace(view.chosen))
        bar.star_requested.connect(lambda: self.stars.toggle(postcard_of(self.page, view.chosen)))
        bar.picture_requested.connect(lambda: self.sharing.present(postcard_of(self.page, view.chosen)))
        bar.why_requested.connect(self._why)
        self.card.release_requested.connect(self._release)
        self.card.scrapbook_requested.connect(partial(self._show_scrapbook, True))
        self.card.message.returnPressed.connect(self._send)
        self.details.regrow_requested.connect(lambda: author.regrow(self._explainer.offset))
        self.stars.changed.connect(self._describe)
        order: list[QWidget] = [view, *bar.buttons]
        for earlier, later in pairwise(order):
            self.setTabOrder(earlier, later)

    @property
    def page(self) -> Page:
        return self.author.page

    @property
    def text(self) -> str:
        return self.page.text

    def take_focus(self) -> None:
        self.write_button.setFocus()

    def uses_order(self) -> bool:
        return not self.forms.form.is_poem

    def uses_words(self) -> bool:
        return not self.controls.raw and self.forms.form is not Form.NAMES

    def uses_auto(self) -> bool:
        return not self.controls.raw

    def uses_volumes(self) -> bool:
        return not (self.controls.raw or self.controls.fading)

    def options(self) -> dict[str, Any]:
        return self.controls.options()

    def restore(self, options: Mapping[str, Any]) -> None:
        self.controls.restore(options)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        narrow = self.width() < _NARROW * self.fontMetrics().height()
        if narrow == self._corner.isHidden():  # The top row has wrapped by now, and has room to spare.
            self._corner.setVisible(narrow)
            self.exports.copy.setText("" if narrow else "Copy")
            if narrow:
                self._corner.layout().addWidget(self.surprise)  # type: ignore[union-attr]
            else:
                self._actions.insertWidget(self._actions.indexOf(self.exports.copy), self.surprise)

    # Writing

    def _request(self, seed: int) -> FormRequest | None:
        return self.controls.request(self._corpus, seed) if self._corpus else None

    def act(self) -> None:
        if self._corpus:
            self._write_another()
        elif self.studio.corpus:  # The first look at the texts was cancelled, or is not over.
            self.refresh(self.studio.corpus)

    def _write_another(self) -> None:
        self._show_scrapbook(False)
        self._welcome = self._welcome and not self.text
        self.author.write_another()

    def refresh(self, corpus: Corpus) -> None:
        if corpus is self._corpus:
            if self.studio.auto != self._was_auto:
                self._suit()
            self.author.reword()
        else:
            self._surveying.submit(lambda _: suited_forms(corpus), partial(self._take, corpus), self._fail)

    def _take(self, corpus: Corpus, suited: tuple[Form, Form]) -> None:
        before, self._ticked = self._ticked, [text.key for text in corpus.texts]
        self._corpus, self.forms.suited = corpus, suited
        if before and before != self._ticked:
            self.controls.leave_texts()
        self._unfolded(self.controls.fold.isChecked())
        if not before and self.text and [voice.key for voice in self.page.sources] == self._ticked:
            self._was_auto = self.studio.auto
            self._follow_form()
            self.author.retrace()
        else:
            self._suit()
            self._write_another()

    def _suit(self) -> None:
        self._was_auto = self.studio.auto
        if not self.controls.raw:
            self.forms.suit(self.studio.auto)
        self._follow_form()

    def _follow_form(self) -> None:
        self.controls.arrange()
        self.needs_changed.emit()
        if self._corpus:
            self.mark_followed()
        self._show_in_use()

    @Slot()
    def _form_picked(self) -> None:
        self._follow_form()
        self.act()

    @Slot()
    def _choices_changed(self) -> None:
        self._follow_form()
        self.author.reword()

    def _surprise(self) -> None:
        self.forms.follows_texts = self.forms.follows_texts or self.forms.form in (Form.NAMES, Form.CHAT)
        self.controls.textbook.setChecked(False)
        self.studio.surprise()

    @Slot(object)
    def _fail(self, failure: Failure) -> None:
        if form_of(self.page) is not self.forms.form and not failure.cancelled:
            self.author.blank(self.forms.form)
        self.notice.error(failure, "Press Write another to try again.")
        self.view.setPlaceholderText("")

    @Slot()
    def _follow_jobs(self) -> None:
        self.view.show_waiting(self.author.turning)

    def let_go(self) -> None:
        self._corpus = None
        self.details.dismiss()
        self.author.let_go()

    @Slot(bool)
    def _unfolded(self, unfolded: bool) -> None:
        self._show_in_use()
        if unfolded and self._cramped():
            self.details.dismiss()
        if unfolded and self._corpus:
            self._casting.submit(partial(people_of, self._corpus), self.controls.offer_roles, lambda _: None)

    def _cramped(self) -> bool:
        return self.height() < _LOW * self.fontMetrics().height()

    # The page

    @Slot()
    def _turned(self) -> None:
        if self.text or self.page.form != PASSAGE:
            self.forms.show(form_of(self.page))
            self.controls.show_raw(self.page.form == TEXTBOOK)
        self._follow_form()
        self.view.show_page(self.page, afresh=True)
        self._follow_page()

    @Slot()
    def _changed(self) -> None:
        if self.view.page is not self.page:
            self.view.show_page(self.page, afresh=False)
        self._follow_page()

    def _follow_page(self) -> None:
        self.notice.hint(self.page.note)
        self._explainer.follow()
        self._describe()

    @Slot(object, bool)
    def _edited(self, page: Page, slight: bool) -> None:
        if not slight:
            self.author.history.end_gesture()
        self.view.setPlaceholderText("Type a few words, and Write another will go on from them.")
        self.author.change(page, "typing")

    @Slot()
    def undo(self) -> bool:
        return self.author.undo()

    @Slot()
    def redo(self) -> bool:
        return self.author.redo()

    @Slot()
    def _keep(self) -> None:
        page, chosen = self.page, self.view.chosen
        self.author.change(page.keeping(chosen, not all(page.parts[number].kept for number in chosen)))

    def _release(self) -> None:
        self.author.change(self.page.keeping(self.page.kept, False))

    @Slot()
    def _why(self) -> None:
        if self._cramped():
            self.controls.fold.setChecked(False)
        self._explainer.explain()

    @Slot()
    def _send(self) -> None:
        if message := " ".join(self.card.message.text().split()):
            self.card.message.clear()
            self.author.say(message)

    @Slot(QMenu, QTextCursor)
    def _extend_menu(self, menu: QMenu, place: QTextCursor) -> None:
        history, offset = self.author.history, self.view.offset_of(place)
        steps = {"edit-undo": (self.undo, history.can_undo), "edit-redo": (self.redo, history.can_redo)}
        for action in menu.actions():  # The steps are the page's, and Qt knows of none.
            if step := steps.get(action.objectName()):
                action.triggered.connect(step[0])
                action.setEnabled(step[1])
        if self.text and not self.page.by_lines:
            menu.addAction("Regrow from here", partial(self.author.regrow, offset))

    def _show_in_use(self) -> None:
        self.card.show_in_use([] if self.controls.fold.isChecked() else self.controls.in_use())

    @Slot()
    def _describe(self) -> None:
        page, history = self.page, self.author.history
        welcome = self._welcome and self.studio.first_launch and self.studio.auto
        self.card.describe(page, caption_of(page), welcome, len(self.stars))
        self.back.setEnabled(history.can_move(-1))
        self.forward.setEnabled(history.can_move(1))
        self.controls.seed.setPlaceholderText(str(page.seed) if self.text else "random")
        self._describe_chosen()
        self.view.viewport().update()

    @Slot()
    def _describe_chosen(self) -> None:
        self.bar.describe(bool(self.view.chosen) and words_of(self.view.page, self.view.chosen) in self.stars)

    # Sharing

    @cached_property
    def scrapbook(self) -> Scrapbook:
        scrapbook = Scrapbook(self.studio, self.stars)
        self._layout.insertWidget(1, scrapbook, 1)
        scrapbook.closed.connect(partial(self._show_scrapbook, False))
        scrapbook.picture_requested.connect(self.sharing.present)
        return scrapbook

    def _show_scrapbook(self, shown: bool) -> None:
        if shown != self._desk.isHidden():
            self.controls.fold.setChecked(False)
            self.view.choose([])
            self._desk.setHidden(shown)
            self.scrapbook.setVisible(shown)
            (self.scrapbook.list if shown else self.write_button).setFocus()

    def save(self) -> None:
        self.exports.save_text()
