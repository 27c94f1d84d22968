"""The offer to make mixed British and American spelling consistent."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from markov_gui.core.spelling.varieties import Variety
from markov_gui.ui.widgets.layout import button, icon_button, row
from markov_gui.ui.widgets.notice import Label


class VarietyOffer(QWidget):
    chosen = Signal(object)
    """A `Variety`."""

    def __init__(self) -> None:
        super().__init__()
        self._declined = False
        self.label = Label(meaning="quiet")
        self.buttons = {
            variety: button(f"Make it {variety.value}", partial(self.chosen.emit, variety))
            for variety in Variety
        }
        self.decline = icon_button("x", "Leave the spelling mixed", self._decline)
        self.setLayout(row((self.label, 1), *self.buttons.values(), self.decline))
        self.hide()

    def offer(self, examples: tuple[str, str] | None) -> None:
        if examples:
            self.label.setText("This mixes British “{}” with American “{}”.".format(*examples))
        self.setVisible(bool(examples) and not self._declined)

    def _decline(self) -> None:
        self._declined = True
        self.hide()
