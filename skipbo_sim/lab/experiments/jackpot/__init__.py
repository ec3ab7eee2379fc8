"""Experiments on Jackpot's chips and doors."""
