"""One match in a page: its lobby, its game and its ending."""
