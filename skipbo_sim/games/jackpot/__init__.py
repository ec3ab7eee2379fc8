"""Skip-Bo Jackpot: build piles up from 1 to 12, buy missing numbers, win the chips back."""
