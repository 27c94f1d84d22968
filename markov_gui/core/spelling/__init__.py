"""The spelling checker. Start at `checker.Checker`; docs/spelling.md describes the method."""
