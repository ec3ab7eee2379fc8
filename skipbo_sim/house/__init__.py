"""House rules that users write in Python, and the games that they make."""
