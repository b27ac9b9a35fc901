"""Between games: home, standings, what a player waits for, and the way to their next table."""
