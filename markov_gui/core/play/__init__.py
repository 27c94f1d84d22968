"""Games with styles: the next word, the nearest author, and real or machine."""
