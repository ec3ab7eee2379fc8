"""Playing a plan's deals in pieces, on threads, in processes or on a cluster."""
