"""Changing one thing, and playing the same deals again."""
