"""What belongs to no game: help, languages, a group's settings, and being added or removed."""
