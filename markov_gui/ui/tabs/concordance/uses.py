"""The view of every use: the lines, where they fall, and the selected one in its text."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from markov_gui.core.concordance.citations import citations_of
from markov_gui.core.concordance.dispersion import Dispersion, dispersions
from markov_gui.core.concordance.fillers import fillers, is_open
from markov_gui.core.concordance.hits import HEADINGS, Hits
from markov_gui.core.concordance.sorting import Order, in_order
from markov_gui.core.concordance.vocabulary import Vocabulary
from markov_gui.core.progress import Progress, stage
from markov_gui.ui.files import Saver
from markov_gui.ui.tabs.concordance.hits_model import AFTER, BEFORE, MATCH
from markov_gui.ui.tabs.concordance.lines import LinesView
from markov_gui.ui.tabs.concordance.link_tables import RelatedTable
from markov_gui.ui.tabs.concordance.plot import PlotView
from markov_gui.ui.tabs.concordance.view import Ask, SearchView
from markov_gui.ui.widgets.combo_box import ComboBox
from markov_gui.ui.widgets.fold import Fold
from markov_gui.ui.widgets.layout import beside, button, column, panel, row
from markov_gui.ui.widgets.notice import Label, tooltip
from markov_gui.ui.widgets.source_view import SourceView
from markov_gui.ui.widgets.table_model import counted

_ORDERS = {
    Order.POSITION: "place in the text",
    Order.LEFT: "words to the left",
    Order.RIGHT: "words to the right",
    Order.MATCH: "the hit itself",
}
_COLUMN_ORDERS = {BEFORE: Order.LEFT, MATCH: Order.MATCH, AFTER: Order.RIGHT}
_WIDE = 105
"""Characters. From this width on, the source stands beside the lines. In less it is below, folded away."""

_Answer = tuple[Hits, list[Dispersion]]


class UsesView(SearchView[_Answer]):
    def __init__(self, saver: Saver, ask: Ask) -> None:
        super().__init__()
        self._saver, self._ask = saver, ask
        self._copying = saver.studio.jobs.worker("Copying")
        self.summary = Label(bold=True)
        self.orders = ComboBox("Sort by", {order.value: f"Sort by {name}" for order, name in _ORDERS.items()})
        self.copy = button(
            "Copy indices", self._copy, "The textbook’s list of word indices, such as [1, 5]", quiet=True
        )
        self.table = LinesView()
        self.table.export = self._export
        self.fillers = RelatedTable(("Found", "Times"), "What was found")
        self.plot = PlotView()
        self.place = Label(bold=True, wrap=False)
        self.place.setMinimumWidth(1)
        self.source = SourceView(saver.studio)
        self.source.set_role("body")
        self.source.setMinimumHeight(2 * self.fontMetrics().height())
        self.fold = Fold("Read on from here", self.source)
        self.fold.setChecked(True)
        below = row((self.place, 1), self.fold)
        self._split = beside(
            panel(column((beside(self.table, self.fillers, 0.72), 1), self.plot, below)), self.source, 0.74
        )
        self.setLayout(column(row((self.summary, 1), self.copy, self.orders), (self._split, 1)))
        self.fillers.hide()

        self.remember(order=self.orders)
        self.fillers.chosen.connect(self.chosen)
        self.table.selectionModel().currentRowChanged.connect(self._show_source)
        self.table.horizontalHeader().sectionClicked.connect(self._sort_by_column)
        self.plot.picked.connect(self._go_near)

    def main(self) -> QWidget:
        return self.table

    def others(self) -> dict[str, QWidget]:
        tally: dict[str, QWidget] = {"The tally": self.fillers} if self.fillers.isVisible() else {}
        return {"The plot": self.plot, **tally}

    def question(self) -> Callable[[Hits, Vocabulary, Progress], _Answer]:
        order = Order(self.orders.currentData())

        def answer(hits: Hits, vocabulary: Vocabulary, progress: Progress) -> _Answer:
            hits.prepare(stage(progress, 0, 0.5))
            return in_order(hits, vocabulary, order, progress), dispersions(hits, vocabulary)

        return answer

    def show_answer(self, answer: _Answer) -> None:
        hits, dispersed = answer
        sought = hits.query.text.strip()
        self.summary.setText(counted(len(hits), "hit"))
        self.fillers.show_related(())
        if self.fillers.isHidden() == is_open(hits.query):
            self.fillers.setVisible(is_open(hits.query))
            self._unfold_if_room()
        self.table.show_hits(hits)
        self.plot.show_dispersions(dispersed)
        self.table.title, self.plot.title = f"Every use of “{sought}”", f"Where “{sought}” is used"
        self.fillers.title = f"What “{sought}” finds"
        self.table.select(0)
        if is_open(hits.query):
            self._ask(partial(fillers, hits), self.fillers.show_related)

    def clear(self) -> None:
        self.table.show_hits(None)
        self.plot.show_dispersions(())
        self.fillers.show_related(())
        for part in (self.source, self.place, self.summary):
            part.clear()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        wide = self.width() >= _WIDE * self.fontMetrics().horizontalAdvance("0")
        turn = Qt.Orientation.Horizontal if wide else Qt.Orientation.Vertical
        if turn != self._split.orientation():
            self._split.setOrientation(turn)
            self._unfold_if_room()
            self._split.setSizes([7400, 2600])

    def _unfold_if_room(self) -> None:
        """The lines come first, and cannot spare the width for both the tally and the source."""
        self.fold.setChecked(
            self._split.orientation() == Qt.Orientation.Horizontal and self.fillers.isHidden()
        )

    @Slot(QModelIndex)
    def _show_source(self, index: QModelIndex) -> None:
        if index.isValid():
            hit = self.table.lines.hit(index.row())
            cited = citations_of(hit.text).at(hit.start)
            self.place.setText(", ".join(filter(None, (hit.text.title, cited.label, cited.speaker))))
            self.place.setToolTip(tooltip(f"{hit.text.title}, word {hit.index}\n{cited.full}"))
            self.source.show_span(hit.text, hit.start, hit.end)
            self.plot.mark(hit)

    @Slot(int)
    def _sort_by_column(self, section: int) -> None:
        self.orders.choose(_COLUMN_ORDERS.get(section, Order.POSITION).value)

    @Slot(int, int)
    def _go_near(self, text: int, offset: int) -> None:
        hits = self.table.lines.hits
        if hits and (nearest := hits.row_near(text, offset)) is not None:
            self.table.select(nearest)

    def _export(self) -> None:
        if hits := self.table.lines.hits:
            self._saver.table(f"Concordance of {hits.query.text.strip()}", HEADINGS, hits.rows, len(hits))

    def _copy(self) -> None:
        if hits := self.table.lines.hits:
            copied = partial(self._saver.studio.copy, remark="Copied the word indices")
            self._copying.submit(hits.index_lists, copied, self._saver.notice.error)
