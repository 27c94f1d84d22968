"""The white card: the page, a line above it for what is in use, and a line below that credits its voices."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal, Slot
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton, QSizePolicy

from markov_gui.ui import theme
from markov_gui.ui.tabs.generate.controls import Controls
from markov_gui.ui.tabs.generate.gauge import Gauge
from markov_gui.ui.tabs.generate.page import CHAT, NAMES, PASSAGE, SCENE, TEXTBOOK, Page
from markov_gui.ui.tabs.generate.page_view import PageView, is_poem
from markov_gui.ui.widgets.card import Card, Chip
from markov_gui.ui.widgets.flow import flow
from markov_gui.ui.widgets.layout import button, column, field, panel, row
from markov_gui.ui.widgets.notice import Label, Notice

_CHIPS, _MOST_IN_USE = 4, 7
_NARROW, _LOW, _WIDE, _TALL = 22, 10, 40, 24
"""Sizes of the card, in lines of type."""
_SCREENFUL = 900
"""Characters. A longer passage is for reading, and not for showing."""
_WELCOME = "Auto joins half a sentence from each text. Click a sentence to keep, change or share it."
_HINTS = {
    PASSAGE: "Click a sentence to keep or change it, or just type",
    TEXTBOOK: "The raw walk. Click a letter to see why it came",
    NAMES: "Invented names. Click one to keep or change it",
    CHAT: "Click a message to keep or change it",
    SCENE: "Click a speech to keep or change it",
}


def _chip(off: Callable[[], None], tip: str) -> QPushButton:
    made = button("", off, tip, icon="x")
    made.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
    made.setProperty("role", "small")
    made.hide()
    return made


class PageCard(Card):
    release_requested = Signal()
    scrapbook_requested = Signal()

    def __init__(self, view: PageView, controls: Controls) -> None:
        self.view, self.notice, self.gauge, self._cast = view, Notice(), Gauge(), controls.cast
        self._more = controls.more
        self.title = Label(wrap=False, role="heading")
        self.greeting = Label(_WELCOME, "quiet")
        self.hint = Label(meaning="quiet", role="small", wrap=False)
        self._page, self._welcome, self._stars = Page(), False, 0
        self.chips = [Chip("", number) for number in range(_CHIPS)]
        self._signs = [Label("×", "quiet", wrap=False, role="small") for _ in range(_CHIPS - 1)]
        self.release = _chip(lambda: self.release_requested.emit(), "Let Write another change them again")
        self._off: list[Callable[[], None]] = []
        self.in_use = [
            _chip(partial(self._turn_off, number), "Turn this off") for number in range(_MOST_IN_USE)
        ]
        self.message = field("Your message", "Say something, and they will answer…", most=1000)
        self.send = button("Send", self.message.returnPressed.emit, icon="paper-plane-right")
        self.composer = panel(row((self.message, 1), self.send))
        crossed = (widget for pair in zip(self._signs, self.chips[1:], strict=True) for widget in pair)
        self._credits = panel(row(self.chips[0], *crossed, gap=theme.TIGHT + 1))
        self._foot = row(None, self._credits, self.hint, self.gauge, None)
        for centred in (self._credits, self.hint, self.gauge):
            self._foot.setAlignment(centred, Qt.AlignmentFlag.AlignCenter)
        self._footer = panel(self._foot)
        self._footer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        tip = "All that you have starred"
        self.starred = button("", lambda: self.scrapbook_requested.emit(), tip, quiet=True, icon="notebook")
        self.starred.setAccessibleName("Scrapbook")
        tools = row(controls.cast, self.starred, controls.fold, gap=0)
        controls.fold.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        header = flow(*self.in_use, self.release, self.title, None, tools)
        header.setSpacing(theme.TIGHT)
        layout = column(
            header,
            controls.more,
            self.greeting,
            self.notice,
            (view, 1),
            self.composer,
            self._footer,
            gap=theme.TIGHT,
        )
        super().__init__(layout)
        layout.setContentsMargins(theme.WIDE, theme.GAP, theme.GAP, theme.GAP + 2)
        self.composer.setContentsMargins(0, 0, theme.GAP, theme.TIGHT)
        self.gauge.hide()
        view.moved.connect(self._fit, Qt.ConnectionType.QueuedConnection)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        view.setMinimumHeight(50)

    def _turn_off(self, number: int) -> None:
        self._off[number]()

    def show_in_use(self, options: Sequence[tuple[str, Callable[[], None]]]) -> None:
        self._off = [off for _, off in options]
        for number, chip in enumerate(self.in_use):
            chip.setVisible(number < len(options))
            if number < len(options):
                chip.setText(options[number][0].replace("&", "&&"))
                chip.setAccessibleName(f"Turn off {options[number][0]}")
        self._fit()

    def describe(self, page: Page, title: str, welcome: bool, stars: int) -> None:
        self._page, self._stars = page, stars
        self._welcome = welcome and page.form == PASSAGE and len(page.sources) == 2
        self.title.setText(title)
        self.release.setText(f"{len(page.kept):,} kept")
        self.release.setAccessibleName("Keep none")
        self.release.setVisible(bool(page.kept))
        self.composer.setVisible(page.form in (CHAT, SCENE) and bool(page.text))
        self._fit()

    @Slot()
    def _fit(self) -> None:
        """What matters least gives way as the card shrinks, and a large card has larger type."""
        page, line, room = self._page, self.fontMetrics().height(), self.width() - 2 * theme.WIDE
        narrow, large = room < _NARROW * line, room > _WIDE * line and self.height() > _TALL * line
        short = (
            len(page.text) < _SCREENFUL
            if page.form == PASSAGE
            else page.form == NAMES or (is_poem(page) and len(page.sentences) < 10)
        )
        role = "title" if large and short else "reading"
        if role != self.view.property("role"):
            self.view.set_role(role)
        count = f"({self._stars})" * bool(self._stars)
        self.starred.setText(count.strip("()") if narrow else f"Scrapbook {count}".strip())
        used = sum(
            chip.sizeHint().width() + theme.TIGHT
            for chip in (self.release, *self.in_use)
            if not chip.isHidden()
        )
        margin = self.view.viewportMargins().left() + theme.WIDE
        words = self.title.text()
        title = self.title.fontMetrics().horizontalAdvance(words) + theme.GAP if words else 0
        spare = room - 11 * line - used
        self.title.setVisible(0 < title < spare)
        spare -= title * (not self.title.isHidden())
        self._cast.setVisible(self._cast.isEnabled() and self._cast.sizeHint().width() < spare)
        spare -= self._cast.sizeHint().width() * (not self._cast.isHidden())
        self.title.setContentsMargins(max(min(margin - used, spare), theme.GAP), 0, 0, 0)
        self.greeting.setContentsMargins(margin, 0, 0, 0)
        self.greeting.setVisible(self._welcome and bool(page.text) and not narrow and self._more.isHidden())
        blank = not page.text  # Then what it has to say stands where the words would.
        self.notice.setAlignment(Qt.AlignmentFlag.AlignHCenter if blank else Qt.AlignmentFlag.AlignLeft)
        self.notice.setContentsMargins(room // 6 * blank, 2 * line * blank, room // 6 * blank, 0)
        self._credit(room)
        self.gauge.show_meters(not narrow)
        self.hint.setText(_HINTS.get(page.form, "Click a line to keep or change it"))
        beside = self.hint if self.gauge.isHidden() else self.gauge
        fits = self._credits.sizeHint().width() + beside.sizeHint().width() + theme.WIDE < room
        below = beside is self.gauge and not fits
        self.hint.setVisible(beside is self.hint and fits and self.greeting.isHidden())
        self._credits.setVisible(fits or not (narrow and beside is self.gauge))
        self._foot.setDirection(
            QBoxLayout.Direction.TopToBottom if below else QBoxLayout.Direction.LeftToRight
        )
        self._foot.setSpacing(2 if below else theme.GAP + theme.TIGHT)
        self._footer.setVisible(
            bool(page.text) and self.height() > _LOW * line * (1 if self._more.isHidden() else 2)
        )

    def _credit(self, room: int) -> None:
        page = self._page
        heard = [voice for voice in page.shares or page.sources if voice.title]
        each = room // max(1, min(len(heard), _CHIPS)) - 2 * theme.WIDE
        for number, chip in enumerate(self.chips):
            chip.setVisible(number < len(heard))
            if number < len(heard):
                others = len(heard) - number if number == _CHIPS - 1 else 1
                title = chip.fontMetrics().elidedText(heard[number].title, Qt.TextElideMode.ElideRight, each)
                chip.setText(title if others == 1 else f"{others} more")
                chip.voice_index = page.colours[heard[number]]
                chip.update()
        for number, sign in enumerate(self._signs, 1):
            sign.setVisible(number < len(heard))

    def minimumSizeHint(self) -> QSize:
        """Its own would count what `_fit` is about to hide."""
        return QSize(12 * self.fontMetrics().height(), 6 * self.fontMetrics().height())

    def hasHeightForWidth(self) -> bool:
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click in the margins puts the sentence's buttons away."""
        self.view.choose([])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
