"""The commands and presses that lead to a seat."""
