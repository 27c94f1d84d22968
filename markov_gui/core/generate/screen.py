"""What must never be written: links, handles, addresses, phone numbers, and the words that the user bans."""

from collections.abc import Iterator
from dataclasses import dataclass

from markov_gui.core.generate.passage import Request
from markov_gui.core.library.samples import is_sample
from markov_gui.core.text.contacts import Span, contact_spans
from markov_gui.core.text.folding import fold
from markov_gui.core.text.tokens import Tokeniser

_TOKENS = Tokeniser(apostrophes=False, punctuation=True)
"""So that banning cat bars cat's, and an emoji can be banned."""
_COARSE = frozenset(
    """ass bastard bastards bawd bawdry bawdy bitch cock harlot harlots jew jews negroes piss pisseth ravish
    ravished strumpet whore whored whoredom whoredoms whoremonger whoremongers whores whoreson whoring
    whorish""".split()  # noqa: SIM905
)
"""Words of the bundled books that would give offence in a sentence made by chance."""


@dataclass(frozen=True)
class Screen:
    banned: frozenset[tuple[str, ...]] = frozenset()
    """The folded tokens of each phrase."""
    typed: str = ""
    """The user's own words, which may hold anything."""

    def allows(self, written: str) -> bool:
        return not self.faults(written)

    def faults(self, written: str) -> list[Span]:
        """In order, and apart."""
        spans = contact_spans(written)
        if self.typed:
            spans = [(start, end) for start, end in spans if written[start:end] not in self.typed]
        if self.banned:
            own = self._typed_length(written)
            spans += [(start, end) for start, end in self._banned_in(written) if end > own]
        faults: list[Span] = []
        for start, end in sorted(spans):
            if faults and start < faults[-1][1]:
                start, end = faults[-1][0], max(end, faults.pop()[1])
            faults.append((start, end))
        return faults

    def _banned_in(self, written: str) -> Iterator[Span]:
        tokens = list(_TOKENS.pattern.finditer(written))
        folded = [fold(token[0]) for token in tokens]
        for size in set(map(len, self.banned)):
            for first in range(len(tokens) - size + 1):
                if tuple(folded[first : first + size]) in self.banned:
                    yield tokens[first].start(), tokens[first + size - 1].end()

    def _typed_length(self, written: str) -> int:
        """How much of its start is the end of what the user gave to go on from."""
        start = self.typed.partition("\0")[0].rstrip()
        endings = (start[at:] for at in range(len(start)) if not start[at - 1 : at].isalnum())
        return len(next(filter(written.startswith, endings), ""))


def screen_of(request: Request) -> Screen:
    typed = "\0".join((request.start[-1000:], request.required, request.starring))
    banned = [*request.banned]
    if request.auto and all(is_sample(text) for text in request.corpus.texts):
        banned += _COARSE.difference(map(fold, _TOKENS.split(typed)))
    phrases = (tuple(fold(token[0]) for token in _TOKENS.pattern.finditer(one)) for one in banned)
    return Screen(frozenset(filter(None, phrases)), typed.rstrip("\0"))
