"""The order slider."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QComboBox, QSlider, QWidget

from markov_gui.core import limits
from markov_gui.ui.studio import Studio
from markov_gui.ui.tab import Tab
from markov_gui.ui.widgets.layout import row
from markov_gui.ui.widgets.notice import Label


class MemoryBar(QWidget):
    """How many letters or words the model remembers. The one bar moves to whichever tab uses it."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._words_allowed = False
        self._accessory: QWidget | None = None
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Memory (the order of the model)")
        self.slider.setToolTip("How much the model looks back at to choose what comes next")
        self.slider.setTickPosition(QSlider.TickPosition.TicksBelow)
        self.slider.setPageStep(1)
        self.slider.setMinimumWidth(110)
        self.unit = QComboBox()
        self.unit.addItems(["letters", "words"])
        self.unit.setAccessibleName("Remember letters or words")
        self.amount = Label(bold=True, wrap=False)
        self._order = Label(meaning="quiet", wrap=False)
        self._row = row(
            Label("Memory", bold=True, wrap=False),
            Label("gibberish", "quiet", wrap=False),
            (self.slider, 1),
            Label("quotation", "quiet", wrap=False),
            self.amount,
            self.unit,
            self._order,
        )
        self._row.setContentsMargins(10, 8, 10, 0)
        self.setLayout(self._row)
        self.slider.valueChanged.connect(self._slid)
        self.unit.activated.connect(self._unit_chosen)
        studio.memory_changed.connect(self._show)
        self._show()

    def serve(self, tab: Tab) -> None:
        self._words_allowed = tab.uses_words()
        if self._accessory:
            self._accessory.hide()
        self._accessory = tab.beside_slider()
        if self._accessory:
            self._row.addWidget(self._accessory)
            self._accessory.show()
        self._show()
        self.setVisible(tab.uses_order())

    @property
    def _by_words(self) -> bool:
        return self._words_allowed and self._studio.by_words

    @Slot(int)
    def _slid(self, value: int) -> None:
        if self._by_words:
            self._studio.set_memory(self._studio.order, value, True)
        else:
            self._studio.set_order(value)

    @Slot(int)
    def _unit_chosen(self, index: int) -> None:
        self._studio.set_memory(self._studio.order, self._studio.word_order, bool(index))

    @Slot()
    def _show(self) -> None:
        order = self._studio.word_order if self._by_words else self._studio.order
        self.slider.blockSignals(True)
        self.slider.setMaximum(limits.WORD_ORDER if self._by_words else limits.SLIDER_ORDER)
        self.slider.setValue(order)
        self.slider.blockSignals(False)
        self.unit.setCurrentIndex(self._by_words)
        self.unit.setVisible(self._words_allowed)
        unit = "" if self._words_allowed else " letters"
        # The labels keep their widths, or the slider would shift under the mouse as it is dragged.
        self.amount.setText(f"{order}{unit.removesuffix('s') if order == 1 else unit}")
        self.amount.setFixedWidth(self.amount.fontMetrics().horizontalAdvance(f"000{unit}"))
        self.amount.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._order.setText(f"(order {order})")
        self._order.setMinimumWidth(self._order.fontMetrics().horizontalAdvance("(order 00) "))
