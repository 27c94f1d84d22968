"""What the window says and asks while something cannot be stored."""

from PySide6.QtCore import QTimer, Slot
from PySide6.QtWidgets import QMessageBox, QWidget

from markov_gui.core.library.texts import Library
from markov_gui.ui import application
from markov_gui.ui.shell.places import place_of
from markov_gui.ui.studio import Studio
from markov_gui.ui.widgets.layout import button, row
from markov_gui.ui.widgets.notice import Notice

_LOOK_MS = 500
"""Any thread may be the one whose write fails, so the store is looked at rather than listened to."""
_RETRY_MS = 15_000


class StorageWarning(QWidget):
    """It cannot be dismissed: it goes when all is stored, which it keeps trying to do."""

    def __init__(self, studio: Studio, library: Library) -> None:
        super().__init__()
        self._studio, self._library = studio, library
        self._worker = studio.jobs.worker("Saving")
        self.notice = Notice()
        self.retry = button("Try again", self._retry)
        self.setLayout(row((self.notice, 1), self.retry))
        self.hide()
        self._problem = ""
        self._retrying = QTimer(self, interval=_RETRY_MS)
        self._retrying.timeout.connect(self._retry)
        looking = QTimer(self, interval=_LOOK_MS)
        looking.timeout.connect(self.look)
        looking.start()
        studio.jobs.changed.connect(self.look)

    @Slot()
    def look(self) -> None:
        problem = self._studio.store.problem
        if not problem and (texts := self._library.own.unstored()):
            more = f" and {len(texts) - 1} more" if len(texts) > 1 else ""
            problem = f"{texts[0].title}{more} could not be kept for next time. Is the disk full?"
        if problem == self._problem:
            return
        self._problem = problem
        self.setVisible(bool(problem))
        if problem:
            self.notice.error(problem)
            self._retrying.start()
        else:
            self.notice.clear()
            self._retrying.stop()
            self._studio.store_changed.emit()
            self._studio.notified.emit("All is kept for next time again")

    def at_risk(self) -> list[str]:
        """Try once more to store everything, and then name what closing would lose."""
        self._worker.drop()
        self._library.own.retry()
        self.look()
        lost = sorted({place_of(name).unstored for name in self._studio.store.unstored()})
        return lost + ([] if self._library.own.safe else ["what you pasted into the list of texts"])

    @Slot()
    def _retry(self) -> None:
        if not self._worker.busy:
            self._worker.submit(self._library.own.retry, lambda _: None, lambda _: None)


def may_lose(window: QWidget, things: list[str]) -> bool:
    """Ask whether to close all the same."""
    listed = "".join(f"\n• {thing}" for thing in things)
    question = f"If you close now, you will lose:\n{listed}\n\nChoose Cancel to save or copy it first."
    choices = QMessageBox.StandardButton
    answer = QMessageBox.warning(
        window, application.NAME, question, choices.Discard | choices.Cancel, choices.Cancel
    )
    return answer == choices.Discard
