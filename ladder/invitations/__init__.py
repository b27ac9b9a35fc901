"""Invitations to friendly tables: as a link, or as an inline message in any chat."""
