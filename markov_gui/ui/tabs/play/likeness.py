"""Who do I sound like?"""

from PySide6.QtCore import QMimeData, QTimer, Slot
from PySide6.QtWidgets import QApplication, QSizePolicy

from markov_gui.core.play.authorship import Likeness
from markov_gui.core.play.reference_texts import ReferenceTexts, Scope, comparison_for
from markov_gui.core.text.corpus import Corpus
from markov_gui.ui import theme
from markov_gui.ui.drafts import DraftKeeper
from markov_gui.ui.files import Saver
from markov_gui.ui.jobs import Failure
from markov_gui.ui.sharing import Postcard
from markov_gui.ui.studio import Studio
from markov_gui.ui.tab import Tab
from markov_gui.ui.tabs.play.likenesses_model import LikenessModel
from markov_gui.ui.widgets.card import Card
from markov_gui.ui.widgets.combo_box import ComboBox
from markov_gui.ui.widgets.editor import Editor
from markov_gui.ui.widgets.flow import flow
from markov_gui.ui.widgets.layout import beside, button, column, icon_button, row
from markov_gui.ui.widgets.marks import Layer, Line, tinted
from markov_gui.ui.widgets.notice import Label, Notice
from markov_gui.ui.widgets.table import TableView
from markov_gui.ui.widgets.table_model import percent

EXAMPLE = (
    "And it came to pass on the third day that the printer would not print. And the people of the office "
    "cried out, saying, Wherefore hast thou forsaken us? And there was no paper in all the land."
)
_QUOTED = 260
"""Characters of the writing that go on a card."""


class _Writing(Editor):
    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasText() and self.text() == EXAMPLE:
            self.selectAll()
        super().insertFromMimeData(source)


class SoundAlike(Tab):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._learner = self.learner("Learning", "Comparing", self._fail, self._learnt)
        self._scopes: dict[tuple[str, ...], Scope] = {}
        """Those that the user has chosen, by the keys of the texts that were ticked."""
        self._ranked = ""
        """The writing that the ranking is for."""
        self.editor = _Writing(studio, "Your writing", "Paste or type a few sentences of your own.")
        self._marks: Layer[int] = self.editor.add_layer(lambda _: tinted(theme.tint(0), Line.NoUnderline))
        self.notice, self._left_out = Notice(), Notice()
        self._lead, self.verdict = Label(meaning="quiet"), Label(role="title")
        self._hint, self.rest = (Label(meaning="quiet", role="small") for _ in range(2))
        self.invitation = Label(
            "Paste or type your own writing in the place of this example.", role="heading"
        )
        self.scope = ComboBox("Compare with", narrow=True)
        self.scope.setToolTip("Compare with")
        self.model = LikenessModel()
        self.ranking = TableView(self.model, "Who I sound like", bars=(0,))
        self.ranking.set_widths(7)
        self.ranking.export = self.save
        self.share = button("Share…", self._share, "A picture of the verdict", icon="share-network")
        self.paste = button(
            "Paste my writing", self._paste, "In the place of what is there", main=True, icon="clipboard-text"
        )
        self.export = icon_button("floppy-disk", "Export…", self.save, "Save the ranking for a spreadsheet")
        self._draft = DraftKeeper(self.editor, "sound-alike", EXAMPLE)
        self._saver = Saver(studio, self.notice)
        self._pause = QTimer(self, singleShot=True, interval=120)
        for view in (self.editor, self.ranking):
            view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        verdict = column(self._lead, self.verdict, gap=0)
        answer = Card(column(verdict, (self.ranking, 1), self.rest, self._left_out, self.scope))
        self.setLayout(
            column(
                (beside(Card(column(self.invitation, (self.editor, 1), self._hint)), answer, 0.53), 1),
                self.notice,
                flow(self.paste, self.share, None, row(self._draft.button(), self.export)),
            )
        )
        self.editor.textChanged.connect(self._edited)
        self._pause.timeout.connect(self._ask)
        self.scope.activated.connect(self._choose_scope)
        self.ranking.selectionModel().currentRowChanged.connect(self._mark)
        self._show("", ())

    def take_focus(self) -> None:
        self.editor.setFocus()

    def let_go(self) -> None:
        self._show("", ())

    def refresh(self, corpus: Corpus) -> None:
        self._learner.learn(comparison_for, corpus, self._scopes.get(_keys(corpus)))
        self._ask()

    def act(self) -> None:
        if self.editor.text() == EXAMPLE:
            self._paste()
        elif self.model.ranking:
            self._share()
        else:
            self._ask()

    def save(self) -> None:
        if rows := [(each.title, each.share, each.bits, each.voice) for each in self.model.ranking]:
            header = ("text", "likeness", "bits a letter", "voice")
            self._saver.table("Who I sound like", header, lambda: rows, len(rows))

    def _paste(self) -> None:
        if (text := QApplication.clipboard().text()).strip():
            self.editor.selectAll()
            self.editor.insertPlainText(text)
        else:
            self.notice.hint("Copy some of your writing first, such as a message or an essay.")
        self.editor.setFocus()

    def _share(self) -> None:
        ranking, writing = self.model.ranking, self._ranked
        quoted = writing if len(writing) <= _QUOTED else _opening(writing)
        tints = tuple((start, end, 0) for start, end in ranking[0].telling.tolist() if end < len(quoted))
        shares = [f"{percent(each.share)} like {each.voice}" for each in ranking[:2] if each.share >= 0.05]
        self.sharing.present(
            Postcard(
                quoted, tints=tints, heading=f"I sound like {ranking[0].voice}", credit=", ".join(shares)
            )
        )

    @Slot()
    def _choose_scope(self) -> None:
        if corpus := self.studio.corpus:
            self._scopes[_keys(corpus)] = Scope(self.scope.currentText())
            self._show("", ())
            self.refresh(corpus)

    def _learnt(self, comparison: ReferenceTexts) -> None:
        self.scope.offer({scope.value: scope.value for scope in comparison.scopes}, comparison.scope.value)
        self.ranking.details = comparison.scope.value
        titles = comparison.classifier.too_short
        names = ", ".join(titles[:2]) + (f" and {len(titles) - 2:,} more" if len(titles) > 2 else "")
        self._left_out.hint(f"Too short to take part: {names}" if titles else "")

    @Slot()
    def _edited(self) -> None:
        self._learner.drop()
        self._pause.start()

    @Slot()
    def _ask(self) -> None:
        writing = self.editor.text()
        self._learner.ask(
            lambda comparison, progress: comparison.classifier.rank(writing, progress),
            lambda ranking: self._show(writing, ranking),
        )

    def _fail(self, failure: Failure) -> None:
        self._show("", ())
        self.notice.error(failure)

    def _show(self, writing: str, ranking: tuple[Likeness, ...]) -> None:
        self._ranked = writing
        self.notice.hint("A few sentences give a surer answer." if 0 < len(writing.strip()) < 80 else "")
        lead = "This example sounds like" if writing == EXAMPLE else "You sound like"
        self._lead.setText(lead if ranking else "Whom you sound like will show here.")
        self.verdict.setText(ranking[0].voice if ranking else "")
        self.model.show(ranking)
        rest = len(ranking) - self.model.rowCount()
        self.rest.setText(f"And {rest:,} more, under 1%." * bool(rest))
        for control in (self.share, self.export):
            control.setEnabled(bool(ranking))
        self.ranking.selectRow(0)
        self._mark()

    @Slot()
    def _mark(self) -> None:
        row = self.ranking.currentIndex().row()
        chosen = self.model.ranking[row] if row >= 0 and self._ranked == self.editor.text() else None
        self._marks.show(chosen.telling if chosen else ())
        self._hint.setText(f"The marked words sound most like {chosen.voice}." if chosen else "")
        self.invitation.setVisible(self.editor.text() == EXAMPLE)


def _keys(corpus: Corpus) -> tuple[str, ...]:
    return tuple(text.key for text in corpus.texts)


def _opening(writing: str) -> str:
    """As much as a card holds, to the end of a word."""
    cut = writing.rfind(" ", _QUOTED // 2, _QUOTED)
    return writing[: cut if cut > 0 else _QUOTED].rstrip(" ,;:.") + "…"
