"""The tabs, each imported and made when it is first opened."""

import importlib
from typing import Any

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QScrollArea, QTabWidget, QVBoxLayout, QWidget

from markov_gui.ui.shell.memory import MemoryBar
from markov_gui.ui.studio import Studio
from markov_gui.ui.tab import Tab

TABS = {
    "generate": "Write new passages in the style of the ticked texts",
    "repair": "Restore a message that has lost some letters",
    "spelling": "Check and correct spelling",
    "concordance": "See every use of a word or phrase",
    "table": "See the counts that the model is made of",
    "play": "Write along, find who you sound like, and spot the machine",
}


class Pages(QTabWidget):
    needs_changed = Signal()
    """The tab in view has changed, or what it uses has."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.memory = MemoryBar(studio)
        self.made: dict[str, Tab] = {}
        self._layouts: dict[str, QVBoxLayout] = {}
        self.tabBar().setAccessibleName("Tabs")
        for number, (name, tip) in enumerate(TABS.items()):
            content = QWidget()
            self._layouts[name] = layout = QVBoxLayout(content)
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
            # When zoomed far in, a tab scrolls instead of pushing the window off the screen.
            page = QScrollArea(widgetResizable=True)
            page.setFrameShape(QScrollArea.Shape.NoFrame)
            page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            page.setWidget(content)
            self.addTab(page, name.title())
            self.setTabToolTip(number, f"{tip} (Ctrl+{number + 1})")
        self.currentChanged.connect(self._arrange)
        self.tabBarClicked.connect(self._clicked)

    @property
    def name(self) -> str:
        return list(TABS)[self.currentIndex()]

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
        self.setCurrentIndex(list(TABS).index(name))
        self._arrange()
        self.current.take_focus()
        return self.current

    @Slot(int)
    def _clicked(self, index: int) -> None:
        if index >= 0:
            self.open(list(TABS)[index])

    @Slot()
    def _arrange(self) -> None:
        tab, layout = self.current, self._layouts[self.name]
        if layout.indexOf(self.memory) < 0:
            layout.insertWidget(0, self.memory)
            QWidget.setTabOrder(self.tabBar(), self.memory.slider)
            QWidget.setTabOrder(self.memory.slider, self.memory.unit)
        self.memory.serve(tab)
        self.needs_changed.emit()
