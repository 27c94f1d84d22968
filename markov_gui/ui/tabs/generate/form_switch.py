"""The choice of a form."""

from PySide6.QtCore import QObject, QSignalBlocker, Signal, Slot

from markov_gui.core.generate.forms import Form, suitable_form
from markov_gui.core.text.corpus import Corpus, Shape
from markov_gui.core.text.shapes import shape_of
from markov_gui.ui.widgets.segments import Segments

_POEMS = [form for form in Form if form.is_poem]
_KINDS: dict[str, tuple[Form | None, str]] = {
    "Passage": (Form.PASSAGE, "A few paragraphs"),
    "One-liners": (Form.LINES, "Short sentences that stand alone"),
    "Poem": (None, "Couplets, a sonnet, a limerick or a haiku"),
    "Chat": (Form.CHAT, "A conversation that you can join, or a scene for a play"),
    "Names": (Form.NAMES, "New names, like those in a list"),
}
_FORMS = [form for form, _ in _KINDS.values()]


def suited_forms(corpus: Corpus) -> tuple[Form, Form]:
    """For the plain chain, and for Auto. The chain writes a play as a passage, speakers and all."""
    form = suitable_form(corpus)
    play = any(shape_of(text) is Shape.SCRIPT for text in corpus.texts)
    return Form.PASSAGE if play else form, form


class FormSwitch(QObject):
    """Two controls for the tab to lay out: the `kinds`, and for a poem its `poems`."""

    picked = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.follows_texts = True
        """Until the user picks a form."""
        self.suited = Form.PASSAGE, Form.PASSAGE
        """What `suited_forms` gave for the ticked texts."""
        self.kinds = Segments({title: tip for title, (_, tip) in _KINDS.items()}, "What to write")
        self.poems = Segments((form.label for form in _POEMS), "Which poem")
        self.poems.hide()
        self.kinds.tabBarClicked.connect(self._settle)
        self.kinds.currentChanged.connect(self._picked)
        self.poems.currentChanged.connect(self._picked)

    @property
    def form(self) -> Form:
        return _FORMS[self.kinds.currentIndex()] or _POEMS[self.poems.currentIndex()]

    def show(self, form: Form) -> None:
        with QSignalBlocker(self.kinds), QSignalBlocker(self.poems):
            self.kinds.setCurrentIndex(_FORMS.index(None if form.is_poem else form))
            if form.is_poem:
                self.poems.setCurrentIndex(_POEMS.index(form))
        self.poems.setVisible(form.is_poem)

    def suit(self, auto: bool) -> None:
        """Show the form that the texts are in, unless the user has picked one."""
        if self.follows_texts:
            self.show(self.suited[auto])

    @Slot()
    def _settle(self) -> None:
        self.follows_texts = False

    @Slot()
    def _picked(self) -> None:
        self.follows_texts = False
        self.poems.setVisible(self.form.is_poem)
        self.picked.emit()
