"""The shelf's rows: each text under its group, with a tick, and its speakers beneath it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractListModel, Qt, Signal

from markov_gui.core.library.entries import Entry, Outline
from markov_gui.core.library.samples import Sample
from markov_gui.ui.texts.wording import description, short_title, summary
from markov_gui.ui.widgets.notice import tooltip
from markov_gui.ui.widgets.table_model import DISPLAY, ROOT, TOOLTIP, Index, percent

_EDIT = int(Qt.ItemDataRole.EditRole)
_TICK = int(Qt.ItemDataRole.CheckStateRole)
_DESCRIPTION = int(Qt.ItemDataRole.AccessibleDescriptionRole)
_TICKABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable
_MOST_SPEAKERS = 200


@dataclass(frozen=True)
class ShelfRow:
    entry: Entry
    title: str
    note: str
    """The line under the title."""
    heading: str
    """The name of its group, if it is the first of it."""
    voice: int | None
    """Its place among the ticked texts."""
    share: float | None
    """Of the mix, where shares count."""
    speakers: int
    """How many it offers to unfold."""
    unfolded: bool


class TextsModel(QAbstractListModel):
    """It changes nothing itself: a tick or a new title is a request, which may be turned down."""

    toggle_requested = Signal(str)
    rename_requested = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[ShelfRow] = ()
        self.entries: Sequence[Entry] = ()
        """The texts, without their speakers."""
        self.ticked: Sequence[Entry] = ()
        self.shares: Mapping[str, float] = {}
        self.outlines: Mapping[str, Outline] = {}
        self.unfolded: set[str] = set()

    def arrange(self) -> None:
        """Make the rows again, after a change to what they are made from."""
        rows = self._arranged()
        if [row.entry.key for row in rows] != [row.entry.key for row in self.rows]:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
        elif rows != self.rows:
            self.rows = rows
            self.dataChanged.emit(self.index(0), self.index(len(rows) - 1))

    def _arranged(self) -> list[ShelfRow]:
        voices = {entry.key: voice for voice, entry in enumerate(self.ticked)}
        heard: dict[str, list[Entry]] = {}
        for entry in self.ticked:
            if entry.parent:
                heard.setdefault(entry.parent.key, []).append(entry)
        rows, last_group = [], ""

        def add(entry: Entry, heading: str = "", speakers: int = 0) -> None:
            share, key = self.shares.get(entry.key), entry.key
            note = summary(entry, self.outlines.get(key)) if share is None else f"{percent(share)} of the mix"
            title = short_title(entry)
            rows.append(
                ShelfRow(entry, title, note, heading, voices.get(key), share, speakers, key in self.unfolded)
            )

        for entry in sorted(self.entries, key=lambda entry: not entry.copy):
            group, key = entry.source.group if isinstance(entry.source, Sample) else "Mine", entry.key
            speakers = self.outlines[key].speakers if key in self.outlines else ()
            offers = len(speakers) > 1 and (key in voices or key in heard or key in self.unfolded)
            add(entry, group if group != last_group else "", len(speakers) * offers)
            listed = speakers[:_MOST_SPEAKERS] if offers and key in self.unfolded else ()
            counted = {speaker.key: speaker for speaker in speakers} if key in heard else {}
            for speaker in {speaker.key: speaker for speaker in (*listed, *heard.get(key, ()))}.values():
                add(counted.get(speaker.key, speaker))
            last_group = group
        return rows

    def index_of(self, key: str) -> Index:
        return next((self.index(n) for n, row in enumerate(self.rows) if row.entry.key == key), ROOT)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return _TICKABLE | Qt.ItemFlag.ItemIsEditable if self.rows[index.row()].entry.copy else _TICKABLE

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, _EDIT, _TICK, TOOLTIP, _DESCRIPTION) or not index.isValid():
            return None
        row = self.rows[index.row()]
        if role == _TICK:
            return Qt.CheckState.Unchecked if row.voice is None else Qt.CheckState.Checked
        if role == TOOLTIP:
            return tooltip(f"{row.entry.title}\n{description(row.entry)}")
        return row.note if role == _DESCRIPTION else row.entry.title

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if not index.isValid():
            return False
        entry = self.rows[index.row()].entry
        if role == _TICK and Qt.CheckState(value) != self.data(index, _TICK):
            self.toggle_requested.emit(entry.key)
        elif role == _EDIT and entry.copy and value != entry.title:
            self.rename_requested.emit(entry.key, value)
        else:
            return False
        return True
