"""What only the owners of the bot see and do."""
