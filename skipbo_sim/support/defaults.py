"""Defaults that the commands' help shows, and so must be known without loading the library."""

# Who plays where no bot is named. It is quick, and plans its turn as a decent player does.
DEFAULT_BOT = "planner"
