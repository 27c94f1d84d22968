"""Making the downloads. `scripts/package` runs this."""
