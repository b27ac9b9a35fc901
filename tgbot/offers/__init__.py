"""Offers of a game in the chats: making one, its messages, and answering it."""
