"""A player's two kinds of panel, and the toasts that answer a tap on them."""
