"""The presses of someone who has been dealt in."""
