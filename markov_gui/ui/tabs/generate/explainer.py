"""Why?, Patchwork and the gauge: what ties a place on the page to the pane beside it."""

from functools import partial

from PySide6.QtCore import QObject, Slot

from markov_gui.core.generate.forms import Form
from markov_gui.core.generate.passage import Request
from markov_gui.core.generate.patchwork import Patchwork, patchwork_of
from markov_gui.core.generate.preparation import prepared
from markov_gui.core.progress import Progress
from markov_gui.ui.jobs import Worker
from markov_gui.ui.tabs.generate.author import Author, form_of
from markov_gui.ui.tabs.generate.controls import Controls
from markov_gui.ui.tabs.generate.details import Details
from markov_gui.ui.tabs.generate.page import TEXTBOOK, Page
from markov_gui.ui.tabs.generate.page_card import PageCard
from markov_gui.ui.tabs.generate.results import Walked, passage_of, voices_of


def _patchwork(page: Page, request: Request, progress: Progress) -> Patchwork:
    return patchwork_of(passage_of(page, prepared(request, progress)), progress)


class Explainer(QObject):
    def __init__(
        self, author: Author, card: PageCard, details: Details, controls: Controls, worker: Worker
    ) -> None:
        super().__init__(card)
        self._author, self._view, self._gauge = author, card.view, card.gauge
        self._details, self._switch, self._worker = details, controls.patchwork, worker
        self._patchwork: Patchwork | None = None
        self.offset = 0
        """The character that was last pointed at."""
        self._walk_origin = 0
        """Where on the page the walk that is being explained would begin."""
        self._view.picked.connect(self._picked)
        self._switch.toggled.connect(self.follow)
        details.why.stepped.connect(self._point_at)
        details.closed.connect(self._unpoint)

    @Slot()
    def follow(self) -> None:
        """Catch up with the page."""
        page, request = self._author.page, self._author.request
        self._patchwork = None
        self._worker.drop()
        known = (
            request
            and page.text
            and form_of(page) is Form.PASSAGE
            and page.sources == voices_of(request.base.corpus)
        )
        chain = bool(request and known and not request.base.auto)
        self._gauge.setVisible(chain)
        if request and known and (chain or self._switch.isChecked()):
            self._worker.submit(
                partial(_patchwork, page, request.base), self._traced, lambda _: self._traced(None)
            )
        else:
            self._traced(None)
        if self._details.isHidden():
            return
        if page.text and (self._view.chosen or (self._details.shows(self._details.why) and chain)):
            self.explain()
        else:
            self._details.dismiss()

    def _traced(self, patchwork: Patchwork | None) -> None:
        self._patchwork = patchwork
        self._gauge.measure(patchwork)
        self._view.show_patchwork(patchwork.stretches if patchwork and self._switch.isChecked() else ())

    @Slot(int)
    def _picked(self, offset: int) -> None:
        self.offset = offset
        stretch = self._patchwork.stretch_at(offset) if self._patchwork and self._switch.isChecked() else None
        if self._patchwork and stretch:
            self._view.point_at((0, 0), (stretch.start, stretch.end))
            self._details.regrow.show()
            self._details.trace(self._patchwork.passage, stretch)
        elif not self._details.isHidden() or self._author.page.form == TEXTBOOK:
            self.explain()

    @Slot()
    def explain(self) -> None:
        """The letter or word at `offset` if the plain chain wrote it, and otherwise its sentence."""
        page, chosen = self._author.page, self._view.chosen
        number = page.sentence_at(min(self.offset, len(page.text) - 1))
        if chosen and number not in chosen:
            number, self.offset = chosen[0], page.starts[chosen[0]]
        if number is None:
            self._details.dismiss()
            return
        self._details.regrow.setVisible(not page.by_lines)
        if isinstance(walk := page.parts[number].origin, Walked):
            self._walk_origin = page.starts[number] - walk.offset
            self._details.explain_step(walk.passage, walk.passage.step_at(self.offset - self._walk_origin))
        else:
            self._unpoint()
            self._details.explain_sentence(page.parts[number])

    @Slot(int)
    def _point_at(self, step: int) -> None:
        if passage := self._details.why.trajectory.passage:
            remembered = passage.starts[max(0, step - max(0, passage.depths[step]))]
            remembered, start, end = (
                max(0, at + self._walk_origin) for at in (remembered, *passage.span(step))
            )
            # The walk may go on into sentences that have since been changed.
            if self._author.page.text[start:end] == passage.text[slice(*passage.span(step))]:
                self.offset = start
                self._view.point_at((remembered, start), (start, end))
            else:
                self._unpoint()

    @Slot()
    def _unpoint(self) -> None:
        self._view.point_at((0, 0), (0, 0))
