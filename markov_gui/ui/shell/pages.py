"""The tabs, each imported and made when it is first opened."""

import importlib
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal, Slot
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from markov_gui.ui import theme
from markov_gui.ui.shell.memory import MemoryBar
from markov_gui.ui.shell.scroller import Scroller
from markov_gui.ui.shell.status import Activity, Remark
from markov_gui.ui.studio import Studio
from markov_gui.ui.tab import Tab
from markov_gui.ui.widgets.layout import column, key_name, panel, row
from markov_gui.ui.widgets.segments import Segments

TABS = {
    "generate": "Write new passages in the style of the ticked texts",
    "play": "Write along, find who you sound like, and spot the machine",
    "repair": "Restore a message that has lost some letters",
    "spelling": "Check and correct spelling",
    "concordance": "See every use of a word or phrase",
    "table": "See the counts that the model is made of",
}


class _Titles(Segments):
    """Segments that the stylesheet draws as underlined words."""

    def tabSizeHint(self, index: int) -> QSize:
        return self.size_for(index, 1.1) + QSize(0, theme.TIGHT)

    def minimumTabSizeHint(self, index: int) -> QSize:
        return QSize(2 * theme.WIDE, self.tabSizeHint(index).height())


class Pages(QWidget):
    needs_changed = Signal()
    """The tab in view has changed, or what it uses has."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.memory = MemoryBar(studio)
        self.made: dict[str, Tab] = {}
        self.titles = _Titles(map(str.title, TABS), "Tabs")
        self.titles.setElideMode(Qt.TextElideMode.ElideRight)
        self.activity = Activity(studio)
        self.tools = row(gap=0)
        """For the window's own buttons, which make way for the work in progress."""
        tools = panel(self.tools)
        self.activity.shown.connect(tools.setHidden)
        self.stack = QStackedWidget()
        self._layouts: dict[str, QVBoxLayout] = {}
        for number, (name, tip) in enumerate(TABS.items()):
            self._layouts[name] = column()
            self.stack.addWidget(Scroller(self._layouts[name]))
            self.titles.setTabToolTip(number, f"{tip} ({key_name(f'Ctrl+{number + 1}')})")
        heading = row(self.titles, None, (self.activity, 9), tools, gap=0)
        header = panel(heading)
        header.setObjectName("header")
        header.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setLayout(layout := column(header, (self.stack, 1), gap=theme.GAP + 2))
        layout.setContentsMargins(theme.WIDE, theme.TIGHT, theme.WIDE, theme.GAP + theme.TIGHT)
        self.remark = Remark(studio, self)
        self.titles.currentChanged.connect(self._arrange)
        self.titles.currentChanged.connect(self.remark.hide)
        self.titles.tabBarClicked.connect(self._clicked)

    @property
    def name(self) -> str:
        return list(TABS)[self.titles.currentIndex()]

    @property
    def current(self) -> Tab:
        if self.name not in self.made:
            module = importlib.import_module(f"markov_gui.ui.tabs.{self.name}")
            tab: Tab = getattr(module, f"{self.name.title()}Tab")(self._studio)
            self.made[self.name] = tab
            options: dict[str, Any] = self._studio.store.get(f"tab.{self.name}", {})
            tab.restore(options)
            tab.needs_changed.connect(self._arrange)
            self._layouts[self.name].addWidget(tab, 1)
            tab.show()
        return self.made[self.name]

    def open(self, name: str) -> Tab:
        """Go to a tab, ready for typing. The arrow keys do not come here: they stay on the row of tabs."""
        self.titles.setCurrentIndex(list(TABS).index(name))
        self._arrange()
        self.current.take_focus()
        return self.current

    def step(self, by: int) -> None:
        self.open(list(TABS)[(self.titles.currentIndex() + by) % len(TABS)])

    @Slot(int)
    def _clicked(self, index: int) -> None:
        if index >= 0:
            self.open(list(TABS)[index])

    @Slot()
    def _arrange(self) -> None:
        self.stack.setCurrentIndex(self.titles.currentIndex())
        tab, holder = self.current, self.current.memory_holder
        place = holder.layout() if holder else self._layouts[self.name]
        if isinstance(place, QBoxLayout) and place.indexOf(self.memory) < 0 and tab.uses_order():
            place.insertWidget(0, self.memory)
            QWidget.setTabOrder(_focus_before(holder) if holder else self.titles, self.memory.slider)
            QWidget.setTabOrder(self.memory.slider, self.memory.unit)
        self.memory.serve(tab)
        if holder:
            holder.setVisible(tab.uses_order())
        self.needs_changed.emit()


def _focus_before(widget: QWidget) -> QWidget:
    """The nearest earlier widget that the Tab key stops at."""
    before = widget
    while (earlier := before.previousInFocusChain()) and earlier is not widget:
        before = earlier
        if before.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.isAncestorOf(before):
            break
    return before
