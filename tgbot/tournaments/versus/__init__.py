"""A match between two groups: the challenge, and the score as each of them sees it."""
