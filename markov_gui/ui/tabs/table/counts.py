"""The view of every k-gram, with what follows it."""

from PySide6.QtCore import QModelIndex, Qt, Slot
from PySide6.QtWidgets import QWidget

from markov_gui.core.progress import Progress
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.textbook.kgrams import By, KGrams, Listing, Sorting, listing
from markov_gui.core.textbook.units import LETTERS
from markov_gui.ui.studio import Studio
from markov_gui.ui.tabs.table.followers_model import FollowerModel
from markov_gui.ui.tabs.table.kgrams_model import KGramModel
from markov_gui.ui.tabs.table.view import View
from markov_gui.ui.widgets.layout import beside, button, column, field, panel, row
from markov_gui.ui.widgets.notice import Label
from markov_gui.ui.widgets.table import TableView
from markov_gui.ui.widgets.table_model import counted

_LETTER_KEY = "A k-gram is a run of k characters.  ␣ is a space, ⬚ a wide one, ↵ a line break."
_WORD_KEY = "A k-gram is a run of k words. A word keeps its capitals and its punctuation."


class CountsView(View):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._table = self.learner("Counting", "Sorting", self.fail, self._counted)
        self._order = Sorting()
        self._sorted_by_user = False

        self.field = self.filter = field(
            "Filter by the first letters",
            "Starts with…",
            "List only the k-grams that start with this. \\n is a line break",
        )
        self.lead, self.heading = Label(bold=True), Label(bold=True)
        self.summary = Label(meaning="quiet", role="small")
        self._key = Label(_LETTER_KEY, "quiet", role="small")
        self.model, self.followers = KGramModel(), FollowerModel()
        self.view = TableView(self.model, "K-grams")
        self.follower_view = TableView(self.followers, "What comes next", bars=(2,))
        header = self.view.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.sort_button = button("Commonest first", self._flip_sort, "Or click any heading to sort by it")
        self.follow_button = button(
            "Add it and go on", self._follow, "Go to the row that this leads to. Or double-click it"
        )
        self.view.export = self._export
        details = panel(column(self.heading, (self.follower_view, 1), self.follow_button))
        foot = column(self.summary, self._key, gap=0)
        self.setLayout(
            column(row((self.lead, 1), self.sort_button), self.notice, (beside(self.view, details), 1), foot)
        )
        self.filter.textChanged.connect(lambda: self._list())
        header.sectionClicked.connect(self._heading_clicked)
        self.view.selectionModel().currentRowChanged.connect(self._show_followers)
        self.view.activated.connect(self._cell_activated)
        self.follower_view.activated.connect(self._follow)

    def main(self) -> QWidget:
        return self.view

    def others(self) -> dict[str, QWidget]:
        return {"What comes next": self.follower_view}

    def refresh(self, corpus: Corpus) -> None:
        self.learn_kgrams(self._table, corpus)
        self._list()

    def let_go(self) -> None:
        self._show(None)
        self.summary.clear()
        self.lead.clear()

    def _counted(self, kgrams: KGrams) -> None:
        if not self._sorted_by_user or self._order.letter not in ("", *kgrams.grid):
            # A book's table would otherwise open on its line breaks and punctuation.
            self._order = Sorting() if kgrams.grid else Sorting(By.COUNT, True)
        self._list()

    def _summarise(self, kgrams: KGrams) -> None:
        (key, times), commonest = kgrams.commonest_key, kgrams.commonest
        shown, unit = kgrams.units.shown, kgrams.units.name
        self._key.setText(_LETTER_KEY if kgrams.units is LETTERS else _WORD_KEY)
        run = counted(kgrams.order, "letter" if kgrams.units is LETTERS else "word")
        self.lead.setText(f"What comes after each run of {run}, and how often")
        self.summary.setText(
            f"{len(kgrams):,} distinct k-grams; "
            f"the most frequent is “{shown(commonest.gram[:80])}” ({commonest.count:,}).\n"
            f"{len(kgrams.table):,} distinct keys (a k-gram with its next {unit}); "
            f"the most frequent is “{shown(key[:80])}” ({times:,})."
        )

    @Slot(int)
    def _heading_clicked(self, section: int) -> None:
        by, letter = self.model.sort_key(section)
        again = (by, letter) == (self._order.by, self._order.letter)
        self._sort(Sorting(by, not self._order.descending if again else by is not By.GRAM, letter))

    def _flip_sort(self) -> None:
        self._sort(Sorting(By.COUNT, True) if self._order.by is By.GRAM else Sorting())

    def _sort(self, order: Sorting) -> None:
        self._order, self._sorted_by_user = order, True
        self._list()

    def _list(self, wanted: str | None = None) -> None:
        """List the rows as filtered and sorted, and select the `wanted` k-gram or else the first."""
        prefix, order = self.filter.text(), self._order

        def work(kgrams: KGrams, progress: Progress) -> tuple[Listing, int]:
            rows = listing(kgrams, prefix, order, progress)
            return rows, (wanted is not None and rows.row_of(wanted)) or 0

        self._table.ask(work, lambda found: self._show(*found))

    def _show(self, rows: Listing | None, current: int = 0) -> None:
        self.model.show(rows)
        self.sort_button.setText("Commonest first" if self._order.by is By.GRAM else "Sort A to Z")
        self.notice.hint("No k-gram starts with that." if rows and not self.model.rowCount() else "")
        self._show_followers(QModelIndex())
        if rows:
            self._summarise(rows.kgrams)
            self.view.details = self.follower_view.details = self.details(rows.kgrams)
            header = self.view.horizontalHeader()
            header.setStretchLastSection(not self.model.letters)
            digits = len(f"{rows.total.count:,}") + 1
            counts = [digits] * len(self.model.letters) + [max(4, 2 * digits - 3)] * len(self.model.letters)
            letters = rows.kgrams.units is LETTERS
            self.follower_view.set_widths(4 if letters else 9, 6, 14)
            self.view.set_widths(
                min(max(8, round(rows.kgrams.order * (1.4 if letters else 8))), 26),
                max(7, digits),
                *(counts or [7, 12]),  # The last stretches, so it need not take room from the k-grams.
            )
            keys = [self.model.sort_key(n) for n in range(self.model.columnCount())]
            key = (self._order.by, self._order.letter)
            direction = (
                Qt.SortOrder.DescendingOrder if self._order.descending else Qt.SortOrder.AscendingOrder
            )
            header.setSortIndicator(keys.index(key) if key in keys else -1, direction)
            self._select(current)

    def _select(self, place: int) -> None:
        self.view.setCurrentIndex(self.model.index(place, 0))
        self.view.scrollTo(self.model.index(place, 0), TableView.ScrollHint.PositionAtCenter)

    @Slot(QModelIndex)
    def _show_followers(self, index: QModelIndex) -> None:
        kgram = self.model.kgram(index.row()) if index.isValid() else None
        total = self.model.is_total(index.row())
        self.followers.show(kgram)
        self.follower_view.selectRow(0)
        self.follow_button.setEnabled(kgram is not None and not total)
        rows = self.model.listing
        gram = rows.kgrams.units.shown(kgram.gram[:80]) if rows and kgram else ""
        self.heading.setText("" if kgram is None else "After any of these" if total else f"After “{gram}”")
        self.follower_view.title = self.heading.text()

    @Slot(QModelIndex)
    def _cell_activated(self, index: QModelIndex) -> None:
        letters = [letter for letter, _ in self.followers.kgram.followers[: len(self.model.letters)]]
        if (letter := self.model.sort_key(index.column())[1]) in letters:
            self.follower_view.selectRow(letters.index(letter))
            self._follow()
        else:
            self.follower_view.setFocus()

    @Slot()
    def _follow(self) -> None:
        """Go to the state that the chosen follower leads to."""
        kgram, rows = self.followers.kgram, self.model.listing
        if rows and self.follow_button.isEnabled():
            units = rows.kgrams.units
            follower, _ = kgram.followers[max(0, self.follower_view.currentIndex().row())]
            symbols = [*units.symbols(kgram.gram), *units.symbols(follower)][1:]
            target = units.spell(symbols)
            low, high = units.rows_starting(rows.kgrams.table, self.filter.text())
            if not low <= rows.kgrams.table.span(symbols)[0] < high:
                self.filter.clear()
                self._list(target)
            elif self._table.busy:  # The rows on show are about to be replaced.
                self._list(target)
            else:
                self._table.ask(lambda *_: rows.row_of(target) or 0, self._select, self.notice.error)

    def _export(self) -> None:
        """A row for each k-gram and follower."""
        if rows := self.model.listing:
            kgrams = rows.kgrams
            self.saver.table(
                f"Order {kgrams.order} table", kgrams.csv_header, rows.csv_rows, len(kgrams.table)
            )
