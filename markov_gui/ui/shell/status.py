"""What the window says in passing: the work in progress, and remarks such as "Copied"."""

from PySide6.QtCore import Qt, QTimer, Signal, Slot
from PySide6.QtWidgets import QSizePolicy, QWidget

from markov_gui.ui import theme
from markov_gui.ui.studio import Studio
from markov_gui.ui.widgets.card import PopBar
from markov_gui.ui.widgets.layout import column, icon_button, row
from markov_gui.ui.widgets.meter import Meter
from markov_gui.ui.widgets.notice import Label

_NOTICEABLE = 0.25
"""Seconds. A progress bar for quicker work would only flicker."""
_ABOVE_BUTTONS = 64


class Activity(QWidget):
    """The slowest job, with its progress and a button to stop it. Hidden while there is none."""

    shown = Signal(bool)

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.doing = Label(meaning="quiet", wrap=False, role="small")
        self.doing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.progress = Meter("Progress")
        self.cancel = icon_button("x", "Cancel", studio.jobs.cancel, "Stop the work in progress (Esc)")
        lines = column(self.doing, self.progress, gap=1)
        self.setLayout(row((lines, 1), self.cancel, gap=theme.TIGHT))
        self.setMaximumWidth(220)
        self.hide()
        self._clock = QTimer(self, interval=80)
        self._clock.timeout.connect(self._show_progress)
        studio.jobs.changed.connect(self._jobs_changed)

    @Slot()
    def _jobs_changed(self) -> None:
        if self._studio.jobs.idle:
            self._clock.stop()
            self.hide()
            self.shown.emit(False)
        elif not self._clock.isActive():
            self._clock.start()

    @Slot()
    def _show_progress(self) -> None:
        label, share, age = self._studio.jobs.slowest() or ("", 0, 0)
        if age > _NOTICEABLE:
            self.doing.setText(f"{label}…")
            self.progress.set_share(share)
            self.shown.emit(True)
            self.show()


class Remark(PopBar):
    """Floats over the foot of `parent` for a few seconds. Clicks pass through it."""

    def __init__(self, studio: Studio, parent: QWidget) -> None:
        self._label = Label(meaning="on_popup", wrap=False)
        super().__init__(row(self._label), parent)
        self._over = parent
        self._label.setContentsMargins(theme.GAP, theme.TIGHT, theme.GAP, theme.TIGHT)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._leaving = QTimer(self, singleShot=True)
        self._leaving.timeout.connect(self.hide)
        studio.notified.connect(self._say)

    def text(self) -> str:
        return "" if self.isHidden() else self._label.text()

    @Slot(str)
    def _say(self, remark: str) -> None:
        area, label = self._over.rect(), self._label
        label.setText(remark)
        widest = area.width() - 4 * theme.WIDE
        wraps = label.fontMetrics().horizontalAdvance(remark) > widest - 2 * theme.WIDE
        label.setWordWrap(wraps)
        if wraps:
            self.resize(widest, self.heightForWidth(widest))
        else:
            self.adjustSize()
        self.move((area.width() - self.width()) // 2, area.height() - self.height() - _ABOVE_BUTTONS)
        self.show()
        self.raise_()
        self._leaving.start(2000 + 50 * len(remark))
