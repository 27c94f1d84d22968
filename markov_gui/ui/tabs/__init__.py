"""One tab a module or package."""
