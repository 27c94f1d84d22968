"""The copies of the user's texts: a row each in the database, and a file each beside it.

The file is written outside any transaction, so that no small write waits for a long one. Its row
stays hidden until the whole file is on the disk.
"""

import hashlib
import json
import os
import secrets
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from markov_gui.core.errors import UserError
from markov_gui.core.library.reading.plain import chunks_of
from markov_gui.core.library.saving import replacing
from markov_gui.core.library.store.database import Database, parsed
from markov_gui.core.progress import Progress, unwatched

_CHUNKS_A_SYNC = 64
_CHUNKS_A_READ = 16


@dataclass(frozen=True)
class Copy:
    """A row of the table `texts`."""

    id: str
    title: str
    format: str
    encoding: str
    characters: int
    sha256: str
    details: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """What the user has chosen about how it is read, as JSON values."""

    @classmethod
    def of(cls, title: str, format: str, encoding: str, characters: int, chunks: Sequence[bytes]) -> "Copy":
        digest = hashlib.sha256()
        for chunk in chunks:
            digest.update(chunk)
        return cls(secrets.token_hex(8), title, format, encoding, characters, digest.hexdigest())


class Copies:
    def __init__(self, database: Database, folder: Path) -> None:
        self._database = database
        self.folder = folder
        self._file_lock = threading.Lock()
        """Held to open, replace or delete a file. Windows cannot replace or delete one that is open."""

    def listed(self, hidden: bool = False) -> list[Copy]:
        """Oldest first."""
        columns = "id, title, format, encoding, characters, sha256, details"
        query = f"SELECT {columns} FROM texts WHERE (hidden IS NOT NULL) = ? ORDER BY rowid"
        return [Copy(*(*row[:-1], parsed(row[-1], {}))) for row in self._database.run(query, hidden)]

    def strays(self) -> list[Path]:
        """The files that have no row, oldest first. Only a loss in the database leaves any."""
        with suppress(OSError):
            files = [] if self._database.newer else list(self.folder.glob("[!.]*.txt"))
            known = {id for (id,) in self._database.run("SELECT id FROM texts")}
            return sorted((f for f in files if f.stem not in known), key=lambda file: file.stat().st_mtime)
        return []

    def enter(self, copy: Copy, hidden: float | None = None) -> None:
        """Give a text its row, unless it has one."""
        self._database.run(
            "INSERT OR IGNORE INTO texts VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(copy.id, copy.title, copy.format, copy.encoding, copy.characters, copy.sha256),
            *(hidden, json.dumps(dict(copy.details))),
        )

    def add(self, copy: Copy, chunks: Sequence[bytes], progress: Progress = unwatched) -> None:
        """Keep a text. If it is kept already, only its file is written again."""
        self._check_stored()
        self.enter(copy, hidden=time.time())
        with suppress(OSError):  # The write will say what is wrong.
            self.folder.mkdir(mode=0o700, exist_ok=True)
        with ExitStack() as until_replaced, replacing(self.path(copy.id)) as file:
            for n, chunk in enumerate(chunks, 1):
                progress(n / len(chunks))
                file.buffer.write(chunk)
                if n % _CHUNKS_A_SYNC == 0:  # One sync of it all could not be cancelled.
                    os.fsync(file.fileno())
            until_replaced.enter_context(self._file_lock)
        self.update(copy)
        self.show(copy.id)
        self._check_stored()

    def _check_stored(self) -> None:
        if self._database.problem:
            raise UserError("the saved texts cannot be added to")

    def chunks(self, copy: Copy, progress: Progress = unwatched) -> Iterator[bytes]:
        """The file is closed between reads, so a slow or cancelled reader never stops it being erased."""
        digest, place, size = hashlib.sha256(), 0, 1
        with suppress(OSError):
            while place < size:
                with self._file_lock, self.path(copy.id).open("rb") as file:
                    file.seek(place)
                    chunks = list(islice(chunks_of(file), _CHUNKS_A_READ))
                    place, size = file.tell(), os.fstat(file.fileno()).st_size
                for chunk in chunks:
                    progress(place / size)
                    digest.update(chunk)
                    yield chunk
        if digest.hexdigest() != copy.sha256:
            raise UserError(f"The saved copy of {copy.title} is missing or damaged: add the original again.")

    def update(self, copy: Copy) -> None:
        """Store what can change about a text: its title, and how its file is read."""
        self._database.run(
            "UPDATE texts SET title = ?, format = ?, encoding = ?, characters = ?, details = ? WHERE id = ?",
            *(copy.title, copy.format, copy.encoding, copy.characters),
            *(json.dumps(dict(copy.details)), copy.id),
        )

    def hide(self, id: str) -> None:
        """Move a text from the list to the recently removed."""
        self._database.run("UPDATE texts SET hidden = ? WHERE id = ?", time.time(), id)

    def show(self, id: str) -> None:
        self._database.run("UPDATE texts SET hidden = NULL WHERE id = ?", id)

    def delete_file(self, id: str) -> None:
        with self._file_lock:
            self.path(id).unlink(missing_ok=True)

    def path(self, id: str) -> Path:
        return self.folder / Path(f"{id}.txt".replace("\0", "")).name
