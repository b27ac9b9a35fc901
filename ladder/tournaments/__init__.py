"""Tournaments: when they start, how they are paired, and how they run themselves."""
