"""Errors, files, options, and text for people and shells. Nothing here is compiled."""
