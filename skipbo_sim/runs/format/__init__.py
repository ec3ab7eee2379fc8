"""The files of a run, the keys of stored work, and how older ones are read."""
