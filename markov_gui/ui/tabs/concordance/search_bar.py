"""The search box and its options."""

import unicodedata

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QLineEdit, QWidget

from markov_gui.core.concordance.matching import Matching
from markov_gui.core.concordance.query import Query
from markov_gui.ui.widgets.fold import Fold
from markov_gui.ui.widgets.layout import column, panel, row, switch


class SearchBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.box = QLineEdit()
        self.box.setAccessibleName("Word or phrase to find")
        self.box.setClearButtonEnabled(True)
        self.box.setTextMargins(4, 3, 4, 3)
        self.box.setAcceptDrops(False)  # A dropped file is for the window to open.
        self.exact = switch(
            "E&xact",
            "The textbook’s matching: a word is whatever stands between spaces,\n"
            "with its capitals and punctuation, and there are no wildcards.",
        )
        self.cased = switch("Match &capitals", "Tell “God” from “god”.")
        self.regex = switch(
            "&Regular expression", r"Read the search as a pattern, such as \b(king|queen)s?\b"
        )
        more = panel(row(self.cased, self.regex, None))
        self.fold = Fold("More options", more)
        layout = column(row((self.box, 1), self.exact, self.fold), more)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.setFocusProxy(self.box)
        self.box.textChanged.connect(self._change)
        for option in (self.exact, self.cased, self.regex):
            option.toggled.connect(self._change)
        self._change()

    def query(self) -> Query:
        cased = Matching.CASED if self.cased.isChecked() else Matching.LOOSE
        # Texts are read with their accents composed.
        text = unicodedata.normalize("NFC", self.box.text())
        return Query(text, Matching.EXACT if self.exact.isChecked() else cased, self.regex.isChecked())

    def set_query(self, query: Query) -> None:
        """Change everything at once, and in a way that Undo in the box can take back."""
        self.blockSignals(True)
        self.exact.setChecked(query.matching is Matching.EXACT)
        if query.matching is not Matching.EXACT:
            self.cased.setChecked(query.matching is Matching.CASED)
        self.regex.setChecked(query.regex)
        self.box.selectAll()
        self.box.insert(query.text)
        self.blockSignals(False)
        if self.cased.isChecked() or self.regex.isChecked():
            self.fold.setChecked(True)
        self._change()

    @Slot()
    def _change(self) -> None:
        exact = self.exact.isChecked()
        self.cased.setEnabled(not exact)
        self.regex.setEnabled(not exact)
        self.box.setPlaceholderText(
            "Type a regular expression"
            if self.query().is_regex
            else "Type a word or phrase to see every use of it"
        )
        self.changed.emit()
