"""The tab's wiring: index the ticked texts, and put the question of the view that is chosen."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Slot
from PySide6.QtWidgets import QApplication

from markov_gui.core.concordance.hits import Hits
from markov_gui.core.concordance.query import Query, without_wildcards
from markov_gui.core.concordance.search import find
from markov_gui.core.concordance.suggestions import example, suggestions
from markov_gui.core.concordance.vocabulary import Vocabulary, vocabulary_of
from markov_gui.core.progress import Progress
from markov_gui.core.text.corpus import Corpus
from markov_gui.ui.files import Saver
from markov_gui.ui.handouts import handout_button, save_handout
from markov_gui.ui.jobs import Failure
from markov_gui.ui.learner import Learner
from markov_gui.ui.studio import Studio
from markov_gui.ui.tab import Tab
from markov_gui.ui.tabs.concordance.commonest import CommonestView
from markov_gui.ui.tabs.concordance.nearby import NearbyView
from markov_gui.ui.tabs.concordance.not_found import NotFoundView
from markov_gui.ui.tabs.concordance.search_bar import SearchBar
from markov_gui.ui.tabs.concordance.tree import TreeView
from markov_gui.ui.tabs.concordance.typical import TypicalView
from markov_gui.ui.tabs.concordance.uses import UsesView
from markov_gui.ui.tabs.concordance.view import ListView, Question, SearchView, View
from markov_gui.ui.widgets.layout import column, row
from markov_gui.ui.widgets.notice import Notice
from markov_gui.ui.widgets.segments import Segments
from markov_gui.ui.widgets.stack import ViewStack

_VIEWS = {
    "Commonest": "The words and phrases that are used most",
    "Typical": "What one text or speaker says more than others do",
    "Every use": "Each place where the search is found",
    "Word tree": "What comes after the search, or before it",
    "Nearby": "The words that keep the search company (its collocates)",
}


class ConcordanceTab(Tab):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._index: Learner[Vocabulary] = self.learner("Indexing", "Searching", self._failed)
        self._details = self.worker("Searching")

        self.bar = SearchBar()
        self.notice = Notice()
        saver = Saver(studio, self.notice)
        self.commonest = CommonestView(saver)
        self.typical = TypicalView()
        self.uses = UsesView(saver, self._ask_for_details)
        self.tree = TreeView()
        self.nearby = NearbyView(self._ask_for_details)
        self.not_found = NotFoundView()
        self.views: list[View[Any]] = [self.commonest, self.typical, self.uses, self.tree, self.nearby]
        self._last_list: View[Any] = self.commonest
        self.segments = Segments(_VIEWS, "View")
        self.share = handout_button(lambda: self.shown().main(), lambda: self.shown().others())
        self.pages = ViewStack()
        for view in (*self.views, self.not_found):
            self.pages.addWidget(view)
            view.changed.connect(self.act)
            view.chosen.connect(self._follow_query)
        self.setLayout(column(self.bar, row(self.segments, None, self.share), self.notice, (self.pages, 1)))

        self.bar.changed.connect(self.act)
        self.bar.typed.connect(self._search_changed)
        self.bar.box.returnPressed.connect(self._enter)
        self.segments.currentChanged.connect(self._view_chosen)
        self.tree.retreated.connect(self.bar.go_back)

    def view(self) -> View[Any]:
        """The one that is chosen."""
        return self.views[self.segments.currentIndex()]

    def shown(self) -> View[Any]:
        """The same, unless its search has found nothing."""
        return self.not_found if self.pages.currentWidget() is self.not_found else self.view()

    def open_view(self, view: View[Any]) -> None:
        self.segments.setCurrentIndex(self.views.index(view))

    def search(self, phrase: str) -> None:
        """Look for a phrase that was selected elsewhere, whatever the options were."""
        self.open_view(self.uses)
        self.bar.set_query(Query(without_wildcards(phrase[: self.bar.box.maxLength()])))
        self.bar.setFocus()

    def take_focus(self) -> None:
        self.bar.setFocus()

    def refresh(self, corpus: Corpus) -> None:
        self.act()

    def let_go(self) -> None:
        self.view().clear()
        self._turn_to(self.view())

    @Slot()
    def act(self) -> None:
        """Bring the view up to date with the search box and its own controls, indexing first if need be."""
        corpus, query, view = self.studio.corpus, self.bar.query(), self.view()
        self.tree.back.setEnabled(self.bar.can_go_back())
        if corpus is None or not self.isVisible():
            self.mark_behind()
            return
        self.mark_followed()
        self._details.drop()
        self._index.learn(vocabulary_of, corpus, query.matching)
        if isinstance(view, ListView):
            self.bar.suggest("")
            self._index.ask(view.question(), self._answered)
        elif isinstance(view, SearchView):
            self._index.ask(partial(_search, corpus, query, view.question()), self._found)

    def save(self) -> None:
        save_handout(self.shown().main())

    def options(self) -> dict[str, Any]:
        return {key: value for view in self.views for key, value in view.options().items()}

    def restore(self, options: Mapping[str, Any]) -> None:
        for view in self.views:
            view.restore(options)

    def _answered(self, answer: object) -> None:
        self._turn_to(self.view())
        self.view().show_answer(answer)

    def _found(self, found: tuple[Hits, object]) -> None:
        hits, answer = found
        self.bar.suggest(hits.query.text if self.bar.query().is_blank else "")
        if len(hits):
            self._answered(answer)
        else:
            self._turn_to(self.not_found)
            self.not_found.show_answer((hits.query, None))
            question = partial(suggestions, hits.corpus, hits.query)
            self._ask_for_details(question, lambda related: self.not_found.show_answer((hits.query, related)))

    def _ask_for_details(self, question: Question[Any], done: Callable[[Any], None]) -> None:
        """Show the answer so far, before the job for its details competes with the painting for the GIL."""
        if vocabulary := self._index.model:
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            QApplication.sendPostedEvents(self.window(), QEvent.Type.UpdateRequest)
            self._details.submit(partial(question, vocabulary), done, self.notice.error)

    def _failed(self, failure: Failure) -> None:
        """The answer to an earlier question must not stay, as if it answered this one."""
        self.let_go()
        self.commonest.summary.clear()
        self.typical.summary.clear()
        self.notice.error(failure, "Press Enter to try again.")

    def _turn_to(self, page: View[Any]) -> None:
        self.notice.clear()
        self._details.drop()
        old = self.pages.currentWidget()
        if page is not old and isinstance(old, View):
            focused = self.pages.isAncestorOf(self.focusWidget())
            old.clear()
            self.pages.setCurrentWidget(page)
            if focused:
                self.bar.setFocus()

    @Slot()
    def _view_chosen(self) -> None:
        if isinstance(self.view(), ListView):
            self._last_list = self.view()
        self._turn_to(self.view())
        self.act()

    @Slot()
    def _search_changed(self) -> None:
        """Typing leads from a list to the hits, and emptying the box leads back."""
        blank = self.bar.query().is_blank
        if isinstance(self.view(), ListView) and not blank:
            self.open_view(self.uses)
        elif self.view() is self.uses and blank:
            self.open_view(self._last_list)

    @Slot(object)
    def _follow_query(self, query: Query) -> None:
        self.bar.set_query(replace(query, text=query.text[: self.bar.box.maxLength()]))

    @Slot()
    def _enter(self) -> None:
        """Enter goes on to the answer if it is there, and otherwise tries again."""
        if self.notice.text() or self._index.busy:
            self.act()
        elif isinstance(self.view(), ListView) and not self.bar.query().is_blank:
            self.open_view(self.uses)
        else:
            self.shown().main().setFocus()


def _search(
    corpus: Corpus,
    query: Query,
    question: Callable[[Hits, Vocabulary, Progress], object],
    vocabulary: Vocabulary,
    progress: Progress,
) -> tuple[Hits, object]:
    """With nothing typed, a view shows its working on an example."""
    hits = find(corpus, example(vocabulary) if query.is_blank else query, progress)
    return hits, question(hits, vocabulary, progress) if len(hits) else None
