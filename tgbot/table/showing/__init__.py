"""The chat as a client of the running matches: which message shows what, and when."""
