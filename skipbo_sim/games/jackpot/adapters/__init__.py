"""What each tool needs of Jackpot, from its words to its place in the browser."""
