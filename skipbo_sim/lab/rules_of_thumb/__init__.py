"""The rules of thumb that `pupil` follows: their words, by game, and their worth."""
