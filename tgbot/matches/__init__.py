"""Running the open matches. Nothing here knows of Telegram, chats or screens."""
