"""Reading a document in a child process.

The libraries parse a whole file in one call, which would freeze the window and could not be cancelled.
A child can be killed at any moment, gives its memory back, and cannot take the app down with it.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import IO

from markov_gui.core.errors import UserError
from markov_gui.core.library.reading.formats import damaged
from markov_gui.core.library.reading.plain import utf8_chunks
from markov_gui.core.progress import Progress

_FLAG = "--read-document"
_PACKAGE_PARENT = Path(__file__).parents[4]
_PROGRAM = f"import sys; sys.path.append(sys.argv.pop(1)); from {__name__} import serve; serve()"

_Report = tuple[float, bytes] | Exception | None
"""The share done and more text, or why there is no more, or None at the end."""


def document_chunks(path: Path, format: str, progress: Progress) -> Generator[bytes, None, None]:
    """A document's text as UTF-8. Closing the generator ends the child."""
    frozen = getattr(sys, "frozen", False)
    program = [sys.executable] if frozen else [sys.executable, "-P", "-c", _PROGRAM, str(_PACKAGE_PARENT)]
    messages: queue.SimpleQueue[_Report] = queue.SimpleQueue()
    with subprocess.Popen(
        [*program, _FLAG, format, path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as child:
        listener = threading.Thread(target=_listen, args=(child.stdout, messages, path.name), daemon=True)
        listener.start()
        try:
            while True:
                try:
                    message = messages.get(timeout=0.05)
                except queue.Empty:
                    progress(0)
                    continue
                if message is None:
                    return
                if isinstance(message, Exception):
                    raise message
                progress(message[0])
                yield message[1]
        finally:
            child.kill()
            listener.join()


def _listen(pipe: IO[bytes], messages: "queue.SimpleQueue[_Report]", name: str) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(pipe))
    messages.put(damaged(name))  # This is read only if the child died before it had sent None.


def serve() -> None:
    """If this process was started to read a document, do that and exit. A frozen app calls this first."""
    if sys.argv[1:2] != [_FLAG]:
        return
    threading.Thread(target=_end_with_parent, daemon=True).start()
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # So that nothing a library prints gets into the pipe.

    def send(message: _Report) -> None:
        pickle.dump(message, pipe)
        pipe.flush()

    try:
        from markov_gui.core.library.reading.documents import extract

        for share, text in extract(Path(sys.argv[3]), sys.argv[2]):
            for chunk in utf8_chunks([text]):
                send((share, chunk))
        send(None)
    except UserError as error:
        send(error)
    except ImportError as error:
        send(UserError(f"{Path(sys.argv[3]).name} could not be read, as the app is incomplete: {error}."))
    finally:
        os._exit(0)


def _end_with_parent() -> None:
    os.read(0, 1)  # Nothing is ever sent, so this returns when the parent has gone.
    os._exit(1)
