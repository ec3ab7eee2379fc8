"""A person against bots, with no web code: the games in progress, and what a page is told."""
