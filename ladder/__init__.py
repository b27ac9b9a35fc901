"""What the club remembers: players, matches, ratings and tournaments."""
