"""What shows in place of a view when the search has no hits."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from markov_gui.core.concordance.matching import Matching
from markov_gui.core.concordance.query import Query, RelatedQuery
from markov_gui.core.concordance.search import NOT_FOUND
from markov_gui.ui.tabs.concordance.link_tables import RelatedTable
from markov_gui.ui.tabs.concordance.view import View
from markov_gui.ui.widgets.layout import column
from markov_gui.ui.widgets.notice import Label


class NotFoundView(View[tuple[Query, Sequence[RelatedQuery] | None]]):
    """The suggestions are None while they are being looked for."""

    def __init__(self) -> None:
        super().__init__()
        self.summary = Label(NOT_FOUND, role="heading")
        self.advice = Label()
        self.table = RelatedTable(("In the texts", "Times"), "Close words in the texts")
        self.table.chosen.connect(self.chosen)
        self.setLayout(column(self.summary, self.advice, (self.table, 100), None))

    def main(self) -> QWidget:
        return self.table

    def show_answer(self, answer: tuple[Query, Sequence[RelatedQuery] | None]) -> None:
        query, related = answer
        advice = "Did you mean one of these?" if related else "Try another spelling, or tick other texts."
        if query.matching is Matching.EXACT:
            advice = f"“Exact” is on, so capitals and punctuation must match too. {advice}"
        self.advice.setText("" if related is None else advice)
        self.table.show_related(related or ())
        self.table.setVisible(bool(related))

    def clear(self) -> None:
        self.table.show_related(())
