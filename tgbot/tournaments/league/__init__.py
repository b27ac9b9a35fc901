"""A league in the chat: its table, its fixtures, and what it writes to its players."""
