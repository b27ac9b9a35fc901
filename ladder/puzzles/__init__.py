"""The daily puzzles as they were set, and everyone's tries at them."""
