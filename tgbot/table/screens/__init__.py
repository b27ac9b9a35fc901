"""What a table looks like in the chat: pure functions of a view."""
