"""Classic Skip-Bo: build piles up from 1 to 12, with four discard piles of your own to help."""
