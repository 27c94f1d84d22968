"""How much of the plain chain's passage is copied, and how many of its words are invented."""

from PySide6.QtWidgets import QWidget

from markov_gui.core.generate.patchwork import COPIED_WORDS, Patchwork
from markov_gui.ui.widgets.layout import row
from markov_gui.ui.widgets.meter import Meter
from markov_gui.ui.widgets.notice import Label, tooltip
from markov_gui.ui.widgets.table_model import percent

_NAMES = {"copied": "accent", "invented words": "unsure"}
_TIP = (
    f"Copied: the share of the passage in runs of {COPIED_WORDS} or more words from a text.\n"
    "Invented: the share of its words that are in none of the texts."
)


class Gauge(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shares: tuple[float, float] | None = None
        self._parts = [(Meter(name), Label(meaning="quiet", wrap=False, role="small")) for name in _NAMES]
        self.setLayout(row(*(widget for part in self._parts for widget in part)))
        self.setToolTip(tooltip(_TIP))
        self.measure(None)

    def show_meters(self, shown: bool) -> None:
        for meter, _ in self._parts:
            meter.setVisible(shown)

    def measure(self, patchwork: Patchwork | None) -> None:
        self.shares = (patchwork.copied, patchwork.invented) if patchwork else None
        for (meter, label), name, share in zip(self._parts, _NAMES, self.shares or (0, 0), strict=True):
            meter.set_share(share, _NAMES[name])
            meter.setFixedWidth(44)
            label.setText(f"{percent(share) if patchwork else '–'} {name}")
            # It keeps its width, or the line would jitter as the slider is dragged.
            label.setMinimumWidth(label.fontMetrics().horizontalAdvance(f"00% {name}"))
