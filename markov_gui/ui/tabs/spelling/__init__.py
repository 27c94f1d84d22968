"""The Spelling tab."""

from markov_gui.ui.tabs.spelling.tab import SpellingTab

__all__ = ["SpellingTab"]
