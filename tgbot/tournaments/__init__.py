"""Tournaments in Telegram: setting them up, signing up, and following them."""
