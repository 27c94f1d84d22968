"""The `markov` command: it parses arguments, calls the core and prints.

Each command is a function of its own name, in the module that `COMMANDS` gives. The function adds
its options to a parser and returns what to run. Only the chosen command's module is imported.
"""

import argparse
import errno
import gc
import importlib
import io
import os
import sys
import unicodedata
from collections.abc import Callable, Sequence
from typing import NoReturn

from markov_gui import __version__
from markov_gui.core.errors import UserError

Run = Callable[[argparse.Namespace], None]

COMMANDS = {
    "write": ("write", "write passages, names, chats or poems in the style of a text"),
    "repair": ("repair", "restore the lost characters (~) of each line of standard input"),
    "spell": ("spell", "check the spelling of standard input"),
    "kwic": ("concordance", "show every use of a word or phrase in its context"),
    "phrases": ("styles", "list the commonest phrases of a text"),
    "typical": ("styles", "list the words that a text uses more than another does"),
    "text": ("text", "print the text that the app reads from a file"),
    "generate": ("textbook", "textbook: walk the model from the text's first K characters"),
    "fix": ("repair", "textbook: replace each ~ of a message by its likeliest character"),
    "model": ("textbook", "textbook: answer questions about the counts in a short text"),
    "count": ("textbook", "textbook: count the distinct (K+1)-grams of a stream"),
    "table": ("textbook", "textbook: print every K-gram with its counts and probabilities"),
    "entropy": ("textbook", "textbook: print the bits a character at each order from 0 to K"),
    "occurrences": ("concordance", "textbook: list the word indices of each query"),
}


def phrase(argument: str) -> str:
    """The type of an argument that is text: it is read as the texts are, whatever the locale."""
    return unicodedata.normalize(
        "NFC", argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    )


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    # NumPy's linear algebra would start a thread a core, which costs more than most commands do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    gc.disable()  # Imports make no garbage, and looking for it is a tenth of a short command's time.
    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = _Parser(prog="markov", description="Markov Studio in a terminal. markov-gui opens the window.")
    parser.add_argument("--version", action="version", version=f"Markov Studio {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    chosen = [name for name in arguments[:1] if name in COMMANDS]
    for name in chosen or COMMANDS:
        module, summary = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        if chosen:
            command.set_defaults(run=getattr(importlib.import_module(f"{__name__}.{module}"), name)(command))
    gc.freeze()
    gc.enable()
    options = parser.parse_args(arguments or ["--help"])
    try:
        options.run(options)
        sys.stdout.flush()
    except (UserError, OSError) as error:
        if not _is_closed_pipe(error):
            return _fail(str(error))
        # The reader has had enough, as with `| head`. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except MemoryError:
        return _fail("There is not enough memory for that. Try a shorter text or a lower order.")
    except KeyboardInterrupt:
        return 130
    return 0


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument, as it does a bad file name, but then it names the file."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _fail(message: str) -> int:
    print("markov:", " ".join(message.splitlines()), file=sys.stderr)
    return 1
