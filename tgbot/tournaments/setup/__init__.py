"""`/tournament`: one message that turns a draft into a series."""
