"""Tournaments of a round a week or a fortnight, whose duels are played when both are there."""
