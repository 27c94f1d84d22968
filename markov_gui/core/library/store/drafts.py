"""What the user has typed in an editor."""

import secrets
import time
from dataclasses import dataclass

from markov_gui.core.library.store.database import Database


@dataclass(frozen=True)
class EarlierDraft:
    id: int
    opening: str
    saved: float
    replaced: bool
    """False for one that another window left."""


class Draft:
    """An editor's draft, as one window sees it. It starts as the latest one, or else with `text` None.

    A save replaces only the revision that this window last saw. If another window has changed it
    since, the save becomes a draft of its own, and both are kept.
    """

    def __init__(self, database: Database, editor: str) -> None:
        self._database = database
        self._editor = editor
        self._id = self._revision = 0
        self.text: str | None = None
        for row in database.run(
            "SELECT id, revision, text FROM drafts WHERE editor = ? AND hidden IS NULL"
            " ORDER BY saved DESC LIMIT 1",
            editor,
        ):
            self._id, self._revision, self.text = row

    def save(self, text: str) -> None:
        if text == self.text and self._database.run(
            "SELECT 1 FROM drafts WHERE id = ? AND revision = ? AND hidden IS NULL", self._id, self._revision
        ):
            return
        revision = secrets.randbits(63)
        if not self._database.changes(
            "UPDATE drafts SET text = ?, revision = ?, saved = ? WHERE id = ? AND revision = ?"
            " AND hidden IS NULL",
            *(text, revision, time.time(), self._id, self._revision),
        ):
            self._id = self._insert(text, revision, None)
        self._revision, self.text = revision, text

    def keep_replaced(self, text: str) -> None:
        """Put a text that was replaced among the recently removed, once."""
        now = time.time()
        if not self._database.changes(
            "UPDATE drafts SET saved = ?, hidden = ? WHERE editor = ? AND text = ? AND hidden IS NOT NULL",
            *(now, now, self._editor, text),
        ):
            self._insert(text, 0, now)

    def earlier(self, most: int) -> list[EarlierDraft]:
        """This editor's other drafts, latest first."""
        rows = self._database.run(
            "SELECT id, substr(text, 1, 200), saved, hidden FROM drafts WHERE editor = ? AND id != ?"
            " AND text != ? AND text != '' ORDER BY hidden IS NOT NULL, saved DESC LIMIT ?",
            *(self._editor, self._id, self.text or "", most),
        )
        return [EarlierDraft(id, opening, saved, hidden is not None) for id, opening, saved, hidden in rows]

    def take(self, id: int) -> str | None:
        """The text of one of the `earlier` drafts, which from now on counts as recently removed."""
        self._database.run("UPDATE drafts SET hidden = ? WHERE id = ?", time.time(), id)
        rows = self._database.run("SELECT text FROM drafts WHERE id = ?", id)
        return rows[0][0] if rows else None

    def _insert(self, text: str, revision: int, hidden: float | None) -> int:
        id = secrets.randbits(63)
        self._database.run(
            "INSERT INTO drafts VALUES (?, ?, ?, ?, ?, ?)",
            *(id, self._editor, text, revision, time.time(), hidden),
        )
        return id
