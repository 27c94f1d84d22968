"""The Help menu's two pages."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QEvent, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QPushButton, QTextBrowser, QWidget

from markov_gui import __version__
from markov_gui.core.bundle import BUNDLE
from markov_gui.core.library.samples import TEXTBOOK, catalogue
from markov_gui.ui import theme
from markov_gui.ui.widgets.layout import button, column, row, scroll_kept


class HelpDialog(QDialog):
    """Its pictures are tables of tinted words, so they follow the colours and the zoom."""

    def __init__(self, parent: QWidget, title: str, html: str, action: QPushButton) -> None:
        self._html = ""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.action = action
        self.browser = QTextBrowser()
        self.browser.setAccessibleName(title)
        self.browser.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.browser.document().setDocumentMargin(theme.WIDE + theme.GAP)
        self.setLayout(
            column(self.browser, row(action, None, button("Close", self.close)), margin=theme.MARGIN)
        )
        self.resize(QSize(700, 720).boundedTo(parent.size()))
        self._html = html
        self._fill()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self._html and event.type() in (QEvent.Type.StyleChange, QEvent.Type.PaletteChange):
            self._fill()

    def _fill(self) -> None:
        with scroll_kept(self.browser):
            self.browser.document().setDefaultStyleSheet(_styles())
            self.browser.setHtml(self._html)


def _styles() -> str:
    return f"""
        h1, h2 {{ font-family: "{theme.SERIF}"; }}
        h2 {{ margin-top: 22px; margin-bottom: 0; }}
        p {{ line-height: 115%; }}
        .picture {{ background-color: {theme.colour("window").name()}; margin-top: 8px; }}
        .words {{ font-family: "{theme.SERIF}"; font-size: {theme.font("reading").pointSizeF():.1f}pt; }}
        .label, .unused {{ color: {theme.colour("quiet").name()}; }}
        .first {{ background-color: {theme.tint(0).name()}; }}
        .second {{ background-color: {theme.tint(1).name()}; }}
    """


def lesson(parent: QWidget, show_example: Callable[[], None]) -> HelpDialog:
    html = (BUNDLE / "help" / "lesson.html").read_text("utf-8")
    page = HelpDialog(
        parent, "How it works", html, button("Show the 17 letters on the Table tab", show_example)
    )
    page.action.clicked.connect(page.close)
    return page


def about(parent: QWidget) -> HelpDialog:
    licences = QUrl.fromLocalFile(BUNDLE / "licences")
    credits = "".join(
        f"<p><b>{escape(entry.title)}</b>, {escape(entry.author)}.<br>"
        f"{escape(entry.source)}. {escape(entry.licence)}.</p>"
        for entry in catalogue()
        if entry.name != TEXTBOOK
    )
    html = (
        f"<h1>Markov Studio {__version__}</h1>"
        "<p>Free software under the MIT licence. It never uses the network: "
        "your texts stay on this computer.</p>"
        "<p>It is built with Python, Qt and PySide6 (used under the LGPL, version 3), NumPy and other free "
        "libraries, fonts and word lists. Their authors and terms are in the licences folder.</p>"
        f"<h2>The bundled texts</h2>{credits}"
    )
    action = button("Show the licences", lambda: QDesktopServices.openUrl(licences))
    return HelpDialog(parent, "About Markov Studio", html, action)
