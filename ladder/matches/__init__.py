"""Matches from the lobby to the last card. Nothing here knows of ratings, queues or tournaments."""
