"""Restoring a damaged message: `textbook` by the classroom rule, `best_guess` by smoothed models."""
