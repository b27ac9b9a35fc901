"""A game, its table and its players, told in words."""
