"""The damaged message and the restored one, side by side."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy, QWidget

from markov_gui.core.repair.holes import MARKS, Hole
from markov_gui.core.textbook.hypotheses import Restoration
from markov_gui.core.textbook.message import Marks
from markov_gui.ui import theme
from markov_gui.ui.studio import Studio
from markov_gui.ui.tabs.repair.restored import RestoredView, legend
from markov_gui.ui.widgets import marks
from markov_gui.ui.widgets.card import Card
from markov_gui.ui.widgets.editor import Editor
from markov_gui.ui.widgets.flow import flow
from markov_gui.ui.widgets.layout import column, panel, row, switch
from markov_gui.ui.widgets.marks import Line
from markov_gui.ui.widgets.notice import Label


class Sides(QWidget):
    """What was taken for damage is marked on the left, with a tick box for each kind of hole."""

    holes_changed = Signal()

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.editor = Editor(studio, "Damaged message", "Type or paste a damaged message here.")
        self.restored = RestoredView(studio)
        self._taken = self.editor.add_layer(self._look)
        self._picked: int | None = None
        self.prompt = Label(meaning="quiet", role="small")
        self.kinds = {mark: switch(mark, f"Untick this if {mark} is not a hole here") for mark in MARKS}
        for mark, box in self.kinds.items():
            box.setAccessibleName(f"Take {mark} for a hole")
            box.setChecked(True)
            box.toggled.connect(self.holes_changed)
        self.holes = panel(flow(Label("Holes:", "quiet", wrap=False, role="small"), *self.kinds.values()))
        self.holes.hide()
        left = _page("Damaged", self.editor, self.prompt, self.holes)
        self.setLayout(row((left, 1), (_page("Restored", self.restored, legend()), 1)))
        bars = self.editor.verticalScrollBar(), self.restored.verticalScrollBar()
        for leader, follower in (bars, bars[::-1]):
            leader.actionTriggered.connect(partial(_scroll_along, leader, follower))

    def hole_kinds(self) -> tuple[str, ...]:
        return tuple(mark for mark, box in self.kinds.items() if box.isChecked())

    def show_marks(self, own: Marks, unmarked: bool) -> None:
        stretch = f", {own.stretch} for a longer gap" if own.stretch else ""
        marked = f"Put {own.letter} for each lost letter{stretch}."
        self.prompt.setText("What it took for damage is shaded." if unmarked else marked)

    def show_holes(self, holes: Sequence[Hole]) -> None:
        used = {hole.mark for hole in holes}
        for mark, box in self.kinds.items():
            box.setVisible(mark in used)
        self.holes.setVisible(bool(holes))
        self.prompt.setVisible(not holes)

    def show_restoration(self, restoration: Restoration | None, wrong: Collection[int] = ()) -> None:
        """It must be of the message as it stands. `wrong` are the gaps to strike out."""
        self._picked = None
        self.restored.show_restoration(restoration, wrong)
        spans = list(enumerate(restoration.message.spans)) if restoration else []
        if restoration:
            message = restoration.message
            spans = [
                (gap, span)
                for gap, span in spans
                if gap not in message.fixed or message.fixed[gap] != message.written(gap)
            ]
        self._taken.show([span[:2] for _, span in spans], [gap for gap, _ in spans])

    @Slot(int)
    def show_gap(self, gap: int) -> None:
        self._picked = gap
        self._taken.restyle()
        self.restored.show_gap(gap)
        if not self.editor.hasFocus():
            _scroll_along(self.restored.verticalScrollBar(), self.editor.verticalScrollBar())

    def _look(self, gap: int) -> QTextCharFormat:
        picked = gap == self._picked
        ink = theme.colour("accent" if picked else "quiet")
        return marks.tinted(
            theme.wash(ink, 0.3 if picked else 0.16),
            Line.SingleUnderline if picked else Line.NoUnderline,
            ink,
        )


def _page(title: str, editor: Editor, *below: QWidget) -> Card:
    editor.document().setDocumentMargin(theme.TIGHT)
    editor.document().clearUndoRedoStacks()
    editor.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    editor.setMinimumHeight(editor.fontMetrics().height() + theme.GAP)
    layout = column(Label(title, "quiet", bold=True, wrap=False, role="small"), (editor, 1), *below, gap=2)
    card = Card(layout)
    layout.setContentsMargins(theme.GAP + theme.TIGHT, theme.GAP, theme.GAP, theme.GAP)
    card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return card


def _scroll_along(leader: QAbstractSlider, follower: QAbstractSlider, _action: int = 0) -> None:
    follower.setValue(round(follower.maximum() * leader.sliderPosition() / max(leader.maximum(), 1)))
