"""The Spelling tab: layout and wiring."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Slot
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QMenu

from markov_gui.core.library.reading import read_file
from markov_gui.core.progress import Progress
from markov_gui.core.spelling.checker import Checker
from markov_gui.core.spelling.foreign import plainly_foreign
from markov_gui.core.spelling.varieties import MixedVarieties, Variety, mixed_varieties
from markov_gui.core.text.corpus import Corpus
from markov_gui.ui.drafts import DraftKeeper
from markov_gui.ui.files import Saver, choose_file
from markov_gui.ui.jobs import Failure
from markov_gui.ui.learner import Learner
from markov_gui.ui.studio import Studio
from markov_gui.ui.tab import Tab
from markov_gui.ui.tabs.spelling.editor import NO_MISTAKE, SpellingEditor
from markov_gui.ui.tabs.spelling.found import NOTHING, Found, find
from markov_gui.ui.tabs.spelling.mistakes_model import shortened
from markov_gui.ui.tabs.spelling.personal import LONGEST, PersonalPanel
from markov_gui.ui.tabs.spelling.review import CHANGES, Review
from markov_gui.ui.tabs.spelling.variety_offer import VarietyOffer
from markov_gui.ui.tabs.spelling.views import can_be_learnt, caption
from markov_gui.ui.widgets.card import Card
from markov_gui.ui.widgets.flow import flow
from markov_gui.ui.widgets.fold import Fold
from markov_gui.ui.widgets.layout import beside, button, column, key_name, panel, row
from markov_gui.ui.widgets.notice import Notice
from markov_gui.ui.widgets.offers import offer_keys

EXAMPLE = (
    "Try nto to become a man of sucess but rather try to become a man of value.\n\n"
    "My freind and I went to the the seaside on Wensday. Their were alot of peeple, and we could of stayed"
    " all nite. The words around a slip show what was meant: I read a bok on the bok seat.\n\n"
    "Click an underlined word to fix it, or type or paste your own text here.\n"
)
_PAUSE_MS = 250


class SpellingTab(Tab):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._ignored: frozenset[int] = frozenset()
        self._any_language = False
        self._title = "My text"
        self._checker: Learner[Checker] = self.learner(
            "Learning the words", "Checking the spelling", self._failed
        )
        self._opening = studio.jobs.worker("Opening")
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)

        self.editor = SpellingEditor(studio)
        self.editor.set_column(65)
        self.review = Review(self.editor)
        self.model, self.view = self.review.mistakes, self.review.mistakes_view
        self.choices = self.review.choices
        self.variety = VarietyOffer()
        self.personal = PersonalPanel(studio)
        self.notice = Notice()
        self.hindrance = Notice()
        """Why the text is not checked."""
        self._saver = Saver(studio, self.notice)
        self.draft = DraftKeeper(self.editor, "spelling", EXAMPLE)
        self.earlier = self.draft.button()
        self._lay_out()
        self._connect()
        self._show_found()

    def _lay_out(self) -> None:
        tip = f"Check a text file or a document ({key_name('Ctrl+O')})"
        self.open_button = button(self.open_title(), self.open_file, tip, icon="folder-open")
        self.next_button = button("Next mistake", self._next, "F8. Shift+F8 goes back")
        tip = f"Fix each mistake that is at least 90% sure, and list the changes ({key_name('Ctrl+Enter')})"
        self.fix_all_button = button("", self._fix_all, tip, main=True)
        self.anyway_button = button("Check it anyway", self._check_anyway)
        self.retry_button = button("Check again", self._prepare)
        self._clear_hindrance()
        self.copy_button = button(
            "Copy", lambda: self.studio.copy(self.editor.text()), "Copy the whole text", icon="copy"
        )
        tip = f"Save the text as a new file ({key_name('Ctrl+S')})"
        self.save_button = button("Save…", self.save, tip, icon="floppy-disk")
        self.more = Fold("My dictionary and lists", self.personal)
        page, side = Card(column(self.editor), padded=False), panel(column(self.review, self.personal))
        self.setLayout(
            column(
                flow(self.open_button, None, row(self.next_button, self.fix_all_button)),
                self.notice,
                row((self.hindrance, 1), self.anyway_button, self.retry_button),
                (beside(page, side, 0.6), 1),
                self.variety,
                flow(self.copy_button, self.save_button, self.earlier, None, self.more),
            )
        )

    def _connect(self) -> None:
        def on_current(remedy: Callable[[int], None]) -> None:
            self._deal_with(self.editor.current_row(), remedy)

        self._pause.timeout.connect(self._check)
        self.editor.textChanged.connect(self._edited)
        self.editor.mistakes.changed.connect(self._show_found)
        self.editor.menu_opening.connect(self._add_fixes)
        for signal in (self.view.doubleClicked, self.view.row_entered):
            signal.connect(lambda: on_current(self._take_fix))
        self.choices.chosen.connect(lambda place: on_current(partial(self._fix, place)))
        self.choices.ignored.connect(lambda: on_current(self._ignore))
        self.choices.learnt.connect(lambda: on_current(self._learn))
        self.variety.chosen.connect(self._make_consistent)
        self.more.toggled.connect(self.review.setHidden)
        self.personal.changed.connect(self._prepare)
        self.personal.changed.connect(self.notice.clear)
        self.personal.failed.connect(self.notice.error)
        offer_keys(self.editor, lambda: self.choices.buttons)
        for keys, forward in (("F8", True), ("Shift+F8", False)):
            QShortcut(QKeySequence(keys), self, partial(self._next, forward))

    @property
    def busy(self) -> bool:
        """Whether the mistakes shown may be behind the text."""
        return self._pause.isActive() or self._checker.busy or self._opening.busy

    def take_focus(self) -> None:
        self.editor.setFocus()

    def refresh(self, corpus: Corpus) -> None:
        self._prepare()

    def let_go(self) -> None:
        self.editor.show_found(NOTHING)

    def act(self) -> None:
        if self.retry_button.isVisible():
            self._prepare()
        else:
            self._fix_all()

    def save(self) -> None:
        self._saver.text(f"{self._title} (corrected)", self.editor.text())

    @Slot()
    def _prepare(self) -> None:
        if corpus := self.studio.corpus:
            self._checker.learn(self.personal.kept.checker, corpus)
            self._check()

    @Slot()
    def _edited(self) -> None:
        self._checker.drop()
        self._pause.start()

    @Slot()
    def _check(self) -> None:
        self._pause.stop()
        text, ignored, any_language = self.editor.text(), self._ignored, self._any_language
        fixes = self.editor.fixes_made()
        if len(text) > LONGEST:
            self._refuse(
                f"This text has {len(text):,} characters, and the limit for checking is {LONGEST:,}."
            )
            return

        def check(checker: Checker, progress: Progress) -> Found | None:
            if not any_language and plainly_foreign(text):
                return None
            return find(checker, text, ignored, any_language, fixes, progress)

        self._checker.ask(check, self._checked)

    def _checked(self, found: Found | None) -> None:
        if found is None:
            self._refuse("This text does not seem to be English, so its spelling is not checked.")
            self.anyway_button.show()
        else:
            self._clear_hindrance()
            self.editor.show_found(found)

    def _refuse(self, reason: str) -> None:
        self._clear_hindrance()
        self.editor.show_found(NOTHING)
        self.hindrance.hint(reason)

    def _failed(self, failure: Failure) -> None:
        self._clear_hindrance()
        self.hindrance.error(failure)
        self.retry_button.show()

    def _clear_hindrance(self) -> None:
        self.hindrance.clear()
        self.anyway_button.hide()
        self.retry_button.hide()

    def _check_anyway(self) -> None:
        self._any_language = True
        self._check()

    @Slot()
    def _show_found(self) -> None:
        sure = len(self.editor.sure_rows())
        self.fix_all_button.setText(f"Fix all that are sure ({sure:,})")
        self.fix_all_button.setEnabled(sure > 0)
        self.next_button.setEnabled(bool(self.editor.mistakes))
        self.variety.offer(self.editor.found.mixed)

    def _next(self, forward: bool = True) -> None:
        self.more.setChecked(False)
        self.editor.step(forward)
        self.editor.setFocus()

    def _deal_with(self, row: int | None, remedy: Callable[[int], None]) -> None:
        """Someone who is going through the mistakes moves on to the next. Someone typing stays put."""
        if row is not None:
            going_through = self.editor.selected_text() == self.editor.mistakes[row].word
            remedy(row)
            if going_through:
                self.editor.step()
            if not self.view.hasFocus():
                self.editor.setFocus()

    def _fix(self, place: int, row: int) -> None:
        for suggestion in self.editor.mistakes[row].suggestions[place : place + 1]:
            self.editor.fix([(row, suggestion.text)])

    def _take_fix(self, row: int) -> None:
        if self.editor.mistakes[row].fix:
            self._fix(0, row)

    def _fix_all(self) -> None:
        mistakes, rows = self.editor.mistakes, self.editor.sure_rows().tolist()
        if fixes := [(n, mistakes[n].suggestions[0].text) for n in rows]:
            self.editor.fix(fixes)
            self._show_changes(len(fixes))

    @Slot(object)
    def _make_consistent(self, variety: Variety) -> None:
        text = self.editor.text()

        def change(mixed: MixedVarieties | None) -> None:
            if mixed:
                edits = [(each.start, each.end, each.suggestions[0].text) for each in mixed.changes[variety]]
                self.editor.change(edits, [NO_MISTAKE] * len(edits))
                self._show_changes(len(edits))
            self._check()

        self._pause.stop()
        self._checker.ask(lambda _, progress: mixed_varieties(text, progress), change)

    def _show_changes(self, count: int) -> None:
        self.more.setChecked(False)
        self.review.switch.setCurrentIndex(CHANGES)
        self.editor.setFocus()
        self.studio.notified.emit(f"Changed {count:,}. {key_name('Ctrl+Z')} undoes them all")

    def _ignore(self, row: int) -> None:
        self._ignored |= {key := self.editor.key_at(row)}
        self.editor.forget(key)
        self._edited()

    def _learn(self, row: int) -> None:
        word = self.editor.mistakes[row].word
        self.editor.forget(self.editor.key_at(row))
        self.personal.add_word(word)

    @Slot(QMenu, QTextCursor)
    def _add_fixes(self, menu: QMenu, place: QTextCursor) -> None:
        offset, first = self.editor.offset_of(place), menu.actions()[0]

        def add(text: str, action: Callable[[], None]) -> None:
            menu.insertAction(first, menu.addAction(text, action))

        def on_mistake(remedy: Callable[[int], None]) -> None:
            self._deal_with(self.editor.row_of(mistake), remedy)

        if (row := self.editor.mistakes.at(offset)) is not None:
            mistake = self.editor.mistakes[row]
            for n, suggestion in enumerate(mistake.suggestions):
                add(caption(suggestion, "\t"), partial(on_mistake, partial(self._fix, n)))
            add("Ignore", partial(on_mistake, self._ignore))
            if can_be_learnt(mistake):
                add(f"Add “{shortened(mistake.word)}” to my dictionary", partial(on_mistake, self._learn))
        if (change := self.editor.changes.at(offset)) is not None:
            old = shortened(self.editor.changes[change].old).replace("&", "&&")
            add(f"Put “{old}” back", partial(self.editor.undo_change, change))
        menu.insertSeparator(first)

    def open_title(self) -> str:
        return "Open a text to check…"

    def open_file(self) -> None:
        if path := choose_file(self, "Open a text to check"):

            def opened(text: str) -> None:
                self._title, self._any_language = path.stem, False
                self.notice.clear()
                self.draft.replace(text)
                self.editor.setFocus()
                self._check()
                self.studio.notified.emit(f"Opened a copy of {path.name}. Undo brings back what was here")

            self._opening.submit(
                lambda progress: read_file(path, progress, LONGEST), opened, self.notice.error
            )
