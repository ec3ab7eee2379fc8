"""What a move is worth by `master`: its chance, the rest of its turn, and what a decision cost."""
