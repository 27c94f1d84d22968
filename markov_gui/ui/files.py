"""Saving and exporting for every tab: ask where, write in the background, say how it went."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QLocale, QMimeData, QObject, QStandardPaths
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from markov_gui.core.library.saving import replacing, save_text
from markov_gui.core.library.spreadsheets import Row, save_csv
from markov_gui.core.progress import Progress
from markov_gui.ui.jobs import Failure
from markov_gui.ui.painting import png
from markov_gui.ui.studio import Studio
from markov_gui.ui.widgets.notice import Notice

T = TypeVar("T")

_OPENED, _SAVED = "texts.folder", "saving.folder"
_TEXT_SUFFIXES = ("txt", "text", "md")
_TABLE_SUFFIXES = ("csv", "txt")


class Saver(QObject):
    """A tab's way to write files, each in its turn. A failure shows in that tab's notice."""

    def __init__(self, studio: Studio, notice: Notice) -> None:
        super().__init__(notice)
        self.studio = studio
        self.notice = notice
        self._texts = studio.jobs.worker("Saving", cancellable=False, queued=True)
        self._tables = studio.jobs.worker("Exporting", queued=True)
        self._copies = studio.jobs.worker("Copying")
        self.exporting: list[Path] = []
        """The tables that are being written, or wait to be."""

    def text(self, name: str, content: str) -> None:
        if path := self._destination(name, _TEXT_SUFFIXES, "Text files"):
            self._texts.submit(
                lambda progress: save_text(path, content, progress),
                lambda _: self._saved(path),
                self.notice.error,
            )

    def picture(self, name: str, image: QImage) -> None:
        self._file(name, "png", "Pictures", lambda _: png(image))

    def pdf(self, name: str, make: Callable[[Progress], bytes]) -> None:
        self._file(name, "pdf", "PDF documents", make)

    def _file(self, name: str, suffix: str, kind: str, make: Callable[[Progress], bytes]) -> None:
        """Save what `make` gives in the background. `kind` names such files in the dialog: "Pictures"."""

        def write(path: Path, progress: Progress) -> None:
            data = make(progress)
            with replacing(path) as file:
                file.buffer.write(data)

        if path := self._destination(name, (suffix,), kind):
            self._texts.submit(partial(write, path), lambda _: self._saved(path), self.notice.error)

    def copy(self, work: Callable[[Progress], T], packed: Callable[[T], QMimeData], remark: str) -> None:
        """Put what `work` gives in the background on the clipboard, and make this remark."""

        def copied(result: T) -> None:
            QApplication.clipboard().setMimeData(packed(result))
            self.studio.notified.emit(remark)

        self._copies.submit(work, copied, self.notice.error)

    def table(self, name: str, header: Row, rows: Callable[[], Iterable[Row]], total: int) -> None:
        """Export a CSV file. `rows` is called in the background, so it must use only unchanging values."""
        if path := self._destination(name, _TABLE_SUFFIXES, "Spreadsheets"):
            self.exporting.append(path)
            decimal = decimal_mark()
            self._tables.submit(
                lambda progress: save_csv(path, header, rows(), total, progress, decimal),
                lambda _: self._saved(self.exporting.pop(0)),
                self._not_exported,
            )

    def _destination(self, name: str, suffixes: tuple[str, ...], kind: str) -> Path | None:
        """Where the user chooses, but never under a name that claims another format, such as `out.png`."""
        path = choose_path(self.notice, name, suffixes[0], kind)
        if not path or path.suffix[1:].lower() in ("", *suffixes):
            return path
        # The dialog has not asked about replacing a file of the longer name, so none is replaced.
        names = (f"{path.name}{f' ({n})' * (n > 1)}.{suffixes[0]}" for n in count(1))
        paths = map(path.with_name, names)
        return next(free for free in paths if not os.path.lexists(free) and free not in self.exporting)

    def _saved(self, path: Path) -> None:
        self.studio.notified.emit(f"Saved {path.name}")

    def _not_exported(self, failure: Failure) -> None:
        if failure.cancelled:
            self.notice.error(f"{failure.message} Not saved: {', '.join(p.name for p in self.exporting)}.")
            self.exporting.clear()
        else:
            del self.exporting[0]
            self.notice.error(failure)


def local_paths(data: QMimeData) -> list[Path]:
    """The files among what was pasted or dropped."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def decimal_mark() -> str:
    """As the user's spreadsheet expects it."""
    return "," if QLocale().decimalPoint() == "," else "."


def choose_path(parent: QWidget, name: str, suffix: str, kind: str) -> Path | None:
    """Ask where to save. The dialog adds the suffix itself, so it also asks before replacing that file."""
    name = "".join("-" if character in '\\/:*?"<>|' else character for character in name)[:100]
    dialog = QFileDialog(parent.window(), "Save", _folder(parent, _SAVED), f"{kind} (*.{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(f"{name}.{suffix}")
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if chosen:
        _remember(parent, _SAVED, chosen)
    return chosen


def choose_file(parent: QWidget, title: str) -> Path | None:
    """Ask for a file to open."""
    name, _ = QFileDialog.getOpenFileName(parent.window(), title, _folder(parent, _OPENED))
    return next(iter(_opened(parent, [name])), None)


def choose_files(parent: QWidget, title: str, filters: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent.window(), title, _folder(parent, _OPENED), filters)
    return _opened(parent, names)


def choose_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent.window(), title, _folder(parent, _OPENED))
    return next(iter(_opened(parent, [name])), None)


def _opened(parent: QWidget, names: list[str]) -> list[Path]:
    paths = [Path(name) for name in names if name]
    if paths:
        _remember(parent, _OPENED, paths[0])
    return paths


def _folder(parent: QWidget, key: str) -> str:
    """Where the last dialog of this kind ended, if that is still there."""
    studio = _studio_of(parent)
    last: str = studio.store.get(key, "") if studio else ""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return last if last and Path(last).is_dir() else documents


def _remember(parent: QWidget, key: str, path: Path) -> None:
    if studio := _studio_of(parent):
        studio.store.put(key, str(path.parent))


def _studio_of(owner: QObject | None) -> Studio | None:
    while owner and not isinstance(getattr(owner, "studio", None), Studio):
        owner = owner.parent()
    return getattr(owner, "studio", None)
