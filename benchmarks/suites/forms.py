"""Names, one-liners and chats: how new they are, how true to their texts, and how quick."""

import argparse
import random
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import mean

from benchmarks import sheets
from benchmarks.harness import Report, duration
from markov_gui.cli.sources import read_path
from markov_gui.core.generate.forms import Form, FormRequest, Piece, write_form
from markov_gui.core.generate.passage import Request
from markov_gui.core.language import english
from markov_gui.core.library.samples import sample
from markov_gui.core.text.corpus import Corpus, Text
from markov_gui.core.text.turns import chat_text, turns_of
from tools.bundle.name_lists import villages

_LEARNT, _RATED, _SHOWN = 300, 50, 40
_YES = "Mark 1 for yes and 0 for no."


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--chats", type=Path, nargs="+", default=[], metavar="FILE", help="exports or plays")
    parser.add_argument("--name-lists", type=Path, nargs="+", default=[], metavar="FILE", help="350 or more")


def run(options: argparse.Namespace, report: Report) -> None:
    lists = _lists(options.name_lists)
    chats = [read_path(path, tidy=True) for path in options.chats] or [
        sample(name).read() for name in ("group-chat", "hamlet", "midsummer")
    ]
    _names(lists, report)
    _one_liners(report)
    _chats(chats, report)
    _large_chat(report)
    if options.sheets:
        sheets.rate(options.sheets / "names", lambda: _name_sections(lists), ["Taken for real"], report)
        sheets.rate(options.sheets / "replies", lambda: map(_reply_section, chats), ["Fit"], report)


def _written(text: Text, form: Form, seed: int, count: int = 0) -> tuple[Piece, float]:
    start = time.process_time()
    piece = write_form(FormRequest(Request(Corpus((text,)), seed, auto=True), form, count))
    return piece, time.process_time() - start


def _lists(paths: list[Path]) -> dict[str, list[str]]:
    """Shuffled, so that the first names are learnt and the next are held out.

    No rating is of these countries, and the gazetteer has none of these villages.
    """
    countries = {"CZ": "Czechia", "SE": "Sweden", "CI": "Ivory Coast", "IR": "Iran", "CN": "China"}
    lists = {f"Villages of {country}": villages(code).splitlines() for code, country in countries.items()}
    lists |= {path.stem: sorted(set(path.read_text("utf-8").splitlines())) for path in paths}
    for names in lists.values():
        random.Random(0).shuffle(names)
    return lists


def _learnt(title: str, names: list[str]) -> Text:
    return Text(title, "\n".join(names[:_LEARNT]))


def _names(lists: dict[str, list[str]], report: Report) -> None:
    report.table(
        f"100 names from {_LEARNT}", "List", "New and different", "Mean length", "The list's", "Time"
    )
    for title, names in lists.items():
        piece, seconds = _written(_learnt(title, names), Form.NAMES, 0, 100)
        made, known = [line.text for line in piece.lines], names[:_LEARNT]
        new = {name.casefold() for name in made} - {name.casefold() for name in known}
        lengths = (f"{mean(map(len, some)):.1f}" for some in (made, known))
        report.row(title, len(new), *lengths, duration(seconds))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _one_liners(report: Report) -> None:
    report.table(
        "100 one-liners, ten at a time", "Text", "Different", "Copied", "Longest", "First ten", "Later"
    )
    for name in ("horoscopes", "reviews", "chekhov", "bible"):
        text = sample(name).read()
        pieces, times = zip(*(_written(text, Form.LINES, seed) for seed in range(10)), strict=True)
        made, source = [line.text for piece in pieces for line in piece.lines], " ".join(_words(text.content))
        copied = sum(" ".join(_words(line)) in source for line in made)
        report.row(
            name, len(set(made)), copied, max(map(len, made)), duration(times[0]), duration(mean(times[1:]))
        )


def _chats(chats: list[Text], report: Report) -> None:
    headings = ("Own words", "Replayed", "Different", "Length", "Share a word", "Real", "Shuffled", "Time")
    report.table("Ten conversations of 12 lines", "Text", *headings)
    for text in chats:
        real = [(turn.speaker, text.content[turn.start : turn.end]) for turn in turns_of(text)]
        said = defaultdict(list)
        for speaker, message in real:
            said[speaker].append(tuple(_words(message)))
        pieces, times = zip(*(_written(text, Form.CHAT, seed) for seed in range(10)), strict=True)
        lines = [(line.speaker, tuple(_words(line.text))) for piece in pieces for line in piece.lines]
        own = {speaker: {word for words in messages for word in words} for speaker, messages in said.items()}
        pairs = [pair for piece in pieces for pair in pairwise(line.text for line in piece.lines)]
        shuffled = [(one, random.Random(n).choice(pairs)[1]) for n, (one, _) in enumerate(pairs)]
        report.row(
            text.title,
            f"{mean(word in own[speaker] for speaker, words in lines for word in words):.0%}",
            f"{mean(words in said[speaker] for speaker, words in lines if len(words) > 3):.0%}",
            f"{len(set(lines)) / len(lines):.0%}",
            f"{mean(len(words) / mean(map(len, said[speaker])) for speaker, words in lines):.2f}×",
            *(f"{_sharing(some):.0%}" for some in (pairs, list(pairwise(m for _, m in real)), shuffled)),
            duration(mean(times[1:])),
        )


def _sharing(pairs: list[tuple[str, str]]) -> float:
    """The share of replies that repeat an uncommon word of what they answer."""
    language = english()
    return mean(
        any(
            language.surprisals[language.find([word])[0]] > 8
            for word in set(_words(one)) & set(_words(other))
        )
        for one, other in pairs
    )


def _large_chat(report: Report) -> None:
    clauses = re.findall(r"\w[\w ’]{10,70}(?=[.,;!?])", sample("chekhov").read().content.lower())
    rng = random.Random(0)
    text = chat_text("Large", ((f"Friend {rng.randrange(8)}", rng.choice(clauses)) for _ in range(200_000)))
    report.table("A chat of 200,000 messages", "First conversation", "Later")
    first, *later = (_written(text, Form.CHAT, seed)[1] for seed in range(5))
    report.row(duration(first), duration(mean(later)))


def _name_sections(lists: dict[str, list[str]]) -> Iterator[sheets.Section]:
    for title, names in lists.items():
        made = [line.text for line in _written(_learnt(title, names), Form.NAMES, 0, 100)[0].lines]
        groups = {
            f"{title}, written": random.Random(0).sample(made, _RATED),
            f"{title}, held out": names[_LEARNT : _LEARNT + _RATED],
        }
        shown = ", ".join(names[:_SHOWN])
        yield f"A list has: {shown}. Would you take each of these for one of its own? {_YES}", groups


def _reply_section(text: Text) -> sheets.Section:
    rng, real = random.Random(0), [text.content[turn.start : turn.end] for turn in turns_of(text)]
    written = [[line.text for line in _written(text, Form.CHAT, 100 + seed)[0].lines] for seed in range(12)]
    pairs = [pair for lines in written for pair in pairwise(lines)]
    kinds = {
        "written": rng.sample(pairs, 100),
        "written, shuffled": [(rng.choice(pairs)[0], rng.choice(pairs)[1]) for _ in range(30)],
        "real": rng.sample([pair for pair in pairwise(real) if len("".join(pair)) < 200], 30),
    }
    groups = {
        f"{text.title}, {kind}": [" ".join(f"A: {one} | B: {other}".split()) for one, other in some]
        for kind, some in kinds.items()
    }
    return f"Is B well formed, for a chat or a play, and has it to do with A? {_YES}", groups
