"""The changes that have been made to the text, one a row."""

from typing import Any

from markov_gui.core.spelling.mistakes import Kind, Mistake
from markov_gui.ui.tabs.spelling.editor import SpellingEditor
from markov_gui.ui.tabs.spelling.mistakes_model import CONTEXT, FIX, SENTENCE, context_of, shortened
from markov_gui.ui.widgets.notice import tooltip
from markov_gui.ui.widgets.table_model import DISPLAY, TOOLTIP, LazyTable

UNDO = 1


class ChangesModel(LazyTable):
    def __init__(self, editor: SpellingEditor) -> None:
        super().__init__(("Change", "Undo", "Sentence"))
        self._editor = editor
        editor.changes.changed.connect(self._show)

    def _show(self) -> None:
        self.reset(len(self._editor.changes))

    def cell(self, row: int, column: int, role: int) -> Any:
        change = self._editor.changes[row]
        if role == CONTEXT:
            place = Mistake(change.new, int(self._editor.changes.spans[row, 0]), Kind.UNKNOWN, ())
            return context_of(self._editor.text(), place)
        if role == TOOLTIP:
            return tooltip(
                f"Put “{change.old}” back" if column == UNDO else self.cell(row, SENTENCE, DISPLAY)
            )
        if role != DISPLAY:
            return None
        if column == SENTENCE:
            return "".join(self.cell(row, column, CONTEXT))
        return f"{shortened(change.old)} → {shortened(change.new)}" if column == FIX else "Undo"
