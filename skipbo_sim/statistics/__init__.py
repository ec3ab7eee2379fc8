"""Estimates, intervals and tests. Nothing here knows a game."""
