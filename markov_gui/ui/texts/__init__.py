"""The panel at the left of the window, where texts are added and ticked."""

from markov_gui.ui.texts.panel import TextsPanel

__all__ = ["TextsPanel"]
