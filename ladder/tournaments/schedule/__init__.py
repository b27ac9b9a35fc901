"""When a tournament starts: recurrences, time zones, and reading both from typed text."""
