"""Sharing the chats among workers. A bot that runs alone takes over all of them."""
