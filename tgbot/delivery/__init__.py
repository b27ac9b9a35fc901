"""The way of updates from Telegram to their handlers, and of screens back."""
