"""The view of the chain as a diagram, with a walk on it and the walk's trajectory."""

import random

from PySide6.QtCore import QTimer, Slot
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from markov_gui.core.progress import Progress
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.textbook.kgrams import KGrams
from markov_gui.core.textbook.units import LETTERS
from markov_gui.core.textbook.walk import LONGEST_WALK, Graph, State, Walk, start_of, whole_graph
from markov_gui.ui.icons import icon
from markov_gui.ui.learner import Learner
from markov_gui.ui.studio import Studio
from markov_gui.ui.tabs.table.diagram import Diagram
from markov_gui.ui.tabs.table.trajectory_model import TrajectoryModel
from markov_gui.ui.tabs.table.view import View
from markov_gui.ui.widgets.card import Card
from markov_gui.ui.widgets.editor import Editor
from markov_gui.ui.widgets.layout import button, column, field, icon_button, panel, row
from markov_gui.ui.widgets.notice import Label
from markov_gui.ui.widgets.table import TableView

_PACE = 700
"""Milliseconds a step: long enough to see which arrow was taken."""
_SHOWN_CHARACTERS = 5_000


class ChainView(View):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._table: Learner[KGrams] = self.learner("Counting", "Drawing", self.fail)
        self.walk: Walk | None = None
        self._graph: Graph | None = None
        self._start_typed = ""
        self.timer = QTimer(self, interval=_PACE)

        self.field = self.start = field(
            "Start at the state that begins with", "Start at…", "Type how a state begins. \\n is a line break"
        )
        self.diagram = Diagram()
        hint = Label("Each arrow shows its probability. Click a state to move on.", "quiet", role="small")
        self.play = button(
            "Play", self._toggle, "Walk on, choosing each arrow by chance", main=True, icon="play"
        )
        self.step = button("Step", self._step_by_hand, "Take one arrow, by chance (Space in the diagram)")
        self.back = icon_button("arrow-left", "Take back a step", self._back)
        self.again = icon_button("arrow-counter-clockwise", "Start again", self._restart)
        self.text = Editor(self.studio, "What the walk has written")
        self.text.setReadOnly(True)
        self.model = TrajectoryModel()
        self.trajectory = TableView(self.model, "Trajectory", bars=(4,))
        buttons = row(self.play, self.step, self.back, self.again, None, gap=2)
        for part in (self.text, self.trajectory):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        drawing = column((self.diagram, 1), hint, gap=0)
        beneath = row((panel(column(buttons, (self.text, 1))), 2), (self.trajectory, 3))
        self.setLayout(column(self.notice, (Card(drawing), 9), (beneath, 4)))

        self.timer.timeout.connect(self._step)
        self.start.textChanged.connect(self._start_changed)
        self.start.returnPressed.connect(self.diagram.setFocus)
        self.diagram.followed.connect(self._follow)
        self.diagram.jumped.connect(self._jump)
        self.diagram.stepped.connect(self._step_by_hand)
        self.diagram.retreated.connect(self._back)
        self._show()

    def main(self) -> QWidget:
        return self.diagram

    def others(self) -> dict[str, QWidget]:
        return {"The trajectory": self.trajectory}

    def refresh(self, corpus: Corpus) -> None:
        """A walk goes on from where it was, unless its chain or its start has changed."""
        self.learn_kgrams(self._table, corpus)
        typed, opening = self.start.text(), corpus.texts[0].content[:200]
        if self.walk and (self.walk.kgrams, self._start_typed) == (self._table.model, typed):
            self._table.drop()
            return
        self._set_playing(False)

        def work(kgrams: KGrams, progress: Progress) -> tuple[Walk | None, Graph | None]:
            start = start_of(kgrams, typed, opening)
            return None if start is None else Walk(kgrams, start, seed), whole_graph(kgrams)

        def begin(found: tuple[Walk | None, Graph | None]) -> None:
            (self.walk, self._graph), self._start_typed = found, typed
            self._show()
            self.notice.hint("" if self.walk else "No state starts with that.")

        seed = random.getrandbits(32)
        self._table.ask(work, begin)

    def let_go(self) -> None:
        self.walk = self._graph = None
        self._stop_and_show()

    def act(self) -> None:
        if self.walk:
            self._toggle()
        else:
            super().act()

    def hideEvent(self, event: QHideEvent) -> None:
        self._set_playing(False)

    @Slot()
    def _start_changed(self) -> None:
        super().act()

    def _toggle(self) -> None:
        self._set_playing(not self.timer.isActive())
        if self.timer.isActive():
            self._step()

    def _set_playing(self, playing: bool) -> None:
        self.play.setText("Pause" if playing else "Play")
        self.play.setIcon(icon("pause" if playing else "play", "on_accent"))
        if playing:
            self.timer.start()
        else:
            self.timer.stop()

    @Slot()
    def _step(self) -> None:
        if self.walk:
            self.walk.step()
        self._show()

    @Slot()
    def _step_by_hand(self) -> None:
        self._set_playing(False)
        self._step()

    @Slot(object)
    def _follow(self, route: tuple[int, ...]) -> None:
        for symbol in route:
            if self.walk:
                self.walk.take(symbol)
        self._stop_and_show()

    @Slot()
    def _back(self) -> None:
        if self.walk:
            self.walk.back()
        self._stop_and_show()

    def _restart(self) -> None:
        if self.walk:
            self._jump(self.walk.start)

    @Slot(object)
    def _jump(self, state: State) -> None:
        if self.walk:
            self.walk = Walk(self.walk.kgrams, tuple(state), random.getrandbits(32))
        self._stop_and_show()

    def _stop_and_show(self) -> None:
        self._set_playing(False)
        self._show()

    def _show(self) -> None:
        walk = self.walk
        self.diagram.show_walk(walk, self._graph if walk else None)
        self.model.show(walk)
        self.trajectory.scrollToBottom()
        written, remembered = walk.text() if walk else ("", "")
        written = written[-_SHOWN_CHARACTERS:]
        self.text.setPlainText(written)
        self.text.select(max(0, len(written) - len(remembered)), len(written))
        for control in (self.play, self.step):
            control.setEnabled(bool(walk and not walk.is_over))
        for control in (self.back, self.again):
            control.setEnabled(bool(walk and walk.trajectory))
        if walk:
            self.diagram.details = self.trajectory.details = self.details(walk.kgrams)
            unit = 1 if walk.kgrams.units is LETTERS else 5
            state = min(max(4, walk.kgrams.order * unit + 1), 16) if walk.kgrams.order else 8
            self.trajectory.set_widths(4, state, 3 + unit, state, 14)
            self.notice.hint(f"A walk ends after {LONGEST_WALK:,} steps. Start again." * walk.is_over)
            if walk.is_over:
                self._set_playing(False)
