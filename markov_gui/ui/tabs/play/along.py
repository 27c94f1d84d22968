"""Write along: an editor that offers the next words, and the rest of the sentence."""

import random
from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QSizePolicy

from markov_gui.core.play.endings import ending
from markov_gui.core.play.next_words import OFFERS, REACH, Offer, is_opening, next_words, word_models
from markov_gui.core.text.corpus import Corpus
from markov_gui.ui.drafts import DraftKeeper
from markov_gui.ui.files import Saver
from markov_gui.ui.jobs import Failure
from markov_gui.ui.learner import Learner
from markov_gui.ui.studio import Studio
from markov_gui.ui.tab import Tab
from markov_gui.ui.tabs.play.offer_grid import OfferGrid
from markov_gui.ui.widgets.card import Card
from markov_gui.ui.widgets.editor import Editor
from markov_gui.ui.widgets.flow import flow
from markov_gui.ui.widgets.layout import button, column, icon_button, key_name, row
from markov_gui.ui.widgets.notice import Label, Notice
from markov_gui.ui.widgets.offers import OFFER_HINT, offer_keys


class WriteAlong(Tab):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._learner: Learner[object] = self.learner("Learning", "Choosing words", self._fail)
        self._finisher = self.worker("Finishing the sentence")
        self.ranked: tuple[Offer, ...] = ()
        self._first = 0
        """Where the offers on show begin among those that are ranked."""
        self._offered_after: str | None = None
        self._wanted: int | None = None
        """A pick that was made before the offers had caught up with the typing."""
        self._ending: tuple[int, int] | None = None
        """Where the last ending stands, until the user writes or moves on."""
        self._tried: list[str] = []
        """The endings that this sentence has had."""
        self.editor = Editor(studio, "Your writing", "Start a sentence here, or click a word below.")
        self.editor.set_column(65)
        self.editor.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.notice = Notice()
        self._draft = DraftKeeper(self.editor, "write-along")
        self._saver = Saver(studio, self.notice)
        self._grid = OfferGrid(self._pick)
        self.buttons = self._grid.buttons
        offer_keys(self.editor, lambda: self.buttons)
        heading = Label("Likeliest next words", role="heading", wrap=False)
        heading.setToolTip(OFFER_HINT)
        self.other = button(
            "Other words", self._leaf, "Show less likely ones", quiet=True, icon="arrows-clockwise"
        )
        self.surprise = button(
            "Random word", self._draw, "Draw one of these by its odds", quiet=True, icon="dice-five"
        )
        self.finish = button("Finish the sentence", self.act, key_name("Ctrl+Enter"), main=True)
        self.again = button("Another ending", self._finish_again, "In the place of the last one")
        self.again.setEnabled(False)
        keeping = row(
            self._draft.button(),
            icon_button("copy", "Copy", lambda: studio.copy(self.editor.text())),
            icon_button("floppy-disk", "Save…", self.save),
        )
        self.setLayout(
            column(
                (Card(column(self.editor)), 1),
                self.notice,
                row(heading, None, self.other, self.surprise),
                self._grid,
                flow(self.finish, self.again, None, keeping),
            )
        )
        self.editor.textChanged.connect(self._moved_on)
        self.editor.cursorPositionChanged.connect(self._moved_on)
        self.editor.moveCursor(self.editor.textCursor().MoveOperation.End)

    @property
    def offers(self) -> tuple[Offer, ...]:
        return self.ranked[self._first : self._first + OFFERS]

    def take_focus(self) -> None:
        self.editor.setFocus()

    def uses_volumes(self) -> bool:
        return True

    def let_go(self) -> None:
        self._show(None, ())

    def refresh(self, corpus: Corpus) -> None:
        self._offered_after = None
        self._learner.learn(word_models, corpus)
        self._ask()

    def act(self) -> None:
        _, cursor = self.editor.selection()
        self._tried.clear()
        self._finish(cursor, cursor)

    def save(self) -> None:
        self._saver.text("My writing", self.editor.text())

    def _before(self, offset: int | None = None) -> str:
        end = self.editor.selection()[0] if offset is None else offset
        return self.editor.text()[max(0, end - REACH) : end]

    @Slot()
    def _moved_on(self) -> None:
        self._finisher.drop()
        self._ending = None
        self.again.setEnabled(False)
        self._ask()

    # Words

    def _ask(self) -> None:
        corpus, before = self.studio.corpus, self._before()
        self.finish.setText("Write a sentence" if is_opening(before) else "Finish the sentence")
        if corpus:
            work = partial(next_words, corpus, self.studio.weights(corpus), before)
            self._learner.ask(lambda _, progress: work(progress), partial(self._offer, before))

    def _fail(self, failure: Failure) -> None:
        self._show(None, ())
        self.notice.error(failure, "Type on to try again.")

    def _offer(self, before: str, offers: tuple[Offer, ...]) -> None:
        wanted = self._wanted
        self._show(before, offers)
        self.notice.hint("" if offers else "The ticked texts have no words to offer here.")
        if wanted is not None:
            self._pick(wanted)

    def _show(self, before: str | None, offers: tuple[Offer, ...]) -> None:
        self.ranked, self._first, self._offered_after, self._wanted = offers, 0, before, None
        self._grid.show_offers(self.offers)
        self.other.setEnabled(len(offers) > OFFERS)
        self.surprise.setEnabled(bool(offers))

    def _leaf(self) -> None:
        self._first = self._first + OFFERS if self._first + OFFERS < len(self.ranked) else 0
        self._grid.show_offers(self.offers)

    def _draw(self) -> None:
        if self._offered_after == self._before():
            self._pick(random.choices(range(len(self.offers)), [offer.share for offer in self.offers])[0])

    def _pick(self, number: int) -> None:
        if self._before() != self._offered_after:
            self._wanted = number if self._learner.busy else None
        elif number < len(self.offers):
            self._put(*self.editor.selection(), self.offers[number])

    def _put(self, start: int, end: int, offer: Offer) -> None:
        self.editor.replace(start - offer.replaces, end, offer.insertion)
        self.editor.setFocus()

    # Endings

    def _finish_again(self) -> None:
        if self._ending:
            self._finish(*self._ending)

    def _finish(self, start: int, end: int) -> None:
        """Go on from `start`, in the place of what lies between there and `end`."""
        if corpus := self.studio.corpus:
            weights, seed = self.studio.weights(corpus), random.getrandbits(40)
            work = partial(ending, corpus, weights, self._before(start), seed, tuple(self._tried))
            self._finisher.submit(work, partial(self._finished, start, end), self.notice.error)

    def _finished(self, start: int, end: int, offer: Offer) -> None:
        with self._draft.swapping():
            self._put(start, end, offer)
        self._tried.append(offer.word)
        start -= offer.replaces
        self._ending = start, start + len(offer.insertion)
        self.again.setEnabled(True)
