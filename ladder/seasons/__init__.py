"""A group's calendar month, which rewards turning up."""
