"""The Repair tab's choices: the method, the marks, and damage done on purpose."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QLabel, QLineEdit, QSpinBox, QWidget

from markov_gui.core.errors import UserError
from markov_gui.core.textbook.message import Marks
from markov_gui.ui.widgets.flow import flow
from markov_gui.ui.widgets.fold import Fold
from markov_gui.ui.widgets.layout import button, column, panel, row, switch
from markov_gui.ui.widgets.notice import Label
from markov_gui.ui.widgets.segments import Segments

USUAL_MARKS = Marks("~", "^")
BEST_GUESS, TEXTBOOK = range(2)
_METHODS = {
    "Best guess": "Mixes all orders, whole words and general English: nothing to tune",
    "Textbook": "The classroom rule at the slider’s order, which you can check by hand",
}


class Controls(QWidget):
    changed = Signal()
    damage_requested = Signal()
    sample_requested = Signal()

    def __init__(self, memory: QWidget) -> None:
        super().__init__()
        self.method = Segments(_METHODS, "How to repair")
        self.unmarked = switch(
            "Find the damage for me", "Also mend what has no mark: a bad scan, a broken key or lost spaces"
        )
        self.damage = button(
            "Damage it for me",
            self.damage_requested.emit,
            "Hide some of your sentence, and score both methods",
        )
        self.share = QSpinBox(minimum=1, maximum=90, value=15, singleStep=5, suffix="%")
        self.share.setAccessibleName("Share of the characters to hide")
        self.share.setToolTip("The share of the characters to hide")
        self.sample = button(
            "Try a sample", self.sample_requested.emit, "Damage a sentence that it has never seen"
        )
        self.letter_mark, self.stretch_mark = QLineEdit(USUAL_MARKS.letter), QLineEdit(USUAL_MARKS.stretch)
        self.stretch_mark.setPlaceholderText("none")
        testing = panel(row(self.damage, self.share, self.sample, None))
        marks = panel(
            row(
                *self._field("Mark for one lost letter", self.letter_mark),
                *self._field("Mark for a longer gap", self.stretch_mark),
                None,
            )
        )
        self.test, self.more = Fold("Test it", testing), Fold("Marks", marks)
        self.test.setToolTip("Damage a sentence on purpose, and see how much comes back")
        self.more.setToolTip("Choose the characters that stand for what is lost")
        top = flow(self.method, self.unmarked, None, self.test, self.more, memory)
        self.setLayout(column(top, testing, marks))
        self.method.currentChanged.connect(self._switched)
        self.unmarked.toggled.connect(self.changed)
        self.test.toggled.connect(self._unfolded)
        self.more.toggled.connect(self._unfolded)

    def _field(self, name: str, field: QLineEdit) -> tuple[QLabel, QLineEdit]:
        field.setAccessibleName(name)
        field.setAcceptDrops(False)  # A dropped file is for the window to open.
        field.setMaxLength(2)  # An emoji takes two.
        field.setFixedWidth(self.fontMetrics().horizontalAdvance("none") + 24)
        field.textEdited.connect(self.changed)
        return Label(name, wrap=False), field

    @Slot()
    def _switched(self) -> None:
        self.unmarked.setVisible(not self.by_textbook)
        self.changed.emit()

    @Slot(bool)
    def _unfolded(self, unfolded: bool) -> None:
        """A small window has room for one panel."""
        if unfolded:
            (self.more if self.sender() is self.test else self.test).setChecked(False)

    @property
    def by_textbook(self) -> bool:
        return self.method.currentIndex() == TEXTBOOK

    @property
    def finds_damage(self) -> bool:
        return self.unmarked.isChecked() and not self.by_textbook

    def marks(self) -> Marks:
        """Raises `UserError` if they will not do."""
        return Marks(self.letter_mark.text(), self.stretch_mark.text())

    def marks_typed(self) -> str:
        return self.letter_mark.text() + self.stretch_mark.text()

    def options(self) -> dict[str, Any]:
        return {
            "textbook": self.by_textbook,
            "unmarked": self.unmarked.isChecked(),
            "share": self.share.value(),
            "marks": [self.letter_mark.text(), self.stretch_mark.text()],
        }

    def restore(self, options: Mapping[str, Any]) -> None:
        self.method.setCurrentIndex(TEXTBOOK if options.get("textbook") is True else BEST_GUESS)
        self.unmarked.setChecked(options.get("unmarked") is True)
        with suppress(KeyError, TypeError, OverflowError):
            self.share.setValue(options["share"])
        with suppress(KeyError, TypeError, UserError):
            marks = Marks(*options["marks"])
            self.letter_mark.setText(marks.letter)
            self.stretch_mark.setText(marks.stretch)
            self.more.setChecked(marks != USUAL_MARKS)
