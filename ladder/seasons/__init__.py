"""A group's month or term, which rewards turning up."""
