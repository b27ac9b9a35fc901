"""Invitations to friendly tables, in any chat and as links."""
