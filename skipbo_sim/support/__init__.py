"""Errors, files, options, messages and plurals. Nothing here is compiled."""
