"""The daily backups of a SQLite database, and putting one back."""
