"""The view of how predictable each ticked text is, as a plot over its figures."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QSizePolicy, QWidget

from markov_gui.core.progress import Progress, in_stages
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.textbook.entropy import PLOTTED_ORDER, Curve, curve_of
from markov_gui.ui.handouts.menu import named_texts
from markov_gui.ui.learner import Learner
from markov_gui.ui.studio import Studio
from markov_gui.ui.tabs.table.entropy_plot import MOST_CURVES, TITLE, EntropyPlot
from markov_gui.ui.tabs.table.view import SHORT_TEXT, View
from markov_gui.ui.widgets.card import Card
from markov_gui.ui.widgets.layout import column
from markov_gui.ui.widgets.notice import Label
from markov_gui.ui.widgets.table import TableView
from markov_gui.ui.widgets.table_model import ALIGNMENT, DISPLAY, LEFT, RIGHT, LazyTable

_NOTICEABLE_BITS = 0.02


class EntropyView(View):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._curves: Learner[list[Curve]] = self.learner("Measuring", "Measuring", self.fail)
        self.summary, self.plot, self.model = Label(), EntropyPlot(), CurveModel()
        self.table = TableView(self.model, "Bits a character at each order")
        self.table.horizontalHeader().setStretchLastSection(False)
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setLayout(column(self.summary, self.notice, (Card(column(self.plot)), 5), (self.table, 2)))

    def main(self) -> QWidget:
        return self.plot

    def others(self) -> dict[str, QWidget]:
        return {"The figures": self.table}

    def refresh(self, corpus: Corpus) -> None:
        def show(curves: list[Curve]) -> None:
            self.model.show(curves)
            details = f"{named_texts(corpus)} · orders 0 to {self.model.columnCount() - 2}, letters"
            self.plot.show_curves(curves, details)
            self.table.details = details
            self.table.set_widths(30, *[5] * (self.model.columnCount() - 1))
            self.summary.setText(_summary(curves))
            self.notice.hint(f"The plot has the first {MOST_CURVES} texts." * (len(curves) > MOST_CURVES))

        self._curves.learn(_curves, corpus)
        self._curves.ask(lambda curves, _: curves, show)

    def let_go(self) -> None:
        self.model.show([])
        self.plot.show_curves([], TITLE)
        self.summary.clear()


class CurveModel(LazyTable):
    """Two rows a text, and a column an order."""

    def __init__(self) -> None:
        super().__init__(["order"])
        self.curves: Sequence[Curve] = ()

    def show(self, curves: Sequence[Curve]) -> None:
        self.curves = curves
        orders = max((len(curve.on_itself) for curve in curves), default=0)
        self.reset(2 * len(curves), ["bits at order", *map(str, range(orders))])

    def cell(self, row: int, column: int, role: int) -> Any:
        if role != DISPLAY:
            return (RIGHT if column else LEFT) if role == ALIGNMENT else None
        curve = self.curves[row // 2]
        kind, bits = ("On itself", curve.on_itself) if row % 2 else ("Held out", curve.held_out)
        if not column:
            return f"{kind}: {curve.title}"
        return f"{bits[column - 1]:.2f}" if column <= len(bits) else ""


def _curves(corpus: Corpus, progress: Progress) -> list[Curve]:
    sizes = [len(text.content) for text in corpus.texts]
    return [curve_of(text, part) for text, part in in_stages(corpus.texts, progress, sizes)]


def _summary(curves: Sequence[Curve]) -> str:
    lead = "Fewer bits mean an easier guess at the next character."
    if all(curve.size < SHORT_TEXT for curve in curves):
        return f"{lead} With so little text to hold out, that line is mostly luck: try a book."
    if all(curve.held_out[-1] < min(curve.held_out) + _NOTICEABLE_BITS for curve in curves):
        return f"{lead} Up to order {PLOTTED_ORDER}, more memory does no harm on the part held out."
    turn = f"order {curves[0].best_order}" if len(curves) == 1 else "each ring"
    return (
        f"{lead} Beyond {turn}, more memory helps only on the text that was learnt, "
        "and not on a part held out: the model is copying."
    )
