"""A window that shows a text as it was read, and lets the user pick another encoding for it."""

import codecs
import re
from dataclasses import dataclass

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QDialog, QWidget

from markov_gui.core.library.entries import Entry
from markov_gui.core.library.reading.encodings import ENCODINGS, encoding_title
from markov_gui.core.library.reading.formats import PLAIN
from markov_gui.core.library.texts import Library
from markov_gui.core.progress import Progress
from markov_gui.core.text.corpus import Text, pieces
from markov_gui.ui import theme
from markov_gui.ui.studio import Studio
from markov_gui.ui.texts.choice import TextChoice
from markov_gui.ui.texts.wording import description
from markov_gui.ui.widgets.combo_box import ComboBox
from markov_gui.ui.widgets.layout import button, column, panel, row
from markov_gui.ui.widgets.notice import Label, Notice
from markov_gui.ui.widgets.source_view import SourceView

_NOT_ASCII = re.compile(r"[^\0-\x7f\xa0]")


@dataclass(frozen=True)
class _Preview:
    entry: Entry
    text: Text
    telling: str
    """The words around the first character that depends on the encoding."""


class TextDialog(QDialog):
    recoded = Signal()

    def __init__(self, studio: Studio, library: Library, choice: TextChoice, parent: QWidget) -> None:
        super().__init__(parent)
        self._library, self._choice = library, choice
        self._worker = studio.jobs.worker("Reading")
        self._entry: Entry | None = None
        self.about, self.telling, self.notice = Label("", "quiet"), Label(), Notice()
        self.source = SourceView(studio, "The text as it was read", "Reading…")
        self.encoding = ComboBox("Encoding")
        choosing = row(Label("If letters look wrong, read it as", wrap=False), self.encoding, None)
        self._recoding = panel(column(choosing, self.telling))
        closing = row(None, button("Close", self.close))
        self.setLayout(
            column(self.about, self._recoding, self.notice, (self.source, 1), closing, margin=theme.MARGIN)
        )
        self.resize(760, 600)
        self.encoding.currentIndexChanged.connect(self._recode)

    def show_entry(self, entry: Entry) -> None:
        self._show(_Preview(entry, Text(entry.title, ""), ""))
        choice = self._choice
        self._worker.submit(lambda progress: _preview(choice, entry, progress), self._show, self.notice.error)
        self.open()

    def done(self, result: int) -> None:
        self._worker.drop()
        self.source.clear()
        self.recoded.emit()  # A change may have been stored just before its job was dropped.
        super().done(result)

    def _show(self, preview: _Preview) -> None:
        self._entry = preview.entry
        self.source.show_span(preview.text, 0, 0)
        copy = preview.entry.copy
        self.setWindowTitle(preview.entry.title)
        self.notice.clear()
        tidied = ", tidied" if copy and self._choice.cleaning.tidy else ""
        size = f" · {len(preview.text.content):,} characters{tidied}" if preview.text.content else ""
        self.about.setText(description(preview.entry) + size)
        self.telling.setText(preview.telling and f"For example: …{preview.telling}…")
        self._recoding.setVisible(bool(copy and copy.format == PLAIN))
        if copy:
            current = codecs.lookup(copy.encoding).name.removesuffix("-sig")
            self.encoding.offer({name: encoding_title(name) for name in (*ENCODINGS, current)}, current)

    @Slot()
    def _recode(self) -> None:
        if self._entry and (copy := self._entry.copy):
            library, choice, encoding = self._library, self._choice, self.encoding.currentData()

            def recode(progress: Progress) -> _Preview:
                return _preview(choice, Entry.of(library.own.recode(copy, encoding, progress)), progress)

            self._worker.submit(recode, self._recoded, self.notice.error)

    def _recoded(self, preview: _Preview) -> None:
        self._show(preview)
        self.recoded.emit()


def _preview(choice: TextChoice, entry: Entry, progress: Progress) -> _Preview:
    text = choice.read(entry, progress)
    for piece in pieces(text.content, progress):
        if not piece.isascii() and (found := _NOT_ASCII.search(piece)):
            around = piece[max(0, found.start() - 30) : found.start() + 50]
            return _Preview(entry, text, " ".join(around.split()))
    return _Preview(entry, text, "")
