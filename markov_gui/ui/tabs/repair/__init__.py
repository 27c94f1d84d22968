"""The Repair tab."""

from markov_gui.ui.tabs.repair.tab import RepairTab

__all__ = ["RepairTab"]
