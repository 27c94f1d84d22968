"""Twenty sonnets from each novel: their metre, rhyme, novelty and speed. `--novels` names the novels."""

import argparse
import random
import time
from statistics import mean

from benchmarks import sheets, verse
from benchmarks.harness import Report, duration
from markov_gui.cli.sources import read_path
from markov_gui.core.generate.forms import Form, FormRequest, write_form
from markov_gui.core.generate.passage import Request, next_seed
from markov_gui.core.library.samples import sample
from markov_gui.core.text.corpus import Corpus, Text

_POEMS = 20
_RATED = {"lines 1-2, 3-4 and so on": 50, "lines 2-3, 4-5 and so on": 25, "halves joined at random": 10}


def run(options: argparse.Namespace, report: Report) -> None:
    texts = [read_path(path, tidy=True) for path in options.novels or ()] or [sample("mars").read()]
    sonnets = {}
    headings = ("14 lines", "Words known", "Iambic pentameter", "By first pronunciations", "True rhymes")
    report.table(
        "20 sonnets", "Text", *headings, "Copied whole", "Differ", "First, with learning", "Each later"
    )
    for text in texts:
        poems, times = _series(text, Form.SONNET)
        sonnets[text.title] = poems
        lines, source = [line for poem in poems for line in poem], f" {' '.join(verse.words(text.content))} "
        shares = (
            mean(len(poem) == 14 for poem in poems),
            mean(map(verse.is_known, lines)),
            mean(map(verse.is_iambic_pentameter, lines)),
            mean(verse.is_iambic_pentameter(line, first_only=True) for line in lines),
            mean(true for poem in poems for true in verse.true_rhymes(poem, verse.SONNET_RHYMES)),
            mean(f" {' '.join(verse.words(line))} " in source for line in lines),
            _differ(poems),
        )
        report.row(
            text.title, *(f"{share:.1%}" for share in shares), duration(times[0]), duration(mean(times[1:]))
        )
    _short_forms(texts, report)
    if options.sheets:
        sheets.rate(options.sheets / "poems", lambda: [_section(sonnets)], sheets.SENSE, report)


def _series(text: Text, form: Form) -> tuple[list[list[str]], list[float]]:
    """As `write --count 20 --seed 1` gives them, with the processor time of each."""
    poems, times, seed = [], [], 1
    for _ in range(_POEMS):
        start = time.process_time()
        piece = write_form(FormRequest(Request(Corpus((text,)), seed, auto=True), form))
        times.append(time.process_time() - start)
        poems.append([line.text for line in piece.lines])
        seed = next_seed(seed)
    return poems, times


def _differ(poems: list[list[str]]) -> float:
    lines = [tuple(verse.words(line)) for poem in poems for line in poem]
    return len(set(lines)) / len(lines)


def _short_forms(texts: list[Text], report: Report) -> None:
    report.table(
        "20 limericks and 20 haiku", "Text", "Anapaests", "True rhymes", "Differ", "5, 7 and 5", "Differ"
    )
    for text in texts:
        limericks, haiku = _series(text, Form.LIMERICK)[0], _series(text, Form.HAIKU)[0]
        shares = (
            mean(fits for poem in limericks for fits in map(verse.is_anapaestic, poem, (3, 3, 2, 2, 3))),
            mean(true for poem in limericks for true in verse.true_rhymes(poem, verse.LIMERICK_RHYMES)),
            _differ(limericks),
            mean(all(map(verse.has_syllables, poem, (5, 7, 5))) for poem in haiku),
            _differ(haiku),
        )
        report.row(text.title, *(f"{share:.1%}" for share in shares))


def _section(sonnets: dict[str, list[list[str]]]) -> sheets.Section:
    """The lines that are joined at random show how often the reader passes what is broken."""
    rng, groups = random.Random(0), {}

    def spliced(lines: list[str]) -> str:
        one, other = (line.split() for line in rng.sample(lines, 2))
        return " ".join(one[: len(one) // 2] + other[len(other) // 2 :])

    for title, poems in sonnets.items():
        lines = [line for poem in poems for line in poem]
        kinds = [[poem[at : at + 2] for poem in poems for at in range(start, 13, 2)] for start in (0, 1)]
        kinds.append([[spliced(lines[::2]), spliced(lines[1::2])] for _ in lines])
        for (kind, count), pairs in zip(_RATED.items(), kinds, strict=True):
            groups[f"{title}, {kind}"] = [" / ".join(pair) for pair in rng.sample(pairs, count)]
    return f"Each item is two successive lines of verse, to be read together. {sheets.SENSE_MARKS}", groups
