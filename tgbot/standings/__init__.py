"""Ladders, careers and history on screen, and what is stored about a person."""
