"""Answers questions about Skip-Bo games by playing millions of them between bots."""
