"""Searching for rules: those that meet a designer's wants, and handicaps for unequal players."""
