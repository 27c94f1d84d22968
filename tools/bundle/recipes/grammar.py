"""The grammar of English, estimated from a sample of general English, and the credits for its lexicon."""

from itertools import takewhile
from pathlib import Path

from markov_gui.core.generate.auto.parsing import entries_of
from markov_gui.core.generate.auto.sentences import sentences_in
from markov_gui.core.text.corpus import Shape, Text, sample_of
from tools.bundle import prose
from tools.bundle.grammar.estimation import Estimator
from tools.bundle.grammar.lexicon import english_lexicon
from tools.bundle.sources import licence_of, package_folder, write_credits

_SAMPLE, _STRETCHES = 6_000_000, 300


def build(bundle: Path) -> None:
    estimator = Estimator(*english_lexicon())
    sample = sample_of("\n\n".join(prose.english_prose()), _SAMPLE, _STRETCHES)
    plain = sample.translate(str.maketrans("“”", '""'))
    sentences = sentences_in(Text("General English", plain, shape=Shape.PROSE))
    estimator.trained(entries_of(sentences, estimator.guess), sentences.bounds).save(bundle / "english")

    lines = (package_folder("textblob") / "en" / "en-lexicon.txt").read_text("utf-8").splitlines()
    brill = "\n".join(line.strip("; ") for line in takewhile(lambda line: line.startswith(";"), lines))
    credits = {
        "textblob": f"Each word's usual class is from TextBlob's lexicon.\n{brill}\n"
        + licence_of("textblob"),
        "lemminflect": "The forms of nouns and verbs are from LemmInflect, which has them from the "
        "SPECIALIST Lexicon of the United States National Library of Medicine.\n\n"
        + licence_of("lemminflect", "LICENSE"),
    }
    write_credits(bundle, credits)
