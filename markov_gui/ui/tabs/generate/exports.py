"""Copy and Share: the ways to take a page, or part of it, out of the app."""

from functools import partial

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QMenu

from markov_gui.ui.files import Saver
from markov_gui.ui.sharing import Postcard
from markov_gui.ui.sharing.pdf import pdf
from markov_gui.ui.tab import Tab
from markov_gui.ui.tabs.generate.author import Author, form_of
from markov_gui.ui.tabs.generate.postcards import postcard_of
from markov_gui.ui.tabs.generate.stars import Stars
from markov_gui.ui.widgets.layout import button, menu_button
from markov_gui.ui.widgets.notice import Notice


class Exports(QObject):
    """Its two buttons are for the tab to lay out."""

    def __init__(self, tab: Tab, author: Author, stars: Stars, notice: Notice) -> None:
        super().__init__(tab)
        self._author, self._stars = author, stars
        self._saver = Saver(tab.studio, notice)
        self.copy = button(
            "Copy", lambda: tab.studio.copy(self._plain()), "Copy the page’s words", icon="copy"
        )
        self.copy.setAccessibleName("Copy")
        self.share = menu_button("Share", menu := QMenu(), "A picture, a PDF or a text of the whole page")
        menu.addAction("Make a picture…", lambda: tab.sharing.present(self._postcard()))
        menu.addAction("Copy with its credit", lambda: tab.studio.copy(self._postcard().as_text()))
        menu.addAction("Save as a PDF…", self.save_pdf)
        menu.addAction("Save as text…", self.save_text)
        menu.addSeparator()
        self.star_page = menu.addAction("", lambda: stars.toggle(self._postcard()))
        for signal in (author.turned, author.changed, stars.changed):
            signal.connect(self._follow)
        self._follow()

    @Slot()
    def _follow(self) -> None:
        text = self._author.page.text
        for action in (self.copy, self.share):
            action.setEnabled(bool(text.strip()))
        self.star_page.setText(f"{'Unstar' if text in self._stars else 'Star'} the whole page")

    def save_text(self) -> None:
        if text := self._plain():
            self._saver.text(form_of(self._author.page).label, text + "\n")

    def save_pdf(self) -> None:
        name = form_of(self._author.page).label
        self._saver.pdf(name, partial(pdf, [self._postcard()], name))

    def _postcard(self) -> Postcard:
        return postcard_of(self._author.page)

    def _plain(self) -> str:
        """Names that stand in columns come one a line."""
        page = self._author.page
        return page.text.replace("\t", "\n") if page.by_lines else page.text
