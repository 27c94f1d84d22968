"""Why a gap was filled as it was, and how else the message might read."""

from collections.abc import Sequence

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy

from markov_gui.core import limits
from markov_gui.core.text.symbols import visible
from markov_gui.core.textbook.hypotheses import Restoration, Table
from markov_gui.ui import theme
from markov_gui.ui.tabs.repair.hypotheses_view import HypothesesView
from markov_gui.ui.tabs.repair.readings_model import SHARE_COLUMN, ReadingsModel
from markov_gui.ui.widgets.card import Card
from markov_gui.ui.widgets.combo_box import ComboBox
from markov_gui.ui.widgets.layout import button, column, icon_button, row, switch
from markov_gui.ui.widgets.notice import Label
from markov_gui.ui.widgets.segments import Segments
from markov_gui.ui.widgets.table import TableView

_SHOWN = 12
"""Characters on each side of a gap, in the heading, if it has room."""
_LOW_WINDOW = 32
"""In lines of text."""


class Details(Card):
    """With the textbook, the table of a second order can stand beside the one that decided."""

    released = Signal()
    dismissed = Signal()
    stepped = Signal(int)

    def __init__(self) -> None:
        layout = column(gap=theme.TIGHT)
        super().__init__(layout)
        self._layout = layout
        self._restoration: Restoration | None = None
        self._gap = 0
        self._tables: Sequence[Table] = ()
        self._compared: Table | None = None
        self.views = Segments(("Why?", "Other readings"), "What to show of the guesses")
        self.heading = Label(wrap=False)
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.previous = icon_button("caret-left", "Previous gap", lambda: self.stepped.emit(-1))
        self.next = icon_button("caret-right", "Next gap", lambda: self.stepped.emit(1))
        self.release = button("Undo my choice", self.released.emit, "Let the model fill this gap again")
        self.dismiss = button("Not a hole", self.dismissed.emit, "Leave this as it is written")
        beside = {order: f"Beside order {order}" for order in range(limits.SLIDER_ORDER + 1)}
        self.orders = ComboBox("An order to compare with", {None: "Compare with…", **beside})
        self.view, self.second = HypothesesView("Hypotheses"), HypothesesView("Hypotheses at the other order")
        self.model = self.view.hypotheses
        self.readings = ReadingsModel()
        self.readings_view = TableView(self.readings, "Other readings", bars=(SHARE_COLUMN,))
        self.readings_view.set_widths(9)
        self.readings_view.setSizePolicy(self.view.sizePolicy())
        self.working = switch("Show the working", "The figures that each share comes from")
        self.note = Label(meaning="quiet", role="small")
        for view in (self.view, self.readings_view):
            view.setMinimumHeight(2 * view.verticalHeader().defaultSectionSize())
        layout.addLayout(
            row(self.views, (self.heading, 1), self.dismiss, self.release, self.previous, self.next)
        )
        self._notes = row((self.note, 1), self.working, self.orders)
        tables = row((self.view, 1), (self.second, 1), (self.readings_view, 1))
        self._body = column((tables, 1), self._notes, gap=theme.TIGHT)
        layout.addLayout(self._body, 1)
        layout.setContentsMargins(*[theme.GAP] * 4)
        self.views.currentChanged.connect(self._arrange)
        self.working.toggled.connect(self._arrange)
        self.clear()

    @property
    def compared_order(self) -> int | None:
        return self.orders.currentIndex() - 1 if self.orders.currentIndex() else None

    def clear(self) -> None:
        self.show_gap(None, 0, (), None)

    def show_gap(
        self, restoration: Restoration | None, gap: int, tables: Sequence[Table], compared: Table | None
    ) -> None:
        """The last of the `tables` decided."""
        self._restoration, self._gap, self._tables, self._compared = restoration, gap, tables, compared
        self.readings.show(restoration)
        self._arrange()
        filling = restoration.fillings[gap] if restoration else ""
        self.view.show_table(tables[-1] if tables else None, filling)
        self.second.show_table(compared, _winner(compared) if compared else "")
        for view in (self.view, self.second):
            if table := view.hypotheses.table:
                view.title = f"Hypotheses for gap {gap + 1}"
                view.details = "" if table.order is None else f"Textbook, order {table.order}"

    @property
    def _by_best_guess(self) -> bool:
        return bool(self._tables) and self._tables[-1].order is None

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _make_room(self) -> None:
        """In a low window the rows come first. Guesses and their bars need no header, nor the whole width."""
        low = self.window().height() < _LOW_WINDOW * self.fontMetrics().height()
        best_guess = low and self._by_best_guess and self.views.currentIndex() == 0
        beside = best_guess and not self.working.isChecked()
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        self._body.setDirection(across if beside else down)
        self._notes.setDirection(down if beside else across)
        self._body.setSpacing(theme.GAP if beside else theme.TIGHT)
        self._body.setStretch(0, 3)
        self._body.setStretch(1, 2 * beside)
        self.view.horizontalHeader().setVisible(not beside)
        self.note.setVisible(beside or not best_guess or bool(self._tables[-1].remark))

    @Slot()
    def _arrange(self) -> None:
        # The textbook's working is what it is for, and always shows.
        self.view.fold(self._by_best_guess and not self.working.isChecked())
        self._make_room()
        restoration, gap, why = self._restoration, self._gap, self.views.currentIndex() == 0
        self.view.setVisible(why)
        self.second.setVisible(why and self._compared is not None)
        self.readings_view.setVisible(not why)
        self.orders.setVisible(why and bool(self._tables) and self._tables[-1].order is not None)
        self.working.setVisible(why and self._by_best_guess)
        for arrow in (self.previous, self.next):
            arrow.setVisible(why)
            arrow.setEnabled(restoration is not None)
        if not (restoration and why):
            self.release.hide()
            self.dismiss.hide()
            self.heading.clear()
            if why:
                self.note.setText("Click a restored letter to see what else it might have been.")
            elif self.readings.readings:
                self.note.setText("The likeliest ways to read the whole message. Click one to choose it.")
            else:
                self.note.setText("There is no other reading to offer.")
            return
        message = restoration.message
        self.release.setVisible(gap in message.fixed)
        is_hole = gap not in restoration.found and message.spans[gap] in message.holes
        self.dismiss.setVisible(is_hole and gap not in message.fixed)
        self._layout.activate()
        headings = [_heading(restoration, gap, shown) for shown in range(_SHOWN, -1, -2)]
        room, measure = self.heading.width(), self.heading.fontMetrics().horizontalAdvance
        self.heading.setText(next((text for text in headings if measure(text) <= room), headings[-1]))
        self.note.setText(_note(self._tables, self._compared, self.working.isChecked()))


def _heading(restoration: Restoration, gap: int, shown: int) -> str:
    start, filling, text = restoration.starts[gap], restoration.fillings[gap], restoration.text
    end = start + len(filling)
    before = "…" * (start > shown) + text[max(0, start - shown) : start]
    after = text[end : end + shown] + "…" * (end + shown < len(text))
    around = f"{before}[{visible(filling)}]{after}"
    return f"{gap + 1:,} of {len(restoration.starts):,}:  {' '.join(around.split())}"


def _winner(table: Table) -> str:
    return table.hypotheses[0].text if table.hypotheses and table.hypotheses[0].share else ""


def _verdict(table: Table) -> str:
    if not table.hypotheses:
        return f"order {table.order} has no hypotheses, as the text lacks “{visible(table.before)}”"
    if not (winner := _winner(table)):
        return f"at order {table.order} every product is 0"
    before, after, winner = map(visible, (table.before, table.after, winner))
    return f"order {table.order} sees “{before}”, then “{after}”, and picks “{winner}”"


def _note(tables: Sequence[Table], compared: Table | None, working: bool) -> str:
    table = tables[-1]
    if compared:
        return f"Left: {_verdict(table)}. Right: {_verdict(compared)}."
    if table.remark:
        return table.remark
    if table.order is None and not working:
        return "What might stand here, and how likely each is. Click a row to choose it."
    if table.order is None:
        misreading = ", Misreading how easy the slip is" if table.written is not None else ""
        columns = f"Letters is how well the spelling fits, Words how well the sentence reads{misreading}."
        return f"{columns} Click a row to choose it."
    notes = ["The largest product of probabilities wins."]
    if len(tables) > 1:
        notes = [f"Order {tables[0].order} has no answer here, so order {table.order} decides."]
    if min(len(table.before), len(table.after)) < table.order:
        notes.append("Another gap or an end is near, which cuts the context short.")
    return " ".join(notes)
