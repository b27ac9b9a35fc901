"""What one process takes from the open internet. docs/live-table.md states these figures."""

LAUNCH_SECONDS = 24 * 3600
"""Launch data is fixed when the page opens, so it must last a whole evening."""

SOCKETS = 5000
SOCKETS_PER_USER = 4
HELLOS_PER_MINUTE = 60
WATCHERS_PER_MATCH = 100
MEMBERSHIP_CHECKS_PER_MINUTE = 30
"""For each user. Every one is a call to Telegram."""
ERRANDS_PER_MINUTE = 120
"""For each user: the requests outside a game, which may ask Telegram or write to a group."""

UNAUTHENTICATED_SOCKETS = 1000
HELLO_SECONDS = 5.0

MESSAGE_BYTES = 8 * 1024
MESSAGES_PER_SECOND = 20
MESSAGE_BURST = 200

UNSENT_BYTES = 64 * 1024
"""Beyond what the kernel has taken. A page that falls further behind is dropped."""
