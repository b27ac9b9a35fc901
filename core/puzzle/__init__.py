"""Puzzles: two open hands and an open stock, where seat 0 can force its way out first."""
