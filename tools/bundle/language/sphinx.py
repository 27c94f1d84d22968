"""CMU Sphinx's general model of US English word triples, read from the pocketsphinx package's trie file.

After a header, the file has three tables of 65,536 quantised values, the single words, the pairs and the
triples as packed bits, and the words' spellings. The trie runs backwards, from a gram's last word.
"""

import math

import numpy as np

from markov_gui.core.text.symbols import Ints
from tools.bundle.language.large_model import BackoffModel, Grams
from tools.bundle.sources import package_folder

_HEADER = b"Trie Language Model\x03"
_NATS = -math.log(1.0001)
"""The surprisal of one unit of Sphinx's logarithms."""
_VALUE_BITS = 16
_SINGLE = np.dtype([("probability", "<f4"), ("backoff", "<f4"), ("first pair", "<u4")])


def sphinx_model() -> BackoffModel:
    data = (package_folder("pocketsphinx") / "model" / "en-us" / "en-us.lm.bin").read_bytes()
    if not data.startswith(_HEADER):
        raise ValueError("Sphinx's model is no longer a trie of triples.")
    size, pairs, triples, _ = np.frombuffer(data, "<u4", 4, len(_HEADER)).tolist()
    values = np.frombuffer(data, "<f4", 3 << _VALUE_BITS, at := len(_HEADER) + 16)
    singles = np.frombuffer(data, _SINGLE, size + 1, at := at + values.nbytes)
    of_pair, of_backoff, of_triple = values.reshape(3, -1) * _NATS
    (seconds, backoffs, pair_values, first_triples), at = _unpacked(
        data, at + singles.nbytes, pairs, [size.bit_length(), _VALUE_BITS, _VALUE_BITS, triples.bit_length()]
    )
    (firsts, triple_values), at = _unpacked(data, at, triples, [size.bit_length(), _VALUE_BITS])

    # The header counts a few pairs that the trie lacks.
    lasts = np.arange(size).repeat(np.diff(singles["first pair"]))
    pairs = len(lasts)
    ends = np.arange(pairs).repeat(np.diff(first_triples[: pairs + 1]))
    triples = len(ends)
    return BackoffModel(
        data[at + 4 :].decode().split("\0")[:size],
        Grams(
            np.arange(size)[None], singles["probability"][:size] * _NATS, singles["backoff"][:size] * _NATS
        ),
        Grams(np.array([seconds[:pairs], lasts]), of_pair[pair_values[:pairs]], of_backoff[backoffs[:pairs]]),
        Grams(
            np.array([firsts[:triples], seconds[ends], lasts[ends]]),
            of_triple[triple_values[:triples]],
            np.zeros(triples, np.float32),
        ),
    )


def _unpacked(data: bytes, start: int, count: int, widths: list[int]) -> tuple[list[Ints], int]:
    """The fields of `count` records and a closing one, and where the padding after them ends."""
    end = start + ((count + 1) * sum(widths) + 7) // 8 + 8
    windows = np.ndarray(end - start - 7, "<i8", data, start, (1,))
    bits, fields = np.arange(count + 1, dtype=np.int64) * sum(widths), []
    for width in widths:
        fields.append(windows[bits >> 3] >> (bits & 7) & (1 << width) - 1)
        bits += width
    return fields, end
