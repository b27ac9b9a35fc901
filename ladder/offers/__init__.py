"""Somebody proposes a game to some people until some time: one lifecycle, and its kinds."""
