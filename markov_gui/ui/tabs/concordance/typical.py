"""The view of what is typical of a text or a speaker."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QSignalBlocker, Slot
from PySide6.QtWidgets import QWidget

from markov_gui.core.concordance import keyness
from markov_gui.core.concordance.query import Query
from markov_gui.core.concordance.vocabulary import Vocabulary
from markov_gui.core.progress import Progress, stage
from markov_gui.core.text.corpus import speaker_title
from markov_gui.core.text.turns import turns_of
from markov_gui.ui.tabs.concordance.excess_model import SCORE, ExcessModel
from markov_gui.ui.tabs.concordance.link_tables import LinkTable
from markov_gui.ui.tabs.concordance.view import ListView, Question, function_word_switch, size_choice
from markov_gui.ui.widgets.combo_box import ComboBox
from markov_gui.ui.widgets.layout import column, row
from markov_gui.ui.widgets.notice import Label

_SPEAKERS = 40
"""Of each text, so many of those who say most can be chosen."""
_OTHERS, _ENGLISH = "others", "english"


@dataclass(frozen=True)
class _Subject:
    text: int
    speaker: str
    title: str


@dataclass(frozen=True, eq=False)
class _Answer:
    typical: keyness.Typical
    subjects: dict[str, _Subject]
    """Each text and speaker that could be chosen, by a key that outlasts a change of the ticks."""
    chosen: str
    has_others: bool
    foreign: bool


class TypicalView(ListView[_Answer]):
    def __init__(self) -> None:
        super().__init__()
        self.model = ExcessModel()
        self._typical: keyness.Typical | None = None
        self._against = _OTHERS
        """As the user last chose it. A lone text is compared with English all the same."""
        self.subjects = ComboBox("Text or speaker", narrow=True)
        self.subjects.setMinimumContentsLength(10)
        self.against = ComboBox("Compared with", {_OTHERS: "the others", _ENGLISH: "general English"})
        self.sizes = size_choice()
        self.hide_common = function_word_switch()
        self.summary = Label(meaning="quiet")
        self.table = LinkTable(self.model, "Typical words", bars=(SCORE,))
        self.table.set_widths(24, 8, 12, 12, 14)
        subject = row(
            Label("Typical of", wrap=False),
            (self.subjects, 1),
            Label("compared with", wrap=False),
            self.against,
        )
        self.setLayout(
            column(subject, row(self.sizes, self.hide_common, None), (self.table, 1), self.summary)
        )
        self.table.followed.connect(self._choose)
        self.against.currentIndexChanged.connect(self._compare_with)
        self.subjects.currentIndexChanged.connect(self.changed)
        self.remember(typical_size=self.sizes, typical_hide_common=self.hide_common)

    def main(self) -> QWidget:
        return self.table

    def question(self) -> Question[_Answer]:
        wanted, against = self.subjects.currentData(), self._against
        size, hide = self.sizes.currentData(), self.hide_common.isChecked()

        def answer(vocabulary: Vocabulary, progress: Progress) -> _Answer:
            subjects = _subjects(vocabulary, stage(progress, 0, 0.1))
            chosen = wanted if wanted in subjects else next(iter(subjects))
            text, speaker = subjects[chosen].text, subjects[chosen].speaker
            if speaker:
                vocabulary = keyness.speaker_and_others(vocabulary, text, speaker, stage(progress, 0.1, 0.5))
                text = 0
            has_others = len(vocabulary.tallies) > 1
            rest, english = stage(progress, 0.5 * bool(speaker), 1), not has_others or against != _OTHERS
            typical = keyness.typical(vocabulary, text, size, hide, rest, against_english=english)
            return _Answer(typical, subjects, chosen, has_others, not keyness.is_english(vocabulary, text))

        return answer

    def show_answer(self, answer: _Answer) -> None:
        self._typical = typical = answer.typical
        self._offer(answer)
        frequencies = typical.frequencies
        noun = "Phrase" if frequencies.size > 1 else "Word"
        headers = noun, "Here", "In 10 million" if typical.estimated else "Elsewhere"
        self.model.show(typical.excess, lambda phrase: frequencies.spellings(np.array([phrase]))[0], headers)
        self.table.scrollToTop()
        self.table.title = f"{noun}s typical of {typical.title}"
        self.table.details = f"Compared with {typical.against}"
        if typical.estimated and answer.foreign:
            self.summary.setText(
                "This text does not look like English. Tick another in its language to compare them."
            )
        else:
            more = (
                "Click one to see its uses."
                if answer.has_others
                else "Tick a second text to compare the two."
            )
            self.summary.setText(self.model.caveat() + more * bool(self.model.rowCount()))

    def clear(self) -> None:
        self._typical = None
        self.model.clear()
        self.summary.setText("Comparing…")

    def _offer(self, answer: _Answer) -> None:
        self.subjects.offer({key: subject.title for key, subject in answer.subjects.items()}, answer.chosen)
        with QSignalBlocker(self.against):
            self.against.choose(_ENGLISH if answer.typical.estimated else _OTHERS)
        self.against.setEnabled(answer.has_others)

    @Slot()
    def _compare_with(self) -> None:
        self._against = self.against.currentData()
        self.changed.emit()

    @Slot(int)
    def _choose(self, row: int) -> None:
        assert self._typical is not None
        self.chosen.emit(Query(self.model.spelling(row), self._typical.frequencies.vocabulary.matching))


def _subjects(vocabulary: Vocabulary, progress: Progress) -> dict[str, _Subject]:
    texts = [tally.text for tally in vocabulary.tallies]
    subjects = {text.key or text.title: _Subject(n, "", text.title) for n, text in enumerate(texts)}
    for n, text in enumerate(texts):
        speakers = turns_of(text, progress).speakers[:_SPEAKERS]
        for name in speakers if len(speakers) > 1 else ():
            subjects[f"{text.key}\n{name}"] = _Subject(n, name, speaker_title(text.title, name))
    return subjects
