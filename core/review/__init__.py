"""Looking back at a game: each player's chances, their clear mistakes, and what was better.

A move is judged from its player's view alone. The work is bounded by counts and the samples are
seeded, so a record gets the same review on any machine.
"""
