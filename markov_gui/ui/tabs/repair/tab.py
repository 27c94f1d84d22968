"""The tab's wiring: repair as the user types, and explain the gap that is picked."""

import random
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QModelIndex, Slot

from markov_gui.core import limits
from markov_gui.core.errors import UserError
from markov_gui.core.library.reading import read_file
from markov_gui.core.progress import Progress
from markov_gui.core.repair.damage import Trial, hide, sample_sentence
from markov_gui.core.repair.mending import Request
from markov_gui.core.repair.methods import at_order, repair
from markov_gui.core.text.corpus import Corpus
from markov_gui.core.textbook.hypotheses import Restoration, Table
from markov_gui.core.textbook.message import Gap, Message, after_edit
from markov_gui.ui.drafts import DraftKeeper
from markov_gui.ui.files import Saver, choose_file
from markov_gui.ui.jobs import Failure
from markov_gui.ui.learner import Learner
from markov_gui.ui.studio import Studio
from markov_gui.ui.tab import Tab
from markov_gui.ui.tabs.repair.controls import Controls
from markov_gui.ui.tabs.repair.details import Details
from markov_gui.ui.tabs.repair.exports import Exports
from markov_gui.ui.tabs.repair.outcome import Outcome, outcomes
from markov_gui.ui.tabs.repair.sides import Sides
from markov_gui.ui.widgets.fold import Fold
from markov_gui.ui.widgets.layout import button, column, key_name, row
from markov_gui.ui.widgets.notice import Label, Notice

EXAMPLE = "it w~s th~ bes~ of tim~s, i~ was ~he wo~st of~times."
_FIRST_VIEW = 200
"""About as many characters as show without scrolling."""


class RepairTab(Tab):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.restoration: Restoration | None = None
        self._request = Request("")
        self._current = False
        """Whether what is on show is for the message as it now stands."""
        self._picked: Gap | None = None
        """Until the user picks a gap, the least sure is explained."""
        self._shown = 0
        self._trial: Trial | None = None
        self._rng = random.Random(random.random())
        self._sampling = self.worker("Choosing a sentence")
        self._opening = studio.jobs.worker("Opening")
        self._learner: Learner[None] = self.learner("Learning", "Repairing", self._failed)
        self._explaining = self.worker("Explaining")

        self.controls = Controls(self.memory_place())
        self.sides = Sides(studio)
        self.editor, self.restored = self.sides.editor, self.sides.restored
        self.draft = DraftKeeper(self.editor, "repair", EXAMPLE)
        self.earlier = self.draft.button()
        self.notice = Notice()
        self.offer = button("Find the damage", self.controls.unmarked.click, main=True, icon="magic-wand")
        self.retry = button("Try again", self.act)
        self.score = Label(role="small")
        self.details = Details()
        self.explained = Fold("Guesses", self.details)
        self.explained.setToolTip("Fold the guesses away to see a whole page")
        self.explained.setChecked(True)
        tip = f"Repair the text of a file ({key_name('Ctrl+O')})"
        self.open = button("Open a file…", self.open_file, tip)
        self.exports = Exports(Saver(studio, self.notice), (self.details.view, self.details.second))
        remarks = row((self.notice, 1), self.offer, self.retry)
        bottom = row(self.open, self.earlier, self.explained, None, self.exports)
        self._column = layout = column(
            self.controls, (self.sides, 1), remarks, self.score, (self.details, 1), bottom
        )
        self.setLayout(layout)

        self.editor.textChanged.connect(self._changed)
        self.sides.holes_changed.connect(self._changed)
        self.controls.changed.connect(self._changed)
        self.controls.damage_requested.connect(self._damage)
        self.controls.sample_requested.connect(self._sample)
        self.restored.picked.connect(self._pick)
        self.details.stepped.connect(self._step)
        self.details.view.chosen.connect(self._choose)
        self.details.second.chosen.connect(self._choose)
        self.details.released.connect(self._release)
        self.details.dismissed.connect(self._dismiss)
        self.details.orders.currentIndexChanged.connect(self._compare)
        self.details.readings_view.clicked.connect(self._read_as)
        self.details.readings_view.activated.connect(self._read_as)
        self._show(None)

    def take_focus(self) -> None:
        self.editor.setFocus()

    def uses_order(self) -> bool:
        return self.controls.by_textbook or self._current_trial() is not None

    def refresh(self, corpus: Corpus) -> None:
        self.act()

    def let_go(self) -> None:
        self._show(None)

    @Slot()
    def act(self) -> None:
        """Repair the message as it stands."""
        self._learner.drop()
        self._explaining.drop()
        self._current = False
        trial, order = self._current_trial(), self.studio.order
        try:
            request = self._request = self._asked(trial is not None)
        except UserError as error:
            self._failed(str(error))
            return
        if corpus := self.studio.corpus:
            self.mark_followed()
            self._learner.learn(_prepare, corpus, request.order)
            self._learner.stream(
                lambda _, progress: outcomes(corpus, request, trial, order, progress),
                self._show,
                lambda: None,
            )

    def _asked(self, on_trial: bool) -> Request:
        """In a trial, only the hidden characters are gaps."""
        controls, old = self.controls, self._request
        text, marks, unmarked = self.editor.text(), controls.marks(), controls.finds_damage and not on_trial
        if unmarked:  # In a scan, the mark for a longer gap is far likelier to be a speck.
            marks = replace(marks, stretch="")
        Message(text, marks)
        self.sides.show_marks(marks, unmarked)
        if text != old.text:
            self._picked = None
        holes = () if on_trial else self.sides.hole_kinds()
        order = self.studio.order if controls.by_textbook else None
        choices = after_edit(old.choices, old.text, text) if marks.letter == old.marks.letter else {}
        return Request(text, marks, holes, unmarked, order, choices)

    def open_title(self) -> str:
        return "Open a message…"

    def open_file(self) -> None:
        if path := choose_file(self, "Open a message"):
            self._opening.submit(
                lambda progress: read_file(path, progress, limits.MESSAGE_CHARACTERS),
                self.draft.replace,
                self.notice.error,
            )

    def save(self) -> None:
        self.exports.save()

    def options(self) -> dict[str, Any]:
        trial = self._current_trial()
        return {**self.controls.options(), "trial": [trial.truth, trial.damaged] if trial else None}

    def restore(self, options: Mapping[str, Any]) -> None:
        match options.get("trial"):
            case [str(truth), str(damaged)] if len(truth) == len(damaged):
                self._trial = Trial(truth, damaged)
        self.controls.restore(options)

    @Slot()
    def _changed(self) -> None:
        self.needs_changed.emit()
        if self.isVisible():
            self.act()
        else:  # A sample sentence may arrive after the user has left.
            self._learner.drop()
            self._show(None)
            self.mark_behind()

    def _failed(self, problem: str | Failure) -> None:
        self._learner.drop()
        self._show(None)
        self.notice.error(problem)
        self.retry.setVisible(isinstance(problem, Failure) and problem.cancelled)

    def _show(self, outcome: Outcome | None) -> None:
        self.notice.hint(outcome.remark if outcome else "")
        self.offer.setVisible(bool(outcome and outcome.offer))
        self.retry.hide()
        self.score.setText(outcome.verdict if outcome else "")
        self.score.setVisible(bool(self.score.text()))
        restoration = outcome.restoration if outcome else None
        # A copy of the damage under "Restored" would look like a repair that had failed.
        awaited = bool(outcome and outcome.offer and restoration and not restoration.fillings)
        restoration = None if awaited else restoration
        self.restored.setPlaceholderText("Press Find the damage, below." * awaited)
        self.details.setVisible(self.explained.isChecked() and not awaited)
        if restoration and restoration is self.restoration:
            return
        self.restoration, self._current = restoration, restoration is not None
        trial = self._current_trial()
        self.sides.show_restoration(restoration, trial.mistakes(restoration) if trial and restoration else ())
        self.sides.show_holes(outcome.holes if outcome else ())
        self.exports.offer(restoration)
        if not (restoration and restoration.fillings and restoration.ready is None):
            self._explaining.drop()
            self.details.clear()
        elif self._picked in restoration.message.spans:
            self._explain(restoration.message.spans.index(self._picked))
        else:  # The least sure of those that are near the start, so that a long page does not jump.
            first = restoration.confidences[: max(1, bisect_left(restoration.starts, _FIRST_VIEW))]
            self._explain(first.index(min(first)))

    def _explain(self, gap: int) -> None:
        restoration, corpus, other = self.restoration, self.studio.corpus, self.details.compared_order
        assert restoration is not None and corpus is not None
        self._shown = gap
        self.sides.show_gap(gap)

        def work(progress: Progress) -> tuple[Sequence[Table], Table | None]:
            tables = restoration.explain(gap, progress)
            if other is None or tables[-1].order is None:
                return tables, None
            order = min(other, *(len(text.content) for text in corpus.texts))
            return tables, at_order(corpus, restoration, gap, order, progress)

        self._explaining.submit(
            work, lambda found: self.details.show_gap(restoration, gap, *found), self._failed
        )

    def _settled(self) -> Message | None:
        """The message on show, if it is finished, has gaps, and is still the one that is typed."""
        restoration = self.restoration
        finished = self._current and restoration and restoration.fillings and restoration.ready is None
        return restoration.message if restoration and finished else None

    @Slot(int)
    def _pick(self, gap: int) -> None:
        if message := self._settled():
            self._picked = message.spans[gap % len(message.spans)]
            self._explain(gap % len(message.spans))

    @Slot(int)
    def _step(self, step: int) -> None:
        self._pick(self._shown + step)

    @Slot()
    def _compare(self) -> None:
        self._column.setStretchFactor(self.details, 1 if self.details.compared_order is None else 2)
        self._pick(self._shown)

    @Slot(str)
    def _choose(self, text: str) -> None:
        self._fix({self._shown: text})

    @Slot()
    def _dismiss(self) -> None:
        if message := self._settled():
            self._fix({gap: message.written(gap) for gap in message.run_of(self._shown)})

    @Slot()
    def _release(self) -> None:
        if message := self._settled():
            dismissed = message.fixed.get(self._shown) == message.written(self._shown)
            self._fix(dict.fromkeys(message.run_of(self._shown) if dismissed else [self._shown]))

    @Slot(QModelIndex)
    def _read_as(self, index: QModelIndex) -> None:
        if changes := self.details.readings.readings[index.row()].changes:
            self._fix(changes)

    def _fix(self, fillings: Mapping[int, str | None]) -> None:
        """Make the user's choices, or take back those that are None."""
        if (message := self._settled()) and not self._explaining.busy:
            choices = {
                **self._request.choices,
                **{message.spans[gap]: text for gap, text in fillings.items()},
            }
            kept = {gap: text for gap, text in choices.items() if text is not None}
            self._request, self._picked = replace(self._request, choices=kept), message.spans[min(fillings)]
            self.act()

    def _current_trial(self) -> Trial | None:
        """The damage that was done for the user, as long as the message is still that."""
        trial = self._trial
        fits = trial and trial.damaged == self.editor.text() and trial.fits(self.controls.marks_typed())
        return trial if fits else None

    @Slot()
    def _damage(self) -> None:
        """Damage the user's sentence. If it has gaps already, its truth is unknown, and a sample serves."""
        trial, text = self._current_trial(), self.editor.text()
        if trial or (text.strip() and not any(mark in text for mark in self.controls.marks_typed())):
            self._put_to_trial(trial.truth if trial else text)
        else:
            self._sample()

    @Slot()
    def _sample(self) -> None:
        if corpus := self.studio.corpus:
            rng = random.Random(self._rng.random())
            self._sampling.submit(
                lambda progress: sample_sentence(corpus, rng, progress), self._put_to_trial, self.notice.error
            )

    def _put_to_trial(self, truth: str) -> None:
        try:
            marks = self.controls.marks()
            Message(truth, marks)
        except UserError as error:
            self.notice.error(str(error))
            return
        self._trial = Trial(truth, hide(truth, self.controls.share.value() / 100, self._rng, marks.letter))
        self._request = Request("")
        self.draft.replace(self._trial.damaged)
        self._changed()  # The damage may be the same as before, and then the editor says nothing.


def _prepare(corpus: Corpus, method: int | None, progress: Progress) -> None:
    """Repairing nothing builds the models, which the corpus then keeps."""
    repair(corpus, Message(""), method, progress)
