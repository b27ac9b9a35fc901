"""The commands that find, leave or stop a table, and the questions that they ask first."""
