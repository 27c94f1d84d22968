"""Reading, counting, writing, repairing, spelling, searching and storing. No Qt."""
