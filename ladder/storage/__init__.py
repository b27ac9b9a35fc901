"""The database itself: connections, transactions, the lock and backups."""
