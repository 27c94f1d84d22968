"""Arrays and models in a folder, as small as they can be while they still load in a few milliseconds."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov_gui.core.ngrams.hashed import FingerprintTable
from markov_gui.core.ngrams.kneser_ney import KneserNey
from markov_gui.core.text.symbols import Ints

_MODEL_ARRAYS = ("digits", "surprisals", "backoffs")


def save_arrays(folder: Path, **arrays: NDArray[Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        np.save(folder / name, array)


def load_array(folder: Path, name: str) -> NDArray[Any]:
    """Mapped into memory, so that only the pages that are used are ever read. A `Path` would be
    resolved on the disk, which slows a launch."""
    return np.asarray(np.load(str(folder / f"{name}.npy"), mmap_mode="r"))


def save_keys(folder: Path, keys: Ints) -> None:
    """Ascending keys in little over two bytes each: their low 16 bits, and the runs of their high bits."""
    highs, runs = np.unique(keys >> 16 << 16, return_counts=True)
    save_arrays(folder, lows=keys.astype(np.uint16), highs=highs, runs=runs.astype(np.uint32))


def load_keys(folder: Path) -> Ints:
    keys = load_array(folder, "highs").repeat(load_array(folder, "runs"))
    keys |= load_array(folder, "lows")
    return keys


def load_table(folder: Path) -> FingerprintTable:
    return FingerprintTable(load_array(folder, "fingerprints"), load_array(folder, "values"))


def save_model(folder: Path, model: KneserNey) -> None:
    arrays = {name: getattr(model, name) for name in _MODEL_ARRAYS}
    save_arrays(folder, shape=np.array([model.base, model.width]), **arrays)
    save_keys(folder, model.keys)


def load_model(folder: Path) -> KneserNey:
    digits, surprisals, backoffs = (load_array(folder, name) for name in _MODEL_ARRAYS)
    return KneserNey(digits, load_keys(folder), surprisals, backoffs, *load_array(folder, "shape").tolist())
