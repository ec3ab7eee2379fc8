"""`review`: a game looked back on, and what luck and play did in it."""
