"""Results, titles and solved puzzles, shared to any chat in inline mode."""
