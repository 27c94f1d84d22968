"""Real or machine?"""

import random
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from markov_gui.core.play.game import ROUNDS, Game, Round, deal
from markov_gui.core.text.corpus import Corpus
from markov_gui.ui.jobs import Failed, Failure
from markov_gui.ui.sharing import Postcard
from markov_gui.ui.studio import Studio
from markov_gui.ui.tab import Tab
from markov_gui.ui.tabs.play.cards import HALVES, Pips, SentenceCard
from markov_gui.ui.widgets.card import Card
from markov_gui.ui.widgets.layout import button, column, panel, row
from markov_gui.ui.widgets.notice import Label, Notice

_BEST = "play.best"
_REMARKS = {
    ROUNDS: "The machine never fooled you. Try it with a text that you know less well.",
    8: "You have a sharp ear.",
    6: "That is a little better than tossing a coin.",
    5: "Tossing a coin would do as well.",
    0: "The machine wins this time.",
}
"""By the least score that earns each."""


class RealOrMachine(Tab):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._worker = self.worker("Dealing")
        self.game = Game()
        self.round: Round | None = None
        """The round that awaits an answer."""
        self._upcoming: Round | None = None
        """The next round, which is dealt while the last one's answer is on show."""
        self._record = False
        self.question, self.notice = Label(role="heading"), Notice()
        self.result, self.best = Label(bold=True), Label(meaning="quiet", wrap=False)
        self._pips = Pips()
        self.cards = [SentenceCard(n + 1, partial(self._answer, n)) for n in range(2)]
        self.score, self._remark = Label(role="display"), Label(role="reading")
        self._recap, self.example = Label(meaning="quiet"), Label(role="title")
        for label in (self.question, self.score, self._remark, self._recap, self.example):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.share = button("Share…", self._share, "A picture of your score", icon="share-network")
        self._table = panel(
            column(None, self.question, (row(*((card, 1) for card in self.cards)), 1000), None)
        )
        self._finish = Card(
            column(
                None,
                self.score,
                self._remark,
                None,
                self._recap,
                self.example,
                None,
                row(None, self.share, None),
            )
        )
        self.next = button("", self.act, "Enter", main=True)
        self.setLayout(
            column(
                self.notice,
                (self._table, 1),
                (self._finish, 1),
                row(self.next, (self.result, 1), self._pips, self.best),
            )
        )
        self._offer(None)

    def take_focus(self) -> None:
        self.setFocus()  # Not on a card, where its outline would look like a hint.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ("1", "2"):
            self._answer(int(event.text()) - 1)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            focused = [card for card in self.cards if card.hasFocus() and self.round]
            (focused[0] if focused else self.next).click()
        else:
            super().keyPressEvent(event)

    def let_go(self) -> None:
        self.game = Game()
        self._offer(None)

    def refresh(self, corpus: Corpus) -> None:
        self._offer(None)
        self._deal(corpus, self._offer, self._fail)

    def _deal(self, corpus: Corpus, done: Callable[[Round], None], failed: Failed) -> None:
        self._worker.submit(partial(deal, corpus, random.getrandbits(40), self.game.seen), done, failed)

    def _hold(self, dealt: Round) -> None:
        self._upcoming = dealt

    def act(self) -> None:
        """On to the next round, the finish or a new game. A round cannot be skipped."""
        if self.round or not self.studio.corpus:
            return
        if self.game.over and self._finish.isHidden():
            self._show_finish()
            return
        if self.game.over:
            self.game = Game()
        self.take_focus()
        if self._upcoming:
            self._offer(self._upcoming)
        else:
            self.refresh(self.studio.corpus)

    def save(self) -> None:
        if self.game.over:
            self._share()

    def _fail(self, failure: Failure) -> None:
        self.notice.error(failure)
        self._allow("Try again")

    def _offer(self, dealt: Round | None) -> None:
        self.round, self._upcoming = dealt, None
        self.notice.clear()
        self._finish.hide()
        self._table.show()
        source = f"word for word from “{dealt.title}”" if dealt else "real"
        if dealt or not self.game.answers:
            self.question.setText(f"One is {source}. The other is made up. Click the real one.")
        for n, card in enumerate(self.cards):
            card.offer(dealt.sentences[n] if dealt else "")
        self._say(f"Round {len(self.game.answers) + 1} of {ROUNDS}", "quiet")
        self.next.setText("Next round")
        self.next.setEnabled(False)

    def _answer(self, chosen: int) -> None:
        if not (dealt := self.round):
            return
        self.round, self.game = None, self.game.after(dealt, chosen)
        for n, card in enumerate(self.cards):
            card.reveal(n == dealt.real, n == chosen, dealt.join)
        self._record = self.game.over and self.game.score > self._best()
        if self._record:
            self.studio.store.put(_BEST, self.game.score)
        self._say(*(("Right!", "good") if chosen == dealt.real else ("Fooled you!", "bad")))
        self._allow("See your score" if self.game.over else "Next round")
        self.take_focus()
        if self.studio.corpus and not self.game.over:  # If this fails, Next round deals again and says why.
            self._deal(self.studio.corpus, self._hold, lambda _: None)

    def _show_finish(self) -> None:
        score = self.game.score
        self.score.setText(f"{score} out of {ROUNDS}")
        self._remark.setText(next(remark for least, remark in _REMARKS.items() if score >= least))
        self._recap.setText("This one fooled you:" if self.game.missed else "The machine’s last try:")
        self.example.setText(self._shown().made)
        self._table.hide()
        self._finish.show()
        self._say("Your best yet!" * self._record, "good")
        self._allow("Play again")

    def _allow(self, action: str) -> None:
        self.next.setText(action)
        self.next.setEnabled(True)

    def _say(self, text: str, meaning: str) -> None:
        self.result.setText(text)
        self.result.set_meaning(meaning)
        self._pips.show_answers(self.game.answers)
        self.best.setText(f"Best: {best}" if (best := self._best()) else "")

    def _best(self) -> int:
        best: int = self.studio.store.get(_BEST, 0)
        return best

    def _shown(self) -> Round:
        """The round that goes with the score: one that fooled the player, if any did."""
        return (self.game.missed or self.game.rounds)[-1]

    def _share(self) -> None:
        shown = self._shown()
        verb = "fooled me" if self.game.missed else "did not fool me"
        self.sharing.present(
            Postcard(
                shown.made,
                tints=((0, shown.join, HALVES[0]), (shown.join, len(shown.made), HALVES[1])),
                heading=f"Real or machine? I scored {self.game.score} out of {ROUNDS}",
                credit=f"This imitation of {shown.title} {verb}",
            )
        )
