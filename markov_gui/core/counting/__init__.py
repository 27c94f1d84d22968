"""The one counting engine: runs of integer symbols, so letters and words share it."""

from markov_gui.core.counting.count import count_grams, merge
from markov_gui.core.counting.table import GramTable

__all__ = ["GramTable", "count_grams", "merge"]
