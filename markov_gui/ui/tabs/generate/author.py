"""What the Generate tab does to its page: the jobs that write on it, its history, and the storing of both."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal, SignalInstance

from markov_gui.core.generate.forms import Form, FormRequest
from markov_gui.core.generate.passage import next_seed
from markov_gui.core.progress import Progress
from markov_gui.ui.drafts import StateKeeper
from markov_gui.ui.learner import Learner
from markov_gui.ui.tab import Tab
from markov_gui.ui.tabs.generate import writing
from markov_gui.ui.tabs.generate.history import History
from markov_gui.ui.tabs.generate.page import CHAT, PASSAGE, SCENE, TEXTBOOK, Page, Part

T = TypeVar("T")


def form_of(page: Page) -> Form:
    return Form({TEXTBOOK: PASSAGE, SCENE: CHAT}.get(page.form, page.form))


def _new_seed() -> int:
    return random.randrange(1, 1_000_000)


class Author(QObject):
    """The user may go on typing while a job runs, so no result replaces a page that it has not seen."""

    turned = Signal()
    """Another page is in view."""
    changed = Signal()
    """The page in view has been altered."""
    written = Signal()
    failed = Signal(object)

    def __init__(self, tab: Tab, request: Callable[[int], FormRequest | None]) -> None:
        """`request` gives what the controls now ask for with a seed, or None if there are no texts."""
        super().__init__(tab)
        self._request = request
        self._learner: Learner[None] = tab.learner(
            "Learning", "Writing", lambda failure: self.failed.emit(failure), patient=True
        )
        self._keeper = StateKeeper(tab, tab.studio, "generate.history", lambda: self.history.snapshot())
        self.history: History = History(self._keeper.stored({}))
        self._seed = _new_seed()
        self._turning = False
        """Whether the latest job was for a whole new page."""
        self.request: FormRequest | None = None
        """What the newest page was written by, while its texts are ticked."""

    @property
    def page(self) -> Page:
        return self.history.current

    @property
    def turning(self) -> bool:
        """Whether a whole new page is on its way."""
        return self._turning and self._learner.busy

    # Writing

    def write_another(self) -> None:
        self._seed = next_seed(self._seed)
        self.history.end_gesture()
        self._write("")

    def reword(self) -> None:
        """After a choice has changed. The seed stays, and one drag or one typed word makes one page."""
        self._write("choices")

    def _write(self, gesture: str) -> None:
        if not (request := self._request(self._seed)):
            return
        forms = [TEXTBOOK if request.base.textbook else request.form.value]
        if request.form is Form.CHAT:
            forms.append(SCENE)
        old = self.history.latest(*forms)

        def done(page: Page) -> None:
            if self.history.latest(*forms).parts != old.parts:
                self._write(gesture)
            else:
                self.request = request
                self.history.add(page, gesture)
                self._tell(self.turned)
                self.written.emit()

        self._ask(request, partial(writing.written, request, old), done, turning=True)

    def retrace(self) -> None:
        """The same choices and seed write the same again, so last time's page can often be explained."""
        self._seed = self.page.seed

        def done(again: Page) -> None:
            self.request = request
            self.history.amend(self.page.with_origins({part.text: part.origin for part in again.parts}))
            self.changed.emit()

        if request := self._request(self._seed):
            self._ask(request, partial(writing.written, request, Page()), done)

    def replace(self, numbers: Sequence[int]) -> None:
        """Another sentence in the place of each of these."""
        page = self.page

        def done(parts: list[Part]) -> None:
            new = {id(page.parts[number]): part for number, part in zip(numbers, parts, strict=True)}
            places = {n: new[id(part)] for n, part in enumerate(self.page.parts) if id(part) in new}
            if places:
                self.change(self.page.replacing(places))

        if request := self._fresh_request():
            self._ask(request, partial(writing.another, request, page, numbers), done)

    def regrow(self, offset: int) -> None:
        def done(page: Page) -> None:
            self.history.add(page)
            self._tell(self.turned)

        if request := self._fresh_request():
            self._ask(request, partial(writing.regrown, request, self.page, offset), done)

    def say(self, message: str) -> None:
        """Add the user's message to a chat at once, and the reply when it comes."""
        self.change(page := writing.with_message(self.page, message))

        def done(parts: list[Part]) -> None:
            if self.page.form == page.form and self.page.seed == page.seed:
                self.history.amend(self.page.of([*self.page.parts, *parts]))
                self._tell(self.changed)

        if request := self._fresh_request():
            self._ask(request, partial(writing.replies, request, page), done)

    def blank(self, form: Form) -> None:
        """An empty page, for a form that cannot be written."""
        self.history.add(Page(form=form.value))
        self._tell(self.turned)

    def _fresh_request(self) -> FormRequest | None:
        """For the page in view, unless a new one is on its way. Even a typed seed must not repeat here."""
        if self.turning or not (request := self._request(1)):
            return None
        return replace(request, base=replace(request.base, seed=_new_seed()), form=form_of(self.page))

    def _ask(
        self,
        request: FormRequest,
        work: Callable[[Progress], T],
        done: Callable[[T], None],
        turning: bool = False,
    ) -> None:
        lesson = replace(request.base, seed=1, start="") if request.form is Form.PASSAGE else None
        self._turning = turning
        self._learner.learn(writing.learn, lesson)
        self._learner.ask(lambda _, progress: work(progress), done)

    def let_go(self) -> None:
        """An origin holds its texts, and their tables, in memory."""
        self.request = None
        self.history.convert(lambda page: page.with_origins({}))
        self.changed.emit()

    # The user's own changes

    def change(self, page: Page, gesture: str = "") -> None:
        self.history.change(page, gesture)
        self._tell(self.changed)

    def browse(self, by: int) -> None:
        self.history.move(by)
        self._tell(self.turned)

    def undo(self) -> bool:
        return self._step(self.history.undo)

    def redo(self) -> bool:
        return self._step(self.history.redo)

    def _step(self, step: Callable[[], bool]) -> bool:
        before = self.page
        if stepped := step():
            same = (before.seed, before.form) == (self.page.seed, self.page.form)
            self._tell(self.changed if same else self.turned)
        return stepped

    def _tell(self, signal: SignalInstance) -> None:
        self._keeper.changed()
        signal.emit()
