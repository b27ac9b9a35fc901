"""Results, and the Elo ladders that they feed."""
