"""What a group's admins can do about its members and results, and the record of it."""
