"""What is stored: players, matches, ratings and tournaments."""
