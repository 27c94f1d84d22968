"""The window: layout and wiring over `markov_gui.core`."""
