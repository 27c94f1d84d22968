"""The commands that hand out a widget's table or drawing, and the menu that offers them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Protocol, cast

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from markov_gui.core.text.corpus import Corpus
from markov_gui.ui.files import Saver, decimal_mark
from markov_gui.ui.handouts.cells import ModelTable, Snapshot
from markov_gui.ui.handouts.clipboard import clipboard_forms, mime_data
from markov_gui.ui.handouts.drawing import Drawing, pdf, picture
from markov_gui.ui.handouts.reading import SnapshotReader
from markov_gui.ui.handouts.table_drawing import table_drawing, table_pages
from markov_gui.ui.tab import Tab
from markov_gui.ui.widgets.layout import menu_button

MOST_CELLS = 1_000_000
"""Of a table that is copied or saved as it is shown."""
PICTURE_ROWS = 40
PDF_ROWS = 2_000
_NAMED_TEXTS = 6
_COPY_KEYS = "Ctrl+Shift+C"


class _Source(Protocol):
    def handout(self) -> Drawing | ModelTable: ...


class _Handout:
    """What a widget shows now, and the things that can be done with it, through its tab's `Saver`."""

    def __init__(self, widget: QWidget, saver: Saver) -> None:
        made = cast(_Source, widget).handout()
        self.content = replace(made, details=made.details or _details(widget))
        self._saver = saver

    def copy(self) -> None:
        def laid_out(snapshot: Snapshot) -> None:
            work = partial(clipboard_forms, snapshot, decimal_mark())
            self._saver.copy(
                work, lambda forms: mime_data(*forms), f"Copied the table ({snapshot.total:,} rows)"
            )

        if isinstance(self.content, Drawing):
            QApplication.clipboard().setImage(picture(self.content))
            self._saver.studio.notified.emit("Copied the picture")
        else:
            self._read_all(self.content, laid_out)

    def save_picture(self) -> None:
        def save(drawing: Drawing) -> None:
            self._saver.picture(drawing.title, picture(drawing))

        if isinstance(self.content, Drawing):
            save(self.content)
        else:
            self._read_some(self.content, PICTURE_ROWS, lambda snapshot: save(table_drawing(snapshot)))

    def save_pdf(self) -> None:
        save = partial(self._saver.pdf, self.content.title)
        if isinstance(self.content, Drawing):
            document = pdf([self.content])  # Here, since its `paint` may read a widget.
            save(lambda _: document)
        else:
            self._read_some(
                self.content,
                PDF_ROWS,
                lambda snapshot: save(lambda progress: pdf(table_pages(snapshot), progress)),
            )

    def save_csv(self) -> None:
        def save(snapshot: Snapshot) -> None:
            decimal = decimal_mark()
            rows = ([cell.value(decimal) for cell in row] for row in snapshot.rows)
            self._saver.table(snapshot.title, snapshot.headers, lambda: rows, snapshot.total)

        assert isinstance(self.content, ModelTable)
        if self.content.export:
            self.content.export()
        else:
            self._read_all(self.content, save)

    @property
    def is_empty(self) -> bool:
        content = self.content
        return not (content.model.rowCount() if isinstance(content, ModelTable) else content.height)

    def _read_all(self, table: ModelTable, done: Callable[[Snapshot], None]) -> None:
        rows, most = table.model.rowCount(), MOST_CELLS // max(1, len(table.columns))
        if rows > most:
            advice = "Save it for a spreadsheet instead." if table.export else "Tick fewer or shorter texts."
            self._saver.notice.error(f"That table has {rows:,} rows, and the limit is {most:,}. {advice}")
        else:
            self._read(table, range(rows), False, done)

    def _read_some(self, table: ModelTable, most: int, done: Callable[[Snapshot], None]) -> None:
        """All the rows if they are few enough, and otherwise those from the first in view."""
        total = table.model.rowCount()
        first = max(0, min(table.top_row, total - most))
        self._read(table, range(first, min(first + most, total)), True, done)

    def _read(self, table: ModelTable, rows: range, bars: bool, done: Callable[[Snapshot], None]) -> None:
        saver = self._saver
        SnapshotReader(
            table,
            rows,
            bars,
            done,
            lambda share: saver.studio.notified.emit(f"Reading the table… {share:.0%}"),
            lambda: saver.notice.error(
                "The table changed while it was being read, so it was not copied or saved."
            ),
        ).start()


def offer_handouts(widget: QWidget) -> None:
    """Give a widget that has a `handout` method the context menu, and the keys that copy it whole."""

    def pop_up(place: QPoint) -> None:
        menu = QMenu(widget)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        _fill(menu, widget)
        menu.popup(getattr(widget, "viewport", lambda: widget)().mapToGlobal(place))

    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(pop_up)
    copying = QAction(widget)
    copying.setShortcut(QKeySequence(_COPY_KEYS))
    copying.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    copying.triggered.connect(lambda: copy_handout(widget))
    widget.addAction(copying)


def handout_button(
    shown: Callable[[], QWidget], others: Callable[[], Mapping[str, QWidget]] = dict
) -> QPushButton:
    """A button with the same menu for whichever widget is `shown`, and a titled submenu for any `others`."""

    def fill() -> None:
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        _fill(menu, shown())
        for title, widget in others().items():
            _fill(menu.addMenu(title), widget)

    menu = QMenu()
    menu.aboutToShow.connect(fill)
    return menu_button("Share", menu, "Copy this, or save it as a picture, a PDF or for a spreadsheet")


def copy_handout(widget: QWidget) -> None:
    _do(widget, _Handout.copy)


def save_handout(widget: QWidget) -> None:
    """What Ctrl+S should do: a table goes to a spreadsheet's file, and a drawing to a picture."""
    _do(widget, _Handout.save_csv if _is_table(widget) else _Handout.save_picture)


def _fill(menu: QMenu, widget: QWidget) -> None:
    menu.clear()
    table = _is_table(widget)
    commands = {
        "&Copy whole table" if table else "&Copy picture": _Handout.copy,
        "Save as &picture…": _Handout.save_picture,
        "Save as P&DF…": _Handout.save_pdf,
    } | ({"Save for a &spreadsheet…": _Handout.save_csv} if table else {})
    possible = _handout(widget) is not None
    for title, command in commands.items():
        action = menu.addAction(title)
        action.setEnabled(possible)
        action.triggered.connect(lambda _=False, command=command: _do(widget, command))


def _is_table(widget: QWidget) -> bool:
    return isinstance(cast(_Source, widget).handout(), ModelTable)


def _do(widget: QWidget, command: Callable[[_Handout], None]) -> None:
    if handout := _handout(widget):
        command(handout)


def _handout(widget: QWidget) -> _Handout | None:
    """With the nearest `Saver`, unless there is nothing to hand out."""
    saver = next(filter(None, (ancestor.findChild(Saver) for ancestor in _ancestors(widget))), None)
    handout = saver and _Handout(widget, saver)
    return handout if handout and not handout.is_empty else None


def _ancestors(widget: QWidget | None) -> Iterator[QWidget]:
    while widget is not None:
        yield widget
        widget = widget.parentWidget()


def named_texts(corpus: Corpus) -> str:
    more = len(corpus.texts) - _NAMED_TEXTS
    return ", ".join(text.title for text in corpus.texts[:_NAMED_TEXTS]) + f" and {more} more" * (more > 0)


def details_of(corpus: Corpus, order: int, by_words: bool) -> str:
    return f"{named_texts(corpus)} · order {order}, {'words' if by_words else 'letters'}"


def _details(widget: QWidget) -> str:
    """The ticked texts, and the order if it matters to this widget's tab."""
    tab = next((ancestor for ancestor in _ancestors(widget) if isinstance(ancestor, Tab)), None)
    if tab is None or tab.studio.corpus is None:
        return ""
    studio, corpus = tab.studio, tab.studio.corpus
    if not tab.uses_order():
        return named_texts(corpus)
    if tab.uses_auto() and studio.auto:
        return f"{named_texts(corpus)} · Auto"
    by_words = tab.uses_words() and studio.by_words
    return details_of(corpus, studio.word_order if by_words else studio.order, by_words)
