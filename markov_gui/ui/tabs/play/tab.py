"""Three games, each a small tab of its own."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QTabWidget

from markov_gui.ui import theme
from markov_gui.ui.studio import Studio
from markov_gui.ui.tab import Tab
from markov_gui.ui.tabs.play.along import WriteAlong
from markov_gui.ui.tabs.play.game import RealOrMachine
from markov_gui.ui.tabs.play.likeness import SoundAlike
from markov_gui.ui.widgets.layout import column
from markov_gui.ui.widgets.segments import Segments


class PlayTab(Tab):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.along, self.likeness, self.game = WriteAlong(studio), SoundAlike(studio), RealOrMachine(studio)
        self._games: list[Tab] = [self.along, self.likeness, self.game]
        self.games = QTabWidget()
        self.games.setTabBar(Segments([], "Games"))
        for game, title in zip(
            self._games, ["Write along", "Who do I sound like?", "Real or machine?"], strict=True
        ):
            self.games.addTab(game, title)
            if inside := game.layout():
                inside.setContentsMargins(0, theme.GAP + theme.TIGHT, 0, 0)
        self.games.currentChanged.connect(self.needs_changed)
        self.games.tabBarClicked.connect(self._clicked)
        self.setLayout(column(self.games))

    @property
    def _current(self) -> Tab:
        return self._games[self.games.currentIndex()]

    @Slot(int)
    def _clicked(self, index: int) -> None:
        if index >= 0:
            self.games.setCurrentIndex(index)
            self.take_focus()

    def take_focus(self) -> None:
        self._current.take_focus()

    def uses_volumes(self) -> bool:
        return self._current.uses_volumes()

    def act(self) -> None:
        self._current.act()

    def save(self) -> None:
        self._current.save()

    def options(self) -> dict[str, Any]:
        return {"game": self.games.currentIndex()}

    def restore(self, options: Mapping[str, Any]) -> None:
        self.games.setCurrentIndex(options.get("game", 0))
