"""A drop-down list of values, each with its words."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox


class ComboBox(QComboBox):
    def __init__(self, name: str, choices: Mapping[Any, str] | None = None, *, narrow: bool = False) -> None:
        """A `narrow` one does not grow to fit its longest choice."""
        super().__init__()
        self.setAccessibleName(name)
        if narrow:
            self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.offer(choices or {})

    def offer(self, choices: Mapping[Any, str], chosen: object = None) -> None:
        """List these, and choose one, with no signal."""
        with QSignalBlocker(self):
            if list(choices.items()) != [(self.itemData(n), self.itemText(n)) for n in range(self.count())]:
                self.clear()
                for value, words in choices.items():
                    self.addItem(words, value)
            self.choose(chosen)

    def choose(self, value: object, otherwise: object = None) -> None:
        """If neither is listed, choose the first."""
        self.setCurrentIndex(max(0, self.findData(value if self.findData(value) >= 0 else otherwise)))
