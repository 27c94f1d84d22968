"""The Generate tab."""

from markov_gui.ui.tabs.generate.tab import GenerateTab

__all__ = ["GenerateTab"]
