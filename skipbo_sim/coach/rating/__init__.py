"""A player's level, from the decisions in their games."""
