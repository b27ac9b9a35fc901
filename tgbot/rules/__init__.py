"""House rules in a player's words, and the picker for them."""
