"""The status bar: what is ticked, and what is being worked on."""

from PySide6.QtCore import QTimer, Slot
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from markov_gui.ui.studio import Studio
from markov_gui.ui.widgets.layout import button, panel, row
from markov_gui.ui.widgets.notice import Label

_NOTICEABLE = 0.25
"""Seconds. A progress bar for quicker work would only flicker."""


class StatusBar(QStatusBar):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.summary = Label(wrap=False)
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.summary.setIndent(6)
        self._doing = Label(wrap=False)
        self.progress = QProgressBar(maximum=1000, textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.progress.setFixedWidth(160)
        self.cancel = button("Cancel", studio.jobs.cancel, "Stop the work in progress (Esc)")
        self._busy = panel(row(self._doing, self.progress, self.cancel))
        policy = self._busy.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._busy.setSizePolicy(policy)
        self._busy.hide()
        self.addWidget(self.summary, 1)
        self.addPermanentWidget(self._busy)
        self.setMinimumHeight(self._busy.sizeHint().height() + 6)
        self._clock = QTimer(self, interval=80)
        self._clock.timeout.connect(self._show_progress)
        studio.jobs.changed.connect(self._jobs_changed)
        studio.corpus_changed.connect(self._show_summary)
        studio.notified.connect(self._remark)

    @Slot(str)
    def _remark(self, remark: str) -> None:
        self.showMessage(remark, 4000)

    @Slot()
    def _show_summary(self) -> None:
        if corpus := self._studio.corpus:
            titles = [text.title for text in corpus.texts]
            names = " + ".join(titles) if len(titles) <= 3 else f"{len(titles)} texts"
            self.summary.setText(f"{names} · {corpus.size:,} characters")

    @Slot()
    def _jobs_changed(self) -> None:
        if self._studio.jobs.idle:
            self._clock.stop()
            self._busy.hide()
        elif not self._clock.isActive():
            self._clock.start()

    @Slot()
    def _show_progress(self) -> None:
        label, share, age = self._studio.jobs.slowest() or ("", 0, 0)
        if age > _NOTICEABLE:
            self._doing.setText(f"{label}…")
            self.progress.setValue(int(share * 1000))
            self._busy.show()
