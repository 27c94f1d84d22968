"""The search box and its options."""

import unicodedata

from PySide6.QtCore import QSignalBlocker, Signal, Slot
from PySide6.QtWidgets import QWidget

from markov_gui.core.concordance.matching import Matching
from markov_gui.core.concordance.query import Query
from markov_gui.ui.widgets.fold import Fold
from markov_gui.ui.widgets.layout import column, field, panel, row, switch
from markov_gui.ui.widgets.notice import tooltip

_HELP = """\
king finds king, King and king’s
my lord finds the phrase, even across a comma
lov* finds love, lover and loving
m?n finds man and men
a * of finds a piece of and a kind of
love|hate finds either"""
_REMEMBERED = 100


class SearchBar(QWidget):
    typed = Signal()
    """The words have been typed or picked. Comes before `changed`."""
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._example = ""
        self._earlier: list[Query] = []
        """The searches that have led to this one by clicks."""
        self.box = field("Word or phrase to find", "", tooltip(_HELP))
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
        self.setLayout(column(row((self.box, 1), self.exact, self.fold), more))
        self.setFocusProxy(self.box)
        self.box.textChanged.connect(self._edited)
        for option in (self.exact, self.cased, self.regex):
            option.toggled.connect(self._change)
        self._change()

    def query(self) -> Query:
        cased = Matching.CASED if self.cased.isChecked() else Matching.LOOSE
        # Texts are read with their accents composed.
        text = unicodedata.normalize("NFC", self.box.text())
        return Query(text, Matching.EXACT if self.exact.isChecked() else cased, self.regex.isChecked())

    def set_query(self, query: Query) -> None:
        """Change everything at once, in a way that `go_back`, or Undo in the box, can take back."""
        self._show(query, [*self._earlier[-_REMEMBERED:], self.query()])

    def can_go_back(self) -> bool:
        return bool(self._earlier)

    @Slot()
    def go_back(self) -> None:
        if self._earlier:
            self._show(self._earlier[-1], self._earlier[:-1])

    def suggest(self, example: str) -> None:
        """Say that this word, if any, stands in for a search."""
        self._example = example
        if example:
            self.box.setPlaceholderText(f"Showing “{example[:30]}”. Type your own word")
        elif self.query().is_regex:
            self.box.setPlaceholderText("Type a regular expression")
        else:
            self.box.setPlaceholderText("Find a word or a phrase")

    def _show(self, query: Query, earlier: list[Query]) -> None:
        with QSignalBlocker(self):
            self.exact.setChecked(query.matching is Matching.EXACT)
            if query.matching is not Matching.EXACT:
                self.cased.setChecked(query.matching is Matching.CASED)
            self.regex.setChecked(query.regex)
            self.box.selectAll()
            self.box.insert(query.text)
        if self.cased.isChecked() or self.regex.isChecked():
            self.fold.setChecked(True)
        self._earlier = earlier
        self.typed.emit()
        self._change()

    @Slot()
    def _edited(self) -> None:
        self._earlier = []
        self.typed.emit()
        self._change()

    @Slot()
    def _change(self) -> None:
        exact = self.exact.isChecked()
        self.cased.setEnabled(not exact)
        self.regex.setEnabled(not exact)
        self.suggest(self._example)
        self.changed.emit()
