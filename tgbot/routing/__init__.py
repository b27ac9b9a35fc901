"""From an update to its handler: who asks, whether they may, and an answer whatever happens."""
