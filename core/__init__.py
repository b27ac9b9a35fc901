"""The card game: standard library only, with no clock, no I/O and no prose."""
