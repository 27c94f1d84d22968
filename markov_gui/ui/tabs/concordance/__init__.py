"""Concordance: every use of a word or phrase, as it is typed."""

from markov_gui.ui.tabs.concordance.tab import ConcordanceTab

__all__ = ["ConcordanceTab"]
