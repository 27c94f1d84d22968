"""Every use of a word or phrase. Start from `search.find`, which turns a `Query` into `Hits`."""
