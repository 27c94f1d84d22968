"""The Table tab: four views of what the model has counted."""

from PySide6.QtCore import Slot

from markov_gui.ui.handouts import handout_button, save_handout
from markov_gui.ui.studio import Studio
from markov_gui.ui.tab import Tab
from markov_gui.ui.tabs.table.chain import ChainView
from markov_gui.ui.tabs.table.counts import CountsView
from markov_gui.ui.tabs.table.entropy import EntropyView
from markov_gui.ui.tabs.table.ladder import LadderView
from markov_gui.ui.tabs.table.view import View
from markov_gui.ui.widgets.flow import flow
from markov_gui.ui.widgets.layout import column, panel, row
from markov_gui.ui.widgets.segments import Segments
from markov_gui.ui.widgets.stack import ViewStack

_VIEWS = {
    "Counts": "Every k-gram, with what follows it",
    "Diagram": "The chain as states and arrows, and a walk on it",
    "Ladder": "Shannon’s ladder: what the texts write at rising orders",
    "How predictable?": "Bits a character at each order, and where memory turns into copying",
}


class TableTab(Tab):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.counts, self.chain = CountsView(studio), ChainView(studio)
        self.ladder, self.entropy = LadderView(studio), EntropyView(studio)
        self.views: list[View] = [self.counts, self.chain, self.ladder, self.entropy]
        self.segments = Segments(_VIEWS, "View")
        self.share = handout_button(lambda: self.view().main(), lambda: self.view().others())
        self._pages = ViewStack()
        for view in self.views:
            self._pages.addWidget(view)
        self._settings = panel(flow(self.memory_place(), *((v.field, 1) for v in self.views if v.field)))
        self.setLayout(column(row(self.segments, None, self.share), self._settings, (self._pages, 1)))
        self._turn()
        self.segments.currentChanged.connect(self._turn)

    def view(self) -> View:
        return self.views[self.segments.currentIndex()]

    def open_view(self, view: View) -> None:
        self.segments.setCurrentIndex(self.views.index(view))

    def take_focus(self) -> None:
        (self.counts.filter if self.view() is self.counts else self.view().main()).setFocus()

    def uses_order(self) -> bool:
        return self.view().uses_order()

    def uses_words(self) -> bool:
        return True

    def act(self) -> None:
        self.view().act()

    def save(self) -> None:
        save_handout(self.view().main())

    @Slot()
    def _turn(self) -> None:
        self._pages.setCurrentWidget(self.view())
        self._settings.setVisible(self.uses_order())
        for view in self.views:
            if view.field:
                view.field.setVisible(view is self.view())
        self.needs_changed.emit()
