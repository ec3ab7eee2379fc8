"""The coach: advice and hints on a position, and the review of a game."""
