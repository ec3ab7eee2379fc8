"""A game as Python holds it: states, views, moves and history, and the steps between them."""
