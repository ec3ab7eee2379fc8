"""Moves and reasons in a player's words. Each game supplies a Tutor, in its folder in coach/."""
