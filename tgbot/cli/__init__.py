"""The `makao` command."""
