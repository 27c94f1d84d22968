"""One suite a module. Each imports its peers inside `run`, so the others work without them."""
