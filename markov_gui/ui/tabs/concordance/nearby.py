"""The view of a search's collocates, with the lines in which the selected one stands near a hit."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, Slot
from PySide6.QtWidgets import QWidget

from markov_gui.core.concordance.association import Excess
from markov_gui.core.concordance.collocates import SPAN, collocates, hits_near
from markov_gui.core.concordance.hits import Hits
from markov_gui.core.concordance.vocabulary import Vocabulary
from markov_gui.core.progress import Progress
from markov_gui.ui.tabs.concordance.excess_model import SCORE, ExcessModel
from markov_gui.ui.tabs.concordance.lines import LinesView
from markov_gui.ui.tabs.concordance.view import Ask, SearchView, function_word_switch
from markov_gui.ui.widgets.combo_box import ComboBox
from markov_gui.ui.widgets.layout import column, row
from markov_gui.ui.widgets.notice import Label
from markov_gui.ui.widgets.table import TableView
from markov_gui.ui.widgets.table_model import counted

_SPANS = (1, 2, 3, 4, 5, 10)


@dataclass(frozen=True, eq=False)
class _Answer:
    hits: Hits
    vocabulary: Vocabulary
    span: int
    collocates: Excess


class NearbyView(SearchView[_Answer]):
    def __init__(self, ask: Ask) -> None:
        super().__init__()
        self._ask = ask
        self.answer: _Answer | None = None
        self.model = ExcessModel()
        self.spans = ComboBox("How near", {span: f"Within {counted(span, 'word')}" for span in _SPANS})
        self.hide_common = function_word_switch()
        self.table = TableView(self.model, "Words that keep it company", bars=(SCORE,))
        self.table.set_widths(24, 8, 12, 12, 14)
        self.summary = Label(meaning="quiet")
        self.lines = LinesView()
        self.lines.setAccessibleName("Hits near the selected word")
        self.spans.choose(SPAN)
        self.hide_common.setChecked(True)
        self.setLayout(
            column(row(self.spans, self.hide_common, None), (self.table, 3), self.summary, (self.lines, 2))
        )
        self.remember(span=self.spans, nearby_hide_common=self.hide_common)
        self.table.selectionModel().currentRowChanged.connect(self._find_lines)

    def main(self) -> QWidget:
        return self.table

    def others(self) -> dict[str, QWidget]:
        return {"The lines": self.lines}

    def question(self) -> Callable[[Hits, Vocabulary, Progress], _Answer]:
        span, hide = self.spans.currentData(), self.hide_common.isChecked()
        return lambda hits, words, progress: _Answer(
            hits, words, span, collocates(hits, words, span, hide, progress)
        )

    def show_answer(self, answer: _Answer) -> None:
        self.answer = answer
        self.lines.show_hits(None)
        self.model.show(answer.collocates, answer.vocabulary.spelling, ("Word", "Near", "Elsewhere"))
        self.table.title = f"Words within {answer.span} of “{answer.hits.query.text.strip()}”"
        self.summary.setText(self.model.caveat())
        self.table.scrollToTop()
        self.table.setCurrentIndex(self.model.index(0, 0))

    def clear(self) -> None:
        self.answer = None
        self.model.clear()
        self.lines.show_hits(None)
        self.summary.clear()

    @Slot(QModelIndex)
    def _find_lines(self, index: QModelIndex) -> None:
        answer = self.answer
        if answer is None or not index.isValid():
            return
        word = self.model.item(index.row())
        title = f"“{answer.hits.query.text.strip()}” near “{self.model.spelling(index.row())}”"

        def find(_: Vocabulary, progress: Progress) -> Hits:
            answer.hits.prepare(progress)
            return hits_near(answer.hits, answer.vocabulary, word, answer.span, progress)

        def show(hits: Hits) -> None:
            self.lines.title = title
            self.lines.show_hits(hits)
            self.summary.setText(f"{self.model.caveat()}{counted(len(hits), 'use')} of {title}:")

        self._ask(find, show)
