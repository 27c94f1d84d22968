"""What the views of the Table tab have in common."""

from PySide6.QtWidgets import QWidget

from markov_gui.core.progress import Progress
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.textbook.kgrams import KGrams
from markov_gui.core.textbook.units import LETTERS, counted
from markov_gui.ui.files import Saver
from markov_gui.ui.handouts.menu import details_of
from markov_gui.ui.jobs import Failure
from markov_gui.ui.learner import Learner
from markov_gui.ui.studio import Studio
from markov_gui.ui.tab import Tab
from markov_gui.ui.widgets.layout import key_name
from markov_gui.ui.widgets.notice import Notice
from markov_gui.ui.widgets.stack import Shareable

SHORT_TEXT = 1_000
"""Fewer characters than this show little of what an order does."""


class View(Tab, Shareable):
    """A small tab of its own."""

    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.notice = Notice()
        self.saver = Saver(studio, self.notice)
        self.field: QWidget | None = None
        """Of a view that uses the slider: the control that stands beside it."""

        studio.corpus_released.connect(self.notice.clear)

    def uses_order(self) -> bool:
        return self.field is not None

    def uses_words(self) -> bool:
        return True

    def act(self) -> None:
        """Do the one obvious thing, which after a failure is to try again."""
        if self.studio.corpus:
            self.refresh(self.studio.corpus)

    def fail(self, failure: Failure) -> None:
        self.let_go()
        self.mark_behind()
        self.notice.error(failure, f"Press {key_name('Ctrl+Enter')} to try again.")

    def details(self, kgrams: KGrams) -> str:
        """For a handout. The slider may already have moved on from the order that is shown."""
        corpus = self.studio.corpus
        return details_of(corpus, kgrams.order, kgrams.units is not LETTERS) if corpus else ""

    def learn_kgrams(self, learner: Learner[KGrams], corpus: Corpus) -> None:
        """At the slider's order."""
        studio = self.studio
        learner.learn(
            _kgrams, corpus, studio.word_order if studio.by_words else studio.order, studio.by_words
        )


def _kgrams(corpus: Corpus, order: int, by_words: bool, progress: Progress) -> KGrams:
    return corpus.memo.latest(
        KGrams, (order, by_words), lambda: KGrams(*counted(corpus, order, by_words, progress)), progress
    )
