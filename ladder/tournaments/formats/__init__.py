"""Who meets whom and who wins: pure functions of the rounds played so far."""
