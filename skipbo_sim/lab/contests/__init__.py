"""Bots against each other: `compare` and `tournament`."""
