"""The pane beside the page. It stays closed until the user asks for something that it shows."""

from functools import partial

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QStackedWidget, QWidget

from markov_gui.core.generate.passage import Passage
from markov_gui.core.generate.patchwork import Stretch, origin
from markov_gui.core.progress import Progress
from markov_gui.core.text.corpus import Text
from markov_gui.core.text.suffixes import suffixes_of
from markov_gui.ui import theme
from markov_gui.ui.jobs import Failure
from markov_gui.ui.studio import Studio
from markov_gui.ui.tabs.generate.page import Part
from markov_gui.ui.tabs.generate.splices import SplicesPane
from markov_gui.ui.tabs.generate.why import WhyPane
from markov_gui.ui.widgets.card import Card
from markov_gui.ui.widgets.layout import button, column, icon_button, row
from markov_gui.ui.widgets.notice import Label
from markov_gui.ui.widgets.source_view import SourceView

_SPLICES = "Where it came from"


class Details(Card):
    closed = Signal()
    regrow_requested = Signal()

    def __init__(self, studio: Studio) -> None:
        self._studio, self._worker = studio, studio.jobs.worker("Finding")
        self.title = Label(role="heading")
        self.why, self.splices, self.source = WhyPane(studio), SplicesPane(), SourceView(studio)
        self.source.set_role("body")
        self._stack = QStackedWidget()
        for pane in (self.why, self.splices, self.source):
            self._stack.addWidget(pane)
        self.regrow = button(
            "Regrow from here",
            lambda: self.regrow_requested.emit(),
            "Keep what is before, and write on anew",
            icon="git-branch",
        )
        self.back = icon_button(
            "arrow-left", "Back to where it came from", lambda: self._open(self.splices, _SPLICES)
        )
        self.close_button = icon_button("x", "Close the details", self.dismiss)
        heading = row(self.back, (self.title, 1), self.close_button)
        layout = column(heading, (self._stack, 1), self.regrow, gap=theme.TIGHT)
        super().__init__(layout)
        layout.setContentsMargins(theme.WIDE - 2, theme.GAP, theme.GAP, theme.GAP)
        self.splices.opened.connect(self._open_source)
        self.hide()

    def shows(self, pane: QWidget) -> bool:
        return not self.isHidden() and self._stack.currentWidget() is pane

    def explain_step(self, passage: Passage, step: int) -> None:
        self._open(self.why, "Why this word?" if passage.request.by_words else "Why this letter?")
        self.why.explain(passage, step)

    def explain_sentence(self, part: Part) -> None:
        self._open(self.splices, _SPLICES)
        self.splices.explain(part, self._studio.corpus.texts if self._studio.corpus else ())

    def trace(self, passage: Passage, stretch: Stretch) -> None:
        text, size = passage.request.corpus.texts[stretch.source], stretch.end - stretch.start
        self._open(self.source, f"In {text.title}")
        self._worker.submit(
            partial(origin, passage, stretch),
            lambda start: self.source.show_span(text, start, start + size),
            self._fail,
        )

    @Slot(object, object, str)
    def _open_source(self, text: Text, span: tuple[int, int], words: str) -> None:
        self._open(self.source, f"In {text.title}")
        self.back.show()
        if span[0] < span[1]:
            self.source.show_span(text, *span)
            return

        def found(progress: Progress) -> tuple[int, int]:
            """The words, or else as long a beginning of them as the text has."""
            suffixes = suffixes_of(text, progress)
            size = suffixes.longest(words)
            start = (suffixes.find(words[:size]) or 0) if size else 0
            return start, start + size

        self.source.clear()
        self._worker.submit(found, lambda at: self.source.show_span(text, *at), self._fail)

    def _fail(self, failure: Failure) -> None:
        self.title.setText(failure.message)

    def forget(self) -> None:
        """Let go of what was being looked at."""
        self._worker.drop()
        self.why.forget()
        self.splices.forget()
        self.source.clear()

    def dismiss(self) -> None:
        self.forget()
        self.hide()
        self.closed.emit()

    def _open(self, pane: QWidget, title: str) -> None:
        self._worker.drop()
        self.title.setText(title)
        self.back.hide()
        self._stack.setCurrentWidget(pane)
        self.show()
