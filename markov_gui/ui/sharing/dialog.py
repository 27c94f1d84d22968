"""A look at the picture, with the ways to send it."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Slot
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from markov_gui.core.library.titles import first_words
from markov_gui.ui import theme
from markov_gui.ui.files import Saver
from markov_gui.ui.sharing.pdf import pdf
from markov_gui.ui.sharing.picture import abridged, render
from markov_gui.ui.sharing.postcard import Postcard
from markov_gui.ui.studio import Studio
from markov_gui.ui.widgets.layout import button, column, row
from markov_gui.ui.widgets.notice import Label, Notice
from markov_gui.ui.widgets.segments import Segments


class _Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setMinimumSize(240, 240)

    def sizeHint(self) -> QSize:
        return QSize(440, 440)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            return
        ratio = self.devicePixelRatioF()
        small = self.image.scaled(
            self.size() * ratio,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        box = QRectF(0, 0, small.width() / ratio, small.height() / ratio)
        box.moveTo(round((self.width() - box.width()) / 2), round((self.height() - box.height()) / 2))
        corners = QPainterPath()
        corners.addRoundedRect(box, theme.RADIUS, theme.RADIUS)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(corners)
            painter.drawImage(box, small)


class ShareDialog(QDialog):
    """Make one, and `present` it as often as is needed."""

    def __init__(self, studio: Studio, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Share")
        self.postcard = Postcard("")
        self.preview, self.notice = _Preview(), Notice()
        self.scheme = Segments(["Light", "Dark"], "The picture’s colours")
        self.copy_picture = button("Copy picture", self._copy_picture, main=True, icon="copy")
        self.save_picture = button("Save picture…", self._save_picture, icon="image")
        self.copy_text = button(
            "Copy as text", self._copy_text, "The words, with their credit", icon="text-align-left"
        )
        self.save_pdf = button("Save as PDF…", self._save_pdf, icon="file-text")
        self.done_button = button("Done", self.accept)
        self._saver = Saver(studio, self.notice)
        ways = column(
            Label("Show it to a friend", role="heading", wrap=False),
            self.scheme,
            *(self.copy_picture, self.save_picture, self.copy_text, self.save_pdf),
            self.notice,
            None,
            self.done_button,
        )
        ways.insertSpacing(2, theme.GAP)
        self.setLayout(row((self.preview, 1), ways, gap=theme.WIDE, margin=theme.WIDE))
        self.scheme.setCurrentIndex(theme.is_dark())
        self.scheme.currentChanged.connect(self._draw)
        studio.notified.connect(self._echo)

    def present(self, postcard: Postcard) -> None:
        self.postcard = postcard
        self._draw()
        self.preview.setAccessibleName(f"A picture of: {postcard.text[:300]}")
        cut = abridged(postcard) is not postcard
        self.notice.hint("The picture holds the beginning. The text and the PDF hold it all." * cut)
        self.copy_picture.setFocus()
        self.open()

    @Slot()
    def _draw(self) -> None:
        self.preview.image = render(self.postcard, dark=bool(self.scheme.currentIndex()))
        self.preview.update()

    @Slot(str)
    def _echo(self, remark: str) -> None:
        """The status bar is out of sight, or of mind, while this is open."""
        if self.isVisible():
            self.notice.hint(f"✓ {remark}")

    def _name(self) -> str:
        return first_words(self.postcard.text, 40).strip("…“”\"'. ") or "Markov Studio"

    def _copy_picture(self) -> None:
        QApplication.clipboard().setImage(self.preview.image)
        self._echo("Copied. Paste it into a message.")

    def _copy_text(self) -> None:
        QApplication.clipboard().setText(self.postcard.as_text())
        self._echo("Copied the words.")

    def _save_picture(self) -> None:
        self._saver.picture(self._name(), self.preview.image)

    def _save_pdf(self) -> None:
        self._saver.pdf(self._name(), partial(pdf, [self.postcard], self._name()))
