"""Fitting the spelling checker's weights.

The channel is first fitted without a quarter of the misspellings. That quarter then sets the weights
that combine the channel with everything else, and gives the figures that are printed. Last, the
channel is fitted again on them all, and the models of real words on that.
"""

from random import Random

from markov_gui.core.ngrams.loglinear import load_weights
from markov_gui.core.spelling.finding import CandidateFinder
from markov_gui.core.spelling.lexicon import english_lexicon
from markov_gui.core.spelling.weights import ALONE, IN_CONTEXT, NOT_A_NAME, NOT_A_RARE_WORD
from tools.bundle.sources import DATA
from tools.bundle.spelling.channel_file import CHANNEL, named
from tools.train.loglinear import save_weights
from tools.train.spelling.channel import fit_channel
from tools.train.spelling.detection import not_a_name, not_a_rare_word
from tools.train.spelling.examples import Source, gather, held_out, roughened
from tools.train.spelling.inventing import Speller
from tools.train.spelling.ranking import RankingTrainer
from tools.train.spelling.real_words import real_word_models


def train() -> None:
    lexicon, random = english_lexicon(), Random(0)
    finder, speller = CandidateFinder(lexicon), Speller(lexicon, random)
    sources = gather(lexicon, speller, random)
    rest = [
        Source([p for p in source.pairs if not held_out(p)], source.weight) for source in sources.values()
    ]
    trainer = RankingTrainer(finder, fit_channel(finder, rest), random)

    held = {name: list(filter(held_out, source.pairs)) for name, source in sources.items()}
    sets = {name: held[name] for name in ("children", "pupils", "adults", "learners", "lists")}
    written = [pair for pairs in sets.values() for pair in pairs]
    sets |= {
        "common": held["common"],
        "roughened": roughened(lexicon, speller, held["adults"] + held["lists"]),
        "invented": held["invented"][:700],
    }
    alone = trainer.alone(sets)
    models = {
        ALONE: alone,
        IN_CONTEXT: trainer.in_context(alone, speller, written),
        NOT_A_RARE_WORD: not_a_rare_word(trainer, alone, sets),
        NOT_A_NAME: not_a_name(trainer, alone, sets, speller),
    }
    save_weights(CHANNEL, named(channel := fit_channel(finder, list(sources.values()))))
    load_weights.cache_clear()  # What is built next must not get the old channel.
    models |= real_word_models(lexicon, channel.astype("float32"), speller, random)
    save_weights(DATA / "weights" / "spelling.json", models)
