"""The format without rounds: duels follow one another for a set time."""
