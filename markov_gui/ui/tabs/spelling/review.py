"""The panel beside the text: its mistakes with their fixes, or the changes that have been made."""

from PySide6.QtCore import QModelIndex, QTimer, Slot
from PySide6.QtWidgets import QStackedWidget, QWidget

from markov_gui.ui.tabs.spelling.changes_model import UNDO, ChangesModel
from markov_gui.ui.tabs.spelling.editor import SpellingEditor
from markov_gui.ui.tabs.spelling.mistakes_model import MistakesModel
from markov_gui.ui.tabs.spelling.views import Choices, UndoLinks, WithSentences
from markov_gui.ui.widgets.layout import column, panel, scroll_kept
from markov_gui.ui.widgets.notice import Label
from markov_gui.ui.widgets.segments import Segments

MISTAKES, CHANGES = range(2)


class Review(QWidget):
    """The current row of each list follows the editor's cursor, and the cursor follows a chosen row."""

    def __init__(self, editor: SpellingEditor) -> None:
        super().__init__()
        self._editor = editor
        self.switch = Segments(("Mistakes", "Changes"), "What to list")
        self.mistakes, self.changes = MistakesModel(), ChangesModel(editor)
        self.mistakes_view = WithSentences(self.mistakes, "Mistakes")
        self.changes_view = WithSentences(self.changes, "Changes")
        self.changes_view.setItemDelegateForColumn(UNDO, UndoLinks(self))
        self.choices = Choices()
        self._about_changes = Label(meaning="quiet")
        lists = QStackedWidget()
        lists.addWidget(panel(column((self.mistakes_view, 1), self.choices)))
        lists.addWidget(panel(column((self.changes_view, 1), self._about_changes)))
        self.setLayout(column(self.switch, (lists, 1)))

        self.switch.currentChanged.connect(lists.setCurrentIndex)
        editor.mistakes.changed.connect(self._show_mistakes)
        editor.changes.changed.connect(self._show_changes)
        editor.cursorPositionChanged.connect(self._follow_cursor)
        self.mistakes_view.selectionModel().currentRowChanged.connect(self._mistake_chosen)
        self.changes_view.selectionModel().currentRowChanged.connect(self._change_chosen)
        self.changes_view.clicked.connect(self._change_clicked)
        self.changes_view.row_entered.connect(self._undo)
        self._show_mistakes()
        self._show_changes()

    def _count(self, index: int, title: str, count: int) -> None:
        self.switch.setTabText(index, f"{title} ({count:,})" if count else title)

    @Slot()
    def _show_mistakes(self) -> None:
        with scroll_kept(self.mistakes_view):
            self.mistakes.show(self._editor.found.text, self._editor.mistakes)
        self._count(MISTAKES, "Mistakes", len(self._editor.mistakes))
        self._show_current()

    @Slot()
    def _show_changes(self) -> None:
        count = len(self._editor.changes)
        self._count(CHANGES, "Changes", count)
        self._about_changes.setText(
            "They are green in the text." if count else "Each fix will be listed here."
        )

    def _show_current(self) -> None:
        editor, row = self._editor, self._editor.current_row()
        self.mistakes_view.set_row(row)
        clean = "No mistakes found." if editor.found.text.strip() else ""
        hint = (
            "Click a mistake to see its fixes. Red is a misspelling; blue, a real word that seems wrong here."
            if editor.mistakes
            else clean
        )
        self.choices.offer(None if row is None else editor.mistakes[row], hint)
        if row is not None:  # The choices have taken some of the list's room.
            QTimer.singleShot(0, self, lambda: self.mistakes_view.scrollTo(self.mistakes_view.currentIndex()))

    @Slot()
    def _follow_cursor(self) -> None:
        self._show_current()
        self.changes_view.set_row(self._editor.current_change())
        if self._editor.current_row() is not None and not self.changes_view.hasFocus():
            self.switch.setCurrentIndex(MISTAKES)

    @Slot(QModelIndex)
    def _mistake_chosen(self, index: QModelIndex) -> None:
        if index.isValid() and index.row() != self._editor.current_row():
            self._editor.select(*self._editor.mistakes.spans[index.row()].tolist())

    @Slot(QModelIndex)
    def _change_chosen(self, index: QModelIndex) -> None:
        if index.isValid() and index.row() != self._editor.current_change():
            self._editor.select(*self._editor.changes.spans[index.row()].tolist())

    @Slot(QModelIndex)
    def _change_clicked(self, index: QModelIndex) -> None:
        if index.column() == UNDO:
            self._undo(index.row())

    @Slot(int)
    def _undo(self, row: int) -> None:
        with scroll_kept(self.changes_view):
            self._editor.undo_change(row)
