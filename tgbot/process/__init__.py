"""The life of the bot's process: its database, logs, monitoring and signals."""
