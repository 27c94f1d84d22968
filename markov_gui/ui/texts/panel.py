"""The panel's layout, and what each of its buttons does."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from markov_gui.core.errors import UserError
from markov_gui.core.library import samples
from markov_gui.core.library.adding import add_files, add_text, adopt_strays
from markov_gui.core.library.entries import Added, Entry
from markov_gui.core.library.reading.formats import ENDINGS
from markov_gui.core.library.reading.tidying import Cleaning
from markov_gui.core.library.store.removed import DAYS
from markov_gui.core.library.texts import Library
from markov_gui.core.library.titles import first_words
from markov_gui.core.progress import Progress
from markov_gui.ui import files, theme
from markov_gui.ui.jobs import Failure, Worker
from markov_gui.ui.studio import FULL_VOLUME, Studio
from markov_gui.ui.texts.choice import TextChoice
from markov_gui.ui.texts.dialog import TextDialog
from markov_gui.ui.texts.menu import TextMenu
from markov_gui.ui.texts.messages import Messages
from markov_gui.ui.texts.model import TextsModel
from markov_gui.ui.texts.slider_settings import SliderSettings
from markov_gui.ui.texts.ticks import Ticks
from markov_gui.ui.texts.view import TextsView
from markov_gui.ui.texts.wording import description
from markov_gui.ui.widgets.layout import button, column, icon_button, key_name, row
from markov_gui.ui.widgets.notice import Label, tooltip

_PATTERNS = " ".join(f"*.{ending}" for ending in ENDINGS)
_TIDY_TIP = (
    "Drop Project Gutenberg’s header and licence, and rejoin the broken lines and words of prose."
    " Verse and plays keep their lines. Untick it to get each text back as it came."
)


class TextsPanel(QWidget):
    removed_requested = Signal()
    """Show the recently removed."""
    recovered = Signal(int)
    """This many texts that the database had lost are in the list again."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.studio = studio
        self.library = Library(studio.store)
        self.choice = TextChoice(studio, self.library)
        self.slider_settings = SliderSettings(studio, self.choice)
        self.model = TextsModel()
        self.view = TextsView(self.model)
        self.menu = TextMenu(self.view)
        self.messages = Messages()
        self.ticks = Ticks(studio, self.library, self.choice, self.view)
        self._adding = studio.jobs.worker("Opening", queued=True)
        self._pasting = studio.jobs.worker("Opening", cancellable=False, queued=True)
        """Cancel and closing spare a pasted text, which may be the only copy."""
        self._removed: list[tuple[Entry, list[str]]] = []
        """What Undo brings back, each with the ticks as they were."""
        self._fresh: tuple[Entry, ...] = ()
        """Just added, and to be previewed once they are read."""
        self._remembering = QTimer(self, singleShot=True, interval=300)
        self._lay_out()
        self._connect()

    @cached_property
    def dialog(self) -> TextDialog:
        dialog = TextDialog(self.studio, self.library, self.choice, self)
        dialog.recoded.connect(self._recoded)
        return dialog

    def start(self, paths: list[Path]) -> None:
        """Bring back the last launch's choices, and open the files from the command line."""
        store = self.studio.store
        volumes = store.get("texts.volumes", {}).items()
        self.studio.set_volumes({key: volume for key, volume in volumes if volume in range(FULL_VOLUME + 1)})
        switches = store.get("texts.cleaning", {})
        self.choice.cleaning = Cleaning(bool(switches.get("tidy", True)), bool(switches.get("collapse")))
        self._list_entries()
        if store.copies.strays():
            self._adding.submit(partial(adopt_strays, store), self._adopted, self._not_added)
        if paths:
            self.open_paths(paths)
        elif not self._adding.busy:
            self._tick_remembered()

    def open_paths(self, paths: Iterable[Path]) -> None:
        if batch := list(paths):
            self._add(self._adding, partial(add_files, self.library.own, batch))

    def add_text(self, content: str) -> None:
        self._add(self._pasting, partial(add_text, self.library.own, content))

    def choose_files(self) -> None:
        kinds = f"Texts and documents ({_PATTERNS});;All files (*)"
        self.open_paths(files.choose_files(self, "Add texts", kinds))

    def choose_folder(self) -> None:
        if folder := files.choose_folder(self, "Add a folder"):
            self.open_paths([folder])

    def paste(self) -> None:
        """Add the files or the text on the clipboard."""
        held = QApplication.clipboard().mimeData()
        if held and (paths := files.local_paths(held)):
            self.open_paths(paths)
        elif content := QApplication.clipboard().text():
            self.add_text(content)
        else:
            self.messages.clear()
            self.messages.add_errors("There is no text to paste: copy some in another program first.")

    def tick_only(self, keys: list[str]) -> None:
        self.messages.clear()
        self._fresh = ()
        self.ticks.only(keys)

    @Slot(object)
    def tick_mix(self, volumes: Mapping[str, int]) -> None:
        self.studio.volumes |= volumes  # With no signal: the old texts need no work.
        self.tick_only(list(volumes))

    def show_volumes(self, shown: bool) -> None:
        self.ticks.with_shares = shown
        self.ticks.show()

    @Slot()
    def keep(self) -> None:
        """Store the choices."""
        self._remembering.stop()
        if corpus := self.studio.corpus:
            store = self.studio.store
            store.put("texts.ticked", [text.key for text in corpus.texts])
            store.put("texts.cleaning", asdict(self.choice.cleaning))
            store.put("texts.volumes", self.studio.volumes)
            self.slider_settings.keep()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.choice.keys:
            with self._reporting():
                self._catch_up()  # Another window may have added, renamed or removed a text.

    def _lay_out(self) -> None:
        tip = "A book, an essay, a chat export or a list. Or drop a file on the window"
        self.add_button = button("Add your own text", self.choose_files, tip, icon="plus")
        tip = f"Add the text that you have copied ({key_name('Ctrl+Shift+V')})"
        self.paste_button = icon_button("clipboard-text", "Paste as a new text", self.paste, tip)
        self.read_action = self._action("Read…", self._read, "F3")
        self.rename_action = self._action("Rename", self.view.rename_current, "F2")
        self.remove_action = self._action("Remove", self._remove, "Del", "Ctrl+Backspace")
        self.undo_action = self._action("Undo remove", self._undo)
        self.undo_button = button("Undo remove", self._undo, icon="arrow-counter-clockwise")
        self.undo_button.hide()
        options = QMenu(self, toolTipsVisible=True)
        options.addAction("Add a folder of texts…", self.choose_folder)
        options.addAction("Recently removed…", self.removed_requested.emit)
        options.addSeparator()
        self.tidy = QAction("Tidy added texts", options, checkable=True, toolTip=tooltip(_TIDY_TIP))
        tip = "Turn every run of spaces and line breaks into one space"
        self.collapse = QAction("Collapse whitespace", options, checkable=True, toolTip=tip)
        options.addActions([self.tidy, self.collapse])
        self.options_button = icon_button("gear", "Tidying, folders and removed texts", lambda: None)
        self.options_button.setMenu(options)
        advice = Label("Click a title for one text.\nTick boxes to mix several.", "quiet", role="small")
        advice.setIndent(theme.GAP)
        advice.setContentsMargins(0, theme.TIGHT, 0, 0)
        top = row((self.add_button, 1), self.paste_button, gap=2)
        layout = column(
            top,
            (self.view, 1),
            self.messages,
            self.undo_button,
            row((advice, 1), self.options_button),
            gap=theme.TIGHT,
        )
        layout.setContentsMargins(10, 10, theme.TIGHT, theme.GAP)
        self.setLayout(layout)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)

    def _action(self, text: str, act: Callable[[], object], *keys: str) -> QAction:
        action = QAction(text, self.view)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: act())
        self.view.addAction(action)
        return action

    def _connect(self) -> None:
        self.view.picked.connect(lambda key: self.tick_only([key]))
        self.menu.shape_chosen.connect(lambda shape: self._amend(self.library.set_shape, shape))
        self.menu.column_chosen.connect(lambda name: self._amend(self.library.set_column, name))
        self.view.selectionModel().currentChanged.connect(self._enable_actions)
        self.model.toggle_requested.connect(self.messages.clear)
        self.model.toggle_requested.connect(self.ticks.toggle)
        self.ticks.refused.connect(self.messages.hint)
        self.model.rename_requested.connect(self._rename)
        self.ticks.shown.connect(self._show_choice)
        self.choice.failed.connect(self.messages.add_errors)
        self.tidy.toggled.connect(self._clean)
        self.collapse.toggled.connect(self._clean)
        self.choice.settled.connect(self.keep)
        self.choice.settled.connect(self._preview)
        self.studio.volumes_changed.connect(self._remembering.start)
        self.studio.memory_changed.connect(self._remembering.start)
        self.studio.mix_requested.connect(self.tick_mix)
        self._remembering.timeout.connect(self.keep)
        self.studio.store_changed.connect(self._follow_store)

    def _list_entries(self) -> None:
        self.model.entries = self.library.entries()
        self.ticks.show()

    def _catch_up(self) -> None:
        """Show the library as it is now, and read again any ticked text that has changed in it."""
        ticked = [entry.parent or entry for entry in self.choice.entries]
        self._list_entries()
        if not set(ticked) <= set(self.model.entries):
            self.choice.choose(self.choice.keys)

    @Slot()
    def _follow_store(self) -> None:
        """Something was put back or erased, or is stored at last."""
        hidden = self.library.own.removed_keys()
        self._removed = [(entry, keys) for entry, keys in self._removed if entry.key in hidden]
        self.messages.clear()
        self._catch_up()

    @Slot()
    def _show_choice(self) -> None:
        self._enable_actions()
        with QSignalBlocker(self.tidy), QSignalBlocker(self.collapse):
            self.tidy.setChecked(self.choice.cleaning.tidy)
            self.collapse.setChecked(self.choice.cleaning.collapse)

    @Slot()
    def _enable_actions(self) -> None:
        entry = self.view.current()
        self.read_action.setEnabled(entry is not None)
        for action in (self.rename_action, self.remove_action):
            action.setEnabled(bool(entry and entry.copy))
        self.undo_action.setVisible(bool(self._removed))
        self.undo_button.setVisible(bool(self._removed))

    def _tick_remembered(self) -> None:
        keys = [str(key) for key in self.studio.store.get("texts.ticked", [])]
        self.ticks.only(keys or samples.MIXES[0].keys)
        self.studio.first_launch = not keys

    def _amend(self, change: Callable[[Entry, Any], object], choice: object) -> None:
        """Change how the current text is read."""
        if entry := self.view.current():
            with self._reporting():
                self.messages.clear()
                change(entry, choice)
                self._list_entries()
                self.choice.choose(self.choice.keys)

    @Slot()
    def _clean(self) -> None:
        self.messages.clear()
        self.choice.choose(self.choice.keys, Cleaning(self.tidy.isChecked(), self.collapse.isChecked()))

    def _add(self, worker: Worker, work: Callable[[Progress], Added]) -> None:
        if self.studio.corpus and not (self._adding.busy or self._pasting.busy):
            self.messages.clear()
        worker.submit(work, self._added, self._not_added)

    def _adopted(self, adopted: Added) -> None:
        self._added(Added((), adopted.problems))
        self.recovered.emit(len(adopted.entries))

    def _added(self, added: Added) -> None:
        self._list_entries()
        if added.entries:
            self.ticks.only(added.fitting())
            self._fresh = added.entries
        elif not self.choice.keys:
            self._tick_remembered()
        self.messages.add_errors(*added.problems)

    @Slot()
    def _preview(self) -> None:
        fresh, self._fresh = self._fresh, ()
        texts = self.studio.corpus.texts if self.studio.corpus else ()
        if len(fresh) > 1:
            fit = f" The first {len(texts)} fit the limit together." if len(texts) < len(fresh) else ""
            self.messages.hint(f"Opened {len(fresh)} texts.{fit}")
        elif fresh and texts[0].key == fresh[0].key:
            self.messages.hint(f"“{first_words(texts[0].content, 80)}”\n{description(fresh[0])}")

    def _not_added(self, failure: Failure) -> None:
        self._added(Added((), (failure.message,)))

    def _read(self) -> None:
        if entry := self.view.current():
            self.dialog.show_entry(entry)

    @Slot()
    def _recoded(self) -> None:
        self.messages.clear()
        self._catch_up()

    @Slot(str, str)
    def _rename(self, key: str, title: str) -> None:
        if copy := self.model.rows[self.model.index_of(key).row()].entry.copy:
            with self._reporting():
                self.library.own.rename(copy, title)
                self._catch_up()

    def _remove(self) -> None:
        if (entry := self.view.current()) and entry.copy:
            with self._reporting():
                self.library.own.remove(entry.copy)
                self._removed.append((entry, self.choice.keys))
                self._catch_up()
                self.view.go_to(self.choice.keys[0])
                self.messages.hint(
                    f"Removed {entry.title}. File › Recently removed keeps it for {DAYS} days."
                )

    def _undo(self) -> None:
        if self._removed and (copy := self._removed[-1][0].copy):
            with self._reporting():
                self.library.own.restore(copy)
                entry, keys = self._removed.pop()
                self._list_entries()
                self.tick_only(keys if entry.key in keys else self.choice.keys)
                self.view.go_to(entry.key)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.messages.add_errors(str(error))
