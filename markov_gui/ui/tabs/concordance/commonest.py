"""The view of the commonest words and phrases."""

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QHeaderView, QWidget

from markov_gui.core.concordance.frequencies import frequencies_of
from markov_gui.core.concordance.query import Query
from markov_gui.core.concordance.vocabulary import Vocabulary
from markov_gui.core.progress import Progress
from markov_gui.ui.files import Saver
from markov_gui.ui.tabs.concordance.frequencies_model import FrequenciesModel, PhraseList
from markov_gui.ui.tabs.concordance.link_tables import LinkTable
from markov_gui.ui.tabs.concordance.view import ListView, Question, function_word_switch, size_choice
from markov_gui.ui.widgets.flow import flow
from markov_gui.ui.widgets.layout import column, switch
from markov_gui.ui.widgets.notice import Label
from markov_gui.ui.widgets.table_model import counted

_SHARING = 6
"""So many texts share the table's width equally. More than that scroll."""


class CommonestView(ListView[PhraseList]):
    def __init__(self, saver: Saver) -> None:
        super().__init__()
        self._saver = saver
        self.model = FrequenciesModel()
        self.sizes = size_choice()
        self.hide_common = function_word_switch()
        self.rates = switch(
            "&Per 10,000 words", "Rates in place of counts, to compare texts of different lengths."
        )
        self.rates.setChecked(True)
        self.summary = Label(meaning="quiet")
        self.table = LinkTable(self.model, "Commonest words")
        self.table.setItemDelegate(self.table.share_bars)
        self.table.share_bars.beside = True
        self.table.export = self._export
        self.setLayout(column(flow(self.sizes, self.hide_common, self.rates), (self.table, 1), self.summary))
        self.table.followed.connect(self._choose)
        self.remember(size=self.sizes, hide_common=self.hide_common, rates=self.rates)
        self.rates.hide()
        self.clear()

    def main(self) -> QWidget:
        return self.table

    def question(self) -> Question[PhraseList]:
        size, hide = self.sizes.currentData(), self.hide_common.isChecked()

        def listing(vocabulary: Vocabulary, progress: Progress) -> PhraseList:
            frequencies = frequencies_of(vocabulary, size, progress)
            phrases = frequencies.commonest(hide, least=min(size, 2))
            return PhraseList(frequencies, phrases if len(phrases) else frequencies.commonest(hide))

        return listing

    def show_answer(self, answer: PhraseList) -> None:
        frequencies, vocabulary = answer.frequencies, answer.frequencies.vocabulary
        self.model.show(answer, self.rates.isChecked())
        self.rates.setVisible(answer.several)
        self.hide_common.setEnabled(bool(vocabulary.functional.any()))
        self.table.set_widths(12 + 4 * frequencies.size, 10, *[16] * len(vocabulary.tallies))
        header, few = self.table.horizontalHeader(), len(vocabulary.tallies) <= _SHARING
        for section in range(2, header.count()):
            header.setSectionResizeMode(
                section, QHeaderView.ResizeMode.Stretch if few else QHeaderView.ResizeMode.Interactive
            )
        self.table.scrollToTop()
        kind = "words" if frequencies.size == 1 else f"phrases of {frequencies.size} words"
        unit = ", per 10,000 words" if answer.several and self.rates.isChecked() else ""
        self.table.title = f"Commonest {kind}{unit}"
        if not len(answer.phrases):
            self.summary.setText(f"There are no {kind} to list.")
            return
        if frequencies.size == 1:
            words = counted(int(vocabulary.counts.sum()), "word")
            extent = f"{words} in all, {len(frequencies.counts):,} different"
        else:
            repeated = " used more than once" if self.model.entry(0)[1] > 1 else ""
            extent = counted(len(answer.phrases), "phrase") + repeated
        self.summary.setText(f"{extent}. Click one to see every use of it.")

    def clear(self) -> None:
        self.model.show(None)
        self.summary.setText("Gathering the words…")

    def _export(self) -> None:
        if listing := self.model.listing:
            rates = self.rates.isChecked()
            self._saver.table(
                self.table.title, listing.headers(), lambda: listing.csv_rows(rates), len(listing.phrases)
            )

    @Slot(int)
    def _choose(self, row: int) -> None:
        assert self.model.listing is not None
        self.chosen.emit(Query(self.model.entry(row)[0], self.model.listing.frequencies.vocabulary.matching))
