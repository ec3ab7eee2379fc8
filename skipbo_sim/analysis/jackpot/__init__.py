"""Questions about Jackpot's chips and doors, a module each."""
