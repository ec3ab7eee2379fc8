"""Going back to moments of a run, and letting another bot choose there."""
