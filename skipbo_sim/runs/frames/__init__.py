"""A run's openings, turns and moves as frames, replayed from its seeds."""
