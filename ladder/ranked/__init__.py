"""The queue for ranked matches, and challenges."""
