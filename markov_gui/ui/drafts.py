"""Keeping what the user types in an editor."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal, Slot
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QMenu

from markov_gui.core.errors import UserError
from markov_gui.ui.widgets.editor import Editor

_PAUSE_MS = 700


class DraftKeeper(QObject):
    """Fills an editor with its draft, or else with `example`, and stores it soon after each change."""

    failed = Signal(str)
    """The draft could not be stored: connect this to the tab's notice."""

    def __init__(self, editor: Editor, name: str, example: str = "") -> None:
        super().__init__(editor)
        self._editor = editor
        self._draft = editor.studio.store.draft(name)
        self.restored = self._draft.text is not None
        self._edited = False
        self._show(example if self._draft.text is None else self._draft.text)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self.keep)
        editor.textChanged.connect(self._changed)
        editor.menu_opening.connect(self._offer_others)
        if self._draft.others():
            editor.studio.notified.emit("Another window left a draft too: right-click the text to open it")

    @Slot()
    def keep(self) -> bool:
        """Store the draft now. False if it holds work that is only in memory."""
        self._timer.stop()
        text = self._editor.text()
        self._edited = self._edited or text != self._first
        if not self._edited:
            return True
        try:
            self._draft.save(text)
        except UserError as error:
            self.failed.emit(str(error))
            return False
        return not (text.strip() and self._editor.studio.store.problem)

    def _show(self, text: str) -> None:
        self._editor.setPlainText(text)
        self._first = self._editor.text()

    @Slot()
    def _changed(self) -> None:
        # Not restarted by each key, so that steady typing is stored too.
        if not self._timer.isActive():
            self._timer.start()

    @Slot(QMenu, QTextCursor)
    def _offer_others(self, menu: QMenu, place: QTextCursor) -> None:
        if others := self._draft.others():
            drafts = menu.addMenu("Drafts from other windows")
            for number, start in others:
                words = " ".join(start.split())[:50].replace("&", "&&")
                drafts.addAction(f"{words}…", partial(self._switch, number))

    def _switch(self, number: int) -> None:
        if self.keep():
            self._draft.switch(number)
            self._show(self._draft.text or "")
            self._edited = True
