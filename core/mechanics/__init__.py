"""The parts of a move. Each function changes the working copy of a state that it is given."""
