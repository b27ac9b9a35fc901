"""The last screen of a match."""
