"""The Memory slider, with Auto, Letters and Words."""

from PySide6.QtCore import QSignalBlocker, Qt, Slot
from PySide6.QtWidgets import QSizePolicy, QSlider, QWidget

from markov_gui.core import limits
from markov_gui.ui import theme
from markov_gui.ui.studio import Studio
from markov_gui.ui.tab import Tab
from markov_gui.ui.widgets.layout import row
from markov_gui.ui.widgets.notice import Label, restyle
from markov_gui.ui.widgets.segments import Segments
from markov_gui.ui.widgets.table_model import counted

AUTO, LETTERS, WORDS = range(3)
_UNITS = {
    "Auto": "Join real sentences where they fit together. It needs no slider",
    "Letters": "Choose each letter by the few letters before it",
    "Words": "Choose each word by the few words before it",
}
_TIP = "How far the model looks back (its order). Left is gibberish; right is quotation."


class MemoryBar(QWidget):
    """How many letters or words the model remembers. The one bar moves to whichever tab uses it."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._words_allowed = self._auto_allowed = False
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Memory (the order of the model)")
        self.slider.setToolTip(_TIP)
        self.slider.setPageStep(1)
        self.unit = Segments(_UNITS, "Auto, or remember letters or words")
        self.amount = Label(wrap=False)
        title = Label("Memory", "quiet", wrap=False)
        title.setToolTip(_TIP)
        self.setLayout(row(title, (self.slider, 1), self.amount, self.unit, gap=theme.TIGHT))
        title.setContentsMargins(0, 0, theme.TIGHT, 0)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderPressed.connect(lambda: self._slid(self.slider.value()))
        self.unit.currentChanged.connect(self._unit_chosen)
        studio.memory_changed.connect(self.follow)
        self.follow()

    def serve(self, tab: Tab) -> None:
        self._words_allowed, self._auto_allowed = tab.uses_words(), tab.uses_auto()
        self.follow()
        self.setVisible(tab.uses_order())

    @property
    def _by_words(self) -> bool:
        return self._words_allowed and self._studio.by_words

    @property
    def _keeps_auto(self) -> bool:
        """Where Auto is not on offer, the bar leaves that choice alone."""
        return self._studio.auto and not self._auto_allowed

    @Slot(int)
    def _slid(self, value: int) -> None:
        studio = self._studio
        orders = (studio.order, value) if self._by_words else (value, studio.word_order)
        studio.set_memory(*orders, studio.by_words, self._keeps_auto)

    @Slot(int)
    def _unit_chosen(self, index: int) -> None:
        studio = self._studio
        if index == AUTO:
            studio.set_auto(True)
        else:
            studio.set_memory(studio.order, studio.word_order, index == WORDS, self._keeps_auto)

    @Slot()
    def follow(self) -> None:
        order = self._studio.word_order if self._by_words else self._studio.order
        auto, choice = self._auto_allowed and self._studio.auto, self._auto_allowed or self._words_allowed
        with QSignalBlocker(self.slider), QSignalBlocker(self.unit):
            self.slider.setMaximum(limits.WORD_ORDER if self._by_words else limits.SLIDER_ORDER)
            self.slider.setValue(order)
            self.unit.setTabVisible(AUTO, self._auto_allowed)
            self.unit.setTabVisible(WORDS, self._words_allowed)
            self.unit.setCurrentIndex(AUTO if auto else WORDS if self._by_words else LETTERS)
        self.unit.setVisible(choice)
        self.slider.setMinimumWidth(90 if choice else 170)
        self.slider.setProperty("resting", auto)
        restyle(self.slider)
        unit = "word" if self._by_words else "letter"
        self.amount.setText("automatic" if auto else counted(order, unit))
        self.amount.set_meaning("quiet" if auto else "")
        # The label keeps its width, or the slider would shift under the mouse as it is dragged.
        self.amount.setFixedWidth(self.amount.fontMetrics().horizontalAdvance("automatic") + theme.GAP)
