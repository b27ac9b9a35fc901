"""A group's month or term."""
