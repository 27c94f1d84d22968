"""The bundled texts, and the mixes of them that are worth showing."""

import gzip
import tomllib
from dataclasses import dataclass, replace
from functools import cache

from markov_gui.core.bundle import BUNDLE
from markov_gui.core.errors import UserError
from markov_gui.core.text.corpus import Shape, Text

FIRST = "hamlet"
TEXTBOOK = "textbook"

_PREFIX = "sample:"


@dataclass(frozen=True)
class Sample:
    """An entry of `data/catalogue.toml`."""

    name: str
    title: str
    author: str
    source: str
    licence: str
    group: str
    """Its heading in the list. The catalogue keeps each group's entries together."""
    voice: str
    """Whom a reader hears in it, worded to follow "You sound like"."""
    shape: Shape

    @property
    def key(self) -> str:
        return _PREFIX + self.name

    def read(self) -> Text:
        with gzip.open(BUNDLE / "texts" / f"{self.name}.txt.gz", "rt", encoding="utf-8", newline="") as file:
            content = file.read()
        if self.shape is not Shape.CHAT:
            return Text(self.title, content, self.key, shape=self.shape)
        from markov_gui.core.text.turns import chat_text  # It needs NumPy, which plain reading does not.

        messages = (line.partition(": ")[::2] for line in content.splitlines())
        return replace(chat_text(self.title, messages, self.key), shape=self.shape)


@dataclass(frozen=True)
class Mix:
    """Samples that are funny together, in equal shares."""

    names: tuple[str, ...]
    caption: str
    """A few words that set up the joke."""

    @property
    def keys(self) -> list[str]:
        return [sample(name).key for name in self.names]


MIXES = (
    Mix(("hamlet", "memos"), "Something is rotten in the Denmark office"),
    Mix(("iliad", "memos"), "The Trojan War, as run by head office"),
    Mix(("bible", "memos"), "Scripture meets Human Resources"),
    Mix(("jane-eyre", "reviews"), "Jane Eyre would like a refund"),
    Mix(("hamlet", "reviews"), "Hamlet is not happy with his purchase"),
    Mix(("iliad", "commentary"), "Live from the plains of Troy"),
    Mix(("mars", "memos"), "News from the Mars office"),
    Mix(("fairy-tales", "memos"), "Once upon a time, in Accounts"),
    Mix(("bible", "reviews"), "The prophets rate their appliances"),
    Mix(("horoscopes", "memos"), "Management has consulted the stars"),
    Mix(("fairy-tales", "reviews"), "Three wishes, two stars"),
    Mix(("jane-eyre", "memos"), "Jane Eyre has her annual appraisal"),
    Mix(("recipes", "memos"), "How to cook the books"),
)
"""What Surprise me picks from. The first launch opens on the first, which must be quick to learn."""


@cache
def catalogue() -> tuple[Sample, ...]:
    entries = tomllib.loads((BUNDLE / "catalogue.toml").read_text("utf-8"))
    fields = ("title", "author", "source", "licence", "group", "voice")
    return tuple(
        Sample(
            name, **{field: entry[field] for field in fields}, shape=Shape(entry.get("shape", Shape.PROSE))
        )
        for name, entry in entries.items()
    )


def sample(name: str) -> Sample:
    """The bundled text with this short name or title."""
    for entry in catalogue():
        if name.casefold() in (entry.name, entry.title.casefold()):
            return entry
    names = ", ".join(entry.name for entry in catalogue())
    raise UserError(f"There is no sample called {name!r}. The samples are: {names}.")


def is_sample(text: Text) -> bool:
    """Whether it is a bundled text, or one of its speakers."""
    return text.key.startswith(_PREFIX)
