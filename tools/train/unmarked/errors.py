"""Damaging a passage as scanners, typists and telegraphs do, each page with habits of its own."""

import random
import re
import string
from collections import defaultdict

from markov_gui.core.repair.unmarked.channel import usual_confusions
from markov_gui.core.repair.unmarked.edits import KINDS, kind_of
from markov_gui.core.text.folding import unaccented

Habits = dict[str, dict[str, float]]
"""For what is meant, the probability of each other way that it is written."""

_BURSTS = 0.5
"""The shape of the gamma distribution of how badly each word is printed: errors come together."""


def damaged(truth: str, kind: str, rng: random.Random) -> tuple[str, str]:
    """The truth, as far as that kind of damage leaves it to be found, and what is written."""
    if kind == "no spaces":
        truth = rng.choice((str, str.lower, str.lower))(truth)
        if truth.islower() and rng.random() < 0.7:
            truth = " ".join(re.findall(r"[^\W_]+", truth.replace("'", "")))
        kept = rng.choice((0, 0, 0, 0.3))
        return truth, "".join(c for c in truth if c != " " or rng.random() < kept)
    habits = {"worn type": _worn_type, "typed": _typist}.get(kind, lambda _: {})(rng)
    return truth, misread(truth, habits, rng)


def misread(truth: str, habits: Habits, rng: random.Random) -> str:
    written, at, burst = [], 0, 1.0
    while at < len(truth):
        if truth[at] == " ":
            burst = rng.gammavariate(_BURSTS, 1 / _BURSTS)
        for meant in ("", truth[at : at + 2], truth[at]):
            ways = habits.get(meant, {})
            # Marks are added beside spaces far more often than within words.
            edge = 1 if meant else 2.2 if " " in truth[max(0, at - 1) : at + 1] else 0.3
            if rng.random() < burst * edge * sum(ways.values()):
                way = rng.choices(list(ways), list(ways.values()))[0]
                if meant or _fits(way, truth, at):
                    written.append(way)
                if meant:
                    at += len(meant)
                    break
        else:
            written.append(truth[at])
            at += 1
    return " ".join("".join(written).split())


def _fits(way: str, truth: str, at: int) -> bool:
    """Whether something may be added there: a mark that comes with a space must stand alone."""
    return len(way) == 1 or " " not in way or truth[at - way.endswith(" ")] == " "


def _scanner(rng: random.Random, rate: float) -> Habits:
    rate *= rng.lognormvariate(0.2, 0.6)
    rates = {kind: rate * rng.gammavariate(2, 0.5) for kind in KINDS}
    habits: Habits = defaultdict(dict)
    for (meant, written), probability in usual_confusions().listed.items():
        habits[meant][written] = probability * rates[kind_of(meant, written)] * rng.gammavariate(0.5, 2)
    for meant in string.ascii_letters + "éèà":
        for size in (1, 1, 1, 2):
            habits[meant].setdefault("".join(rng.choices(string.ascii_lowercase, k=size)), rate * 7e-4)
    if rng.random() < 0.5:  # It was set to the wrong language.
        for meant in "áàâäçéèêëíîïñóôöúùûü":
            habits[meant][unaccented(meant)] = 2 * rng.random() ** 2
    return habits


def _worn_type(rng: random.Random) -> Habits:
    """A few strong habits, some of which no scan has shown."""
    habits = _scanner(rng, rng.choice((0.05, 0.15)))
    listed = [
        pair for pair, p in usual_confusions().listed.items() if pair[0].islower() and pair[1] and p > 8e-4
    ]
    signs = string.ascii_lowercase * 2 + string.digits + "'}-^\\)"
    novel = [(rng.choice("aeghmnorsuwy"), "".join(rng.choices(signs, k=rng.randint(1, 2)))) for _ in range(2)]
    strength = rng.choice((0.02, 0.08, 0.3))
    for meant, written in [*rng.sample(listed, rng.randint(3, 12)), *novel]:
        habits[meant][written] = strength * rng.random()
    return habits


def _typist(rng: random.Random) -> Habits:
    """Letters lost, added and mistyped at random, and perhaps a broken key."""
    rate, letters = rng.uniform(0.002, 0.015), string.ascii_lowercase
    habits = {c: {"": rate} | dict.fromkeys(letters.replace(c, ""), rate / 25) for c in letters + " "}
    habits[""] = dict.fromkeys(letters + " ", rate / 27)
    if rng.random() < 0.5:
        habits[rng.choice("aeinorst")][rng.choice(["", *letters, *string.digits])] = 2
    return habits
