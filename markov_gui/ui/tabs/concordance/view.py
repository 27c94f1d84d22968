"""What the tab expects of each of its views, and the controls that they share."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from markov_gui.core.concordance.hits import Hits
from markov_gui.core.concordance.vocabulary import Vocabulary
from markov_gui.core.progress import Progress
from markov_gui.ui.widgets.combo_box import ComboBox
from markov_gui.ui.widgets.layout import switch
from markov_gui.ui.widgets.stack import Shareable

T = TypeVar("T")
Question = Callable[[Vocabulary, Progress], T]
Ask = Callable[[Question[Any], Callable[[Any], None]], None]
"""Puts a question in the background, in place of any earlier one, and passes on its answer."""

_LONGEST_PHRASE = 6


class View(QWidget, Shareable, Generic[T]):
    """Its question runs in the background, so it must hold the controls' values and not the controls."""

    changed = Signal()
    """A control has changed, so the question has."""
    chosen = Signal(object)
    """A `Query` that the user has picked."""

    def __init__(self) -> None:
        super().__init__()
        self._controls: dict[str, ComboBox | QCheckBox] = {}

    def remember(self, **controls: ComboBox | QCheckBox) -> None:
        """These controls change the question, and are stored under these names for the next launch."""
        self._controls = controls
        for control in controls.values():
            (control.toggled if isinstance(control, QCheckBox) else control.currentIndexChanged).connect(
                self.changed
            )

    def show_answer(self, answer: T) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        """Let go of the texts."""
        raise NotImplementedError

    def options(self) -> dict[str, Any]:
        return {
            name: control.isChecked() if isinstance(control, QCheckBox) else control.currentData()
            for name, control in self._controls.items()
        }

    def restore(self, options: Mapping[str, Any]) -> None:
        """Any key may be missing, and any value wrong."""
        for name, control in self._controls.items():
            if isinstance(control, ComboBox):
                control.choose(options.get(name), control.currentData())
            elif isinstance(checked := options.get(name), bool):
                control.setChecked(checked)


class ListView(View[T]):
    """A view of the ticked texts as a whole."""

    def question(self) -> Question[T]:
        raise NotImplementedError


class SearchView(View[T]):
    """A view of the hits of a search."""

    def question(self) -> Callable[[Hits, Vocabulary, Progress], T]:
        raise NotImplementedError


def size_choice() -> ComboBox:
    phrases = {size: f"Phrases of {size} words" for size in range(2, _LONGEST_PHRASE + 1)}
    return ComboBox("Words or phrases", {1: "Single words"} | phrases)


def function_word_switch() -> QCheckBox:
    return switch(
        "Hide &little words", "Leave out function words, such as the, of and was, and phrases of them alone."
    )
