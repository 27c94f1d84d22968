"""Taking a table, plot or diagram out of the window: by the clipboard, or as a picture, a PDF or CSV."""

from markov_gui.ui.handouts.cells import ModelTable
from markov_gui.ui.handouts.drawing import Drawing
from markov_gui.ui.handouts.menu import copy_handout, handout_button, offer_handouts, save_handout

__all__ = ["Drawing", "ModelTable", "copy_handout", "handout_button", "offer_handouts", "save_handout"]
