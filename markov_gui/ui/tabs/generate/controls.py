"""The choices that shape what is written."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QRegularExpression, QSignalBlocker, Signal, Slot
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSizePolicy, QSpinBox, QWidget

from markov_gui.core import limits
from markov_gui.core.generate.forms import Form, FormRequest
from markov_gui.core.generate.passage import LONGEST_REQUIRED, USUAL_LENGTH, Request
from markov_gui.core.library.titles import first_words
from markov_gui.core.text.corpus import Corpus
from markov_gui.ui import theme
from markov_gui.ui.studio import Studio
from markov_gui.ui.tabs.generate.form_switch import FormSwitch
from markov_gui.ui.widgets.combo_box import ComboBox
from markov_gui.ui.widgets.flow import flow
from markov_gui.ui.widgets.fold import Fold
from markov_gui.ui.widgets.layout import button, column, field, panel, row, switch
from markov_gui.ui.widgets.notice import Label

_COMMA = re.compile(r"[,;，、]")


def _number(name: str, least: int, most: int, tip: str) -> QSpinBox:
    """One that may be 0 shows that as "any"."""
    box = QSpinBox(minimum=least, maximum=most)
    box.setSpecialValueText("" if least else "any")
    box.setAccessibleName(name)
    box.setToolTip(tip)
    box.setKeyboardTracking(False)
    box.setGroupSeparatorShown(True)
    return box


def _titled(title: str, control: QWidget) -> QWidget:
    control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    label = Label(title, "quiet", wrap=False, role="small")
    label.setBuddy(control)
    return panel(column(label, control, gap=1))


class Controls(QObject):
    """The widgets, for the tab to lay out, and the request that they add up to."""

    changed = Signal()

    def __init__(self, studio: Studio, forms: FormSwitch, parent: QObject) -> None:
        super().__init__(parent)
        self._studio, self._forms = studio, forms
        self.start = field("Start with", "Start with…", "Any words: the texts need not have them", 5000)
        self.letters = field("First letters", "First letters…", "Every name begins with these", 12)
        self.required = field("Must include", "a word", most=LONGEST_REQUIRED)
        self.starring = field(
            "Starring", "your name", "Put a name in the place of one of the text’s people", 40
        )
        self.role = ComboBox("In the place of")
        self.banned = field("Never use", "word, word", "Words to leave out, with commas between them", 2000)
        self.seed = field("Seed", "random", "The same seed and choices write the same page again")
        self.seed.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,18}"), self))
        self.length = _number(
            "Length in characters", 1, limits.WINDOW_CHARACTERS, "About this many characters"
        )
        self.length.setSingleStep(100)
        self.length.setValue(USUAL_LENGTH)
        self.shortest = _number("Fewest letters", 0, 40, "No name is shorter than this")
        self.longest = _number("Most letters", 0, 40, "No name is longer than this")
        self.cap = _number("Most characters a line", 0, 500, "No line is longer than this")
        self.cap.setSingleStep(20)
        self.textbook = switch("Textbook", "The raw walk from the first letters of the text, untidied")
        self.crossfade = switch("Crossfade", "Begin in the first ticked voice and end in the second")
        self.patchwork = switch(
            "Patchwork", "Mark each stretch that stands in a text. Click one to see it there"
        )
        self._titles: dict[QWidget, QWidget] = {
            control: _titled(title, control)
            for title, control in [
                ("Starring", self.starring),
                ("In the place of", self.role),
                ("Must include", self.required),
                ("Never use", self.banned),
                ("Length", self.length),
                ("Fewest letters", self.shortest),
                ("Most letters", self.longest),
                ("Most characters", self.cap),
                ("Seed", self.seed),
            ]
        }
        for control, titled in self._titles.items():
            characters = 13 if isinstance(control, QSpinBox) or control is self.seed else 16
            titled.setMinimumWidth(control.fontMetrics().horizontalAdvance("0" * characters))
        boxes = row(self.textbook, self.crossfade, self.patchwork, gap=theme.GAP + theme.TIGHT)
        self.more = panel(flow(*self._titles.values(), boxes))
        self.more.setContentsMargins(0, 0, 0, theme.TIGHT)
        self.fold = Fold("Options", self.more)
        self.fold.setToolTip("Starring, Must include, banned words, length and more")
        self.cast = button(
            "Put a name in…", self._ask_for_star, self.starring.toolTip(), quiet=True, icon="user"
        )
        self.offer_roles(())
        for box in (self.start, self.letters, self.required, self.starring, self.banned, self.seed):
            box.textChanged.connect(self.changed)
        for number in (self.length, self.shortest, self.longest, self.cap):
            number.valueChanged.connect(self.changed)
        self.textbook.toggled.connect(self._textbook_switched)
        for option in (self.textbook, self.crossfade):
            option.toggled.connect(self.changed)
        self.role.activated.connect(self.changed)
        self.changed.connect(self.arrange)

    @property
    def raw(self) -> bool:
        """Whether the textbook's walk is what is wanted."""
        return self.textbook.isChecked() and self._forms.form is Form.PASSAGE

    @property
    def fading(self) -> bool:
        return self.crossfade.isChecked() and self._applies(self.crossfade)

    def _applies(self, control: QWidget) -> bool:
        form, corpus = self._forms.form, self._studio.corpus
        only: dict[QWidget, bool] = {
            self.textbook: True,
            self.length: form is Form.PASSAGE,
            self.crossfade: form is Form.PASSAGE and not self.raw and bool(corpus and len(corpus.texts) == 2),
            self.patchwork: form is Form.PASSAGE,
            self.shortest: form is Form.NAMES,
            self.longest: form is Form.NAMES,
            self.cap: form is Form.LINES,
            self.seed: True,
            self.banned: not self.raw,
            self.start: not self.raw and not form.is_poem and form is not Form.NAMES,
            self.letters: form is Form.NAMES,
        }
        return only.get(control, not self.raw and form is not Form.NAMES)

    @Slot()
    def arrange(self) -> None:
        """Offer only what has an effect."""
        untitled = self.start, self.letters, self.textbook, self.crossfade, self.patchwork
        for control in (*self._titles, *untitled):
            self._titles.get(control, control).setVisible(self._applies(control))
        self.cast.setEnabled(self._applies(self.starring))
        self.cast.setText("Change the name…" if self._said(self.starring) else "Put a name in…")
        self.start.setPlaceholderText(
            "Open a new chat with…" if self._forms.form is Form.CHAT else "Start with…"
        )
        self.role.setEnabled(bool(self._said(self.starring)))

    @Slot(bool)
    def _textbook_switched(self, raw: bool) -> None:
        if raw:
            self._forms.show(Form.PASSAGE)

    def show_raw(self, raw: bool) -> None:
        """Agree with the page in view, and ask for nothing."""
        with QSignalBlocker(self.textbook):
            self.textbook.setChecked(raw)

    def _ask_for_star(self) -> None:
        self.fold.setChecked(True)
        self.starring.setFocus()

    def offer_roles(self, people: Sequence[str]) -> None:
        lead, *others = people or ["the lead"]
        self.role.offer({"": lead} | {person: person for person in others}, self.role.currentData())

    def leave_texts(self) -> None:
        """Empty what was meant for the texts that are no longer the ticked ones."""
        with QSignalBlocker(self):
            for box in (self.start, self.letters, self.required):
                box.clear()
        self.offer_roles(())

    def _said(self, box: QLineEdit) -> str:
        return box.text().strip() if self._applies(box) else ""

    def _counted(self, box: QSpinBox) -> int:
        return box.value() * self._applies(box)

    def in_use(self) -> list[tuple[str, Callable[[], None]]]:
        """Each folded option that now has an effect, in a few words, with the way to turn it off."""
        fields = {
            "Starring": self.starring,
            "Must include": self.required,
            "Never": self.banned,
            "Seed": self.seed,
        }
        numbers = {
            "At least": self.shortest,
            "At most": self.cap if self._applies(self.cap) else self.longest,
        }
        boxes: list[QCheckBox] = [self.textbook] * self.raw + [self.crossfade] * self.fading
        return [
            *(
                (f"{title}: {first_words(said, 16)}", box.clear)
                for title, box in fields.items()
                if (said := self._said(box))
            ),
            *(
                (f"{title} {box.value()}", partial(box.setValue, 0))
                for title, box in numbers.items()
                if self._counted(box)
            ),
            *((box.text(), box.toggle) for box in boxes),
        ]

    def request(self, corpus: Corpus, seed: int) -> FormRequest:
        """A typed seed overrules the one given."""
        studio, form, seed = self._studio, self._forms.form, int(self.seed.text() or seed)
        if self.raw:
            return FormRequest(
                Request(corpus, seed, studio.order, length=self.length.value(), textbook=True), form
            )
        base = Request(
            corpus,
            seed,
            order=studio.word_order if studio.by_words else studio.order,
            by_words=studio.by_words,
            auto=studio.auto or form.is_poem,
            length=self.length.value(),
            weights=studio.weights(corpus),
            crossfade=self.fading,
            start=self.start.text() if self._said(self.start) else self._said(self.letters),
            required=self._said(self.required),
            banned=tuple(filter(None, map(str.strip, _COMMA.split(self._said(self.banned))))),
            starring=self._said(self.starring),
            role=self.role.currentData() if self._said(self.starring) else "",
        )
        longest = self._counted(self.longest) or self._counted(self.cap)
        shortest = self._counted(self.shortest)
        return FormRequest(base, form, shortest=min(shortest, longest or shortest), longest=longest)

    def _switches(self) -> dict[str, QCheckBox | Fold]:
        return {
            "textbook": self.textbook,
            "crossfade": self.crossfade,
            "patchwork": self.patchwork,
            "more": self.fold,
        }

    def options(self) -> dict[str, Any]:
        switches = {name: box.isChecked() for name, box in self._switches().items()}
        return {"length": self.length.value(), "banned": self.banned.text(), **switches}

    def restore(self, options: Mapping[str, Any]) -> None:
        self.length.setValue(options.get("length", USUAL_LENGTH))
        self.banned.setText(options.get("banned", ""))
        for name, box in self._switches().items():
            box.setChecked(options.get(name, False))
