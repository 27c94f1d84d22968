"""Recently removed: the texts, drafts, stars and words that can still be put back."""

import time
from contextlib import suppress
from dataclasses import dataclass

from markov_gui.core.errors import UserError
from markov_gui.core.library.store.copies import Copies
from markov_gui.core.library.store.database import Database
from markov_gui.core.library.store.schema import Row, matching

DAYS = 30
DAY = 24 * 3600


@dataclass(frozen=True)
class Removed:
    table: str
    key: Row
    place: str
    """The editor or collection that it came from, or "texts"."""
    opening: str
    """A text's title, or else its first words."""
    when: float


class RecentlyRemoved:
    def __init__(self, database: Database, copies: Copies) -> None:
        self._database = database
        self._copies = copies

    def listed(self) -> list[Removed]:
        """Latest first. A text whose writing never finished has nothing to put back, and is left out."""
        whole = [r for r in self._hidden() if r.table != "texts" or self._copies.path(r.key[0]).exists()]
        return sorted(whole, key=lambda removed: -removed.when)

    def content(self, removed: Removed) -> str:
        """All the words of a draft or an item. Of a text, only the title."""
        column = {"drafts": "text", "items": "item", "texts": "title"}[removed.table]
        query = f"SELECT {column} FROM {removed.table} WHERE {matching(removed.table)}"
        return "".join(content for (content,) in self._database.run(query, *removed.key))

    def restore(self, removed: Removed) -> None:
        """Put it back. A draft becomes its editor's latest, and the one that it displaces is kept here."""
        run, now = self._database.run, time.time()
        if removed.table == "drafts":
            run(
                "UPDATE drafts SET hidden = CASE id WHEN ? THEN NULL ELSE ? END"
                " WHERE editor = ? AND (hidden IS NULL OR id = ?)",
                *(*removed.key, now, removed.place, *removed.key),
            )
            run("DELETE FROM drafts WHERE editor = ? AND text = '' AND hidden IS NOT NULL", removed.place)
        else:
            run(f"UPDATE {removed.table} SET hidden = NULL WHERE {matching(removed.table)}", *removed.key)

    def erase(self, *chosen: Removed) -> None:
        """Delete these for good, and from the log too. One that has been put back meanwhile is spared."""
        for removed in chosen:
            rows = f"FROM {removed.table} WHERE {matching(removed.table)} AND hidden IS NOT NULL"
            if removed.table == "texts" and self._database.run(f"SELECT 1 {rows}", *removed.key):
                try:
                    self._copies.delete_file(removed.key[0])
                except OSError as error:
                    raise UserError(f"{removed.opening} could not be erased: {error.strerror}.") from error
            self._database.run(f"DELETE {rows}", *removed.key)
        if chosen:
            self._database.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def sweep(self) -> None:
        """Erase what was removed over `DAYS` ago, and any half-written file as old."""
        long_ago = time.time() - DAYS * DAY
        with suppress(UserError, OSError):
            if not self._database.problem:
                self.erase(*(removed for removed in self._hidden() if removed.when < long_ago))
                for part in self._copies.folder.glob(".*.part"):
                    if part.stat().st_mtime < long_ago:
                        part.unlink()

    def _hidden(self) -> list[Removed]:
        queries = {
            "texts": "'texts', title, hidden, id",
            "drafts": "editor, substr(text, 1, 200), hidden, id",
            "items": "collection, substr(item, 1, 200), hidden, collection, item",
        }
        return [
            Removed(table, tuple(key), place, opening, when)
            for table, columns in queries.items()
            for place, opening, when, *key in self._database.run(
                f"SELECT {columns} FROM {table} WHERE hidden IS NOT NULL"
            )
        ]
