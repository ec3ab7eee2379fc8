"""The coach: hints and advice on a position, the review of a game, and the rating of a player."""
