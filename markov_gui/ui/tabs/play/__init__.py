"""The Play tab."""

from markov_gui.ui.tabs.play.tab import PlayTab

__all__ = ["PlayTab"]
