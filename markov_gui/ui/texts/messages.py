"""What the panel has to say, in a space that scrolls, since a folder may bring a hundred problems."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea

from markov_gui.ui import theme
from markov_gui.ui.widgets.layout import column, panel
from markov_gui.ui.widgets.notice import Notice

_MOST_LINES = 8
_MOST_ERRORS = 50


class Messages(QScrollArea):
    """Any number of errors above one hint. It takes no room while it has nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        self.errors: list[str] = []
        self._errors, self._hint = Notice(), Notice()
        for notice in (self._errors, self._hint):
            notice.setProperty("role", "small")
        self._body = panel(column(self._errors, self._hint))
        self._body.setContentsMargins(theme.GAP, theme.GAP, theme.TIGHT, 0)
        self.setWidget(self._body)
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Messages about the texts")
        self.hide()

    def text(self) -> str:
        return "\n".join(filter(None, (self._errors.text(), self._hint.text())))

    def clear(self) -> None:
        self.errors = []
        self._errors.clear()
        self.hint("")

    def hint(self, text: str) -> None:
        self._hint.hint(text)
        self._fit()

    def add_errors(self, *errors: str) -> None:
        self.errors = list(dict.fromkeys([*self.errors, *errors]))
        if self.errors:
            rest = len(self.errors) - _MOST_ERRORS
            more = [f"…and {rest:,} more."] if rest > 0 else []
            self._errors.error("\n⚠ ".join([*self.errors[:_MOST_ERRORS], *more]))
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            QTimer.singleShot(0, self, self._fit)  # A resize within this one would misplace the text.

    def _fit(self) -> None:
        # A scroll bar that once showed would narrow the lines, and so go on being needed.
        width = self.width() - self.verticalScrollBar().sizeHint().width()
        needed = max(0, self._body.heightForWidth(width)) + 2
        self.setFixedHeight(min(needed, _MOST_LINES * self.fontMetrics().lineSpacing()))
        self.setVisible(bool(self.text()))
