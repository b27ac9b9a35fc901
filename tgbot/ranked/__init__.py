"""The ranked queue and challenges on screen."""
