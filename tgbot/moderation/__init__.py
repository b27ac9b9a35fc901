"""The commands and buttons of a group's admins."""
