"""Qt item models, each a thin lazy view of a core result."""
