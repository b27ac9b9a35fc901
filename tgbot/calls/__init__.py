"""Telling those who asked that a table is open."""
