"""Skip-Buno-10: shed your hand on an Uno pile, on Skip-Bo piles and in Phase 10's phases."""
