"""What all games' bots share: their names, `random`, `search`, and the bots that users write."""
