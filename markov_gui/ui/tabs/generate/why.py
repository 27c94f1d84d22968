"""The pane that says why a letter came, and steps through the trajectory."""

from PySide6.QtCore import QModelIndex, Signal, Slot
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QWidget

from markov_gui.core.generate.odds import Odds, odds_at
from markov_gui.core.generate.passage import OPENING, STEERED, TYPED, Passage
from markov_gui.core.text.symbols import visible
from markov_gui.ui import theme
from markov_gui.ui.studio import Studio
from markov_gui.ui.tabs.generate.odds_model import OddsModel
from markov_gui.ui.tabs.generate.trajectory_model import TrajectoryModel
from markov_gui.ui.widgets.layout import column, icon_button, row
from markov_gui.ui.widgets.notice import Label
from markov_gui.ui.widgets.table import TableView

_GIVEN = {
    TYPED: "This was typed, not drawn at random.",
    OPENING: "The first few are taken from the text, so that the walk has something to remember.",
    STEERED: "This was taken from the text, to lead to the word that had to appear.",
}


class WhyPane(QWidget):
    stepped = Signal(int)

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._worker = studio.jobs.worker("Counting")
        self.explanation = Label(role="small")
        self.explanation.setMinimumHeight(3 * QFontMetrics(theme.font("small")).lineSpacing())
        self.odds = OddsModel()
        self.trajectory = TrajectoryModel()
        self.odds_view = TableView(self.odds, "What could have come next", bars=(2,))
        self.odds_view.set_widths(5, 7, 9)
        self.steps = TableView(self.trajectory, "The walk, step by step")
        self.steps.set_widths(4, 9, 4)
        self.steps.selectionModel().currentRowChanged.connect(self._row_chosen)
        self.back = icon_button("skip-back", "Step back", lambda: self._step_by(-1))
        self.forward = icon_button("skip-forward", "Step on", lambda: self._step_by(1))
        heading = row((Label("Its trajectory", bold=True), 1), self.back, self.forward, gap=0)
        for table in (self.odds_view, self.steps):
            table.setMinimumHeight(2 * self.fontMetrics().height())
        self.setLayout(column(self.explanation, (self.odds_view, 1), heading, (self.steps, 1), gap=0))

    def explain(self, passage: Passage, step: int) -> None:
        if passage is not self.trajectory.passage:
            self.trajectory.show(passage)
        self.steps.setCurrentIndex(self.trajectory.index(step, 1))
        self.stepped.emit(step)

    def forget(self) -> None:
        self._worker.drop()
        self.trajectory.show(None)
        self.odds.show(None)

    def _step_by(self, by: int) -> None:
        step = self.steps.currentIndex().row() + by
        if 0 <= step < self.trajectory.rowCount():
            self.steps.setCurrentIndex(self.trajectory.index(step, 1))

    @Slot(QModelIndex)
    def _row_chosen(self, index: QModelIndex) -> None:
        passage, step = self.trajectory.passage, index.row()
        if passage and index.isValid():
            self.stepped.emit(step)
            self._worker.submit(
                lambda progress: odds_at(passage, step, progress),
                self._show,
                lambda failure: self.explanation.setText(failure.message),
            )

    def _show(self, odds: Odds) -> None:
        self.odds.show(odds)
        self.steps.scrollTo(self.trajectory.index(odds.step, 1), TableView.ScrollHint.PositionAtCenter)
        where = odds.author.title if odds.author else "the texts"
        times = {1: "once", 2: "twice"}.get(odds.total, f"{odds.total:,} times")
        if odds.depth < 0:
            self.explanation.setText(_GIVEN[odds.depth])
        elif odds.depth == 0:
            self.explanation.setText(f"With nothing remembered, it drew by how common each is in {where}:")
        else:
            self.explanation.setText(
                f"It remembered “{visible(odds.context[-100:])}” (a {odds.depth}-gram), "
                f"which comes {times} in {where}, followed by:"
            )
        for place, (unit, _) in enumerate(odds.followers[:200]):
            if unit == odds.taken:
                self.odds_view.scrollTo(self.odds.index(place, 0))
