"""Bots that users write. None of this is imported by a run of built-in bots."""
