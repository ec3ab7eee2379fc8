"""`advise`: the moves of a position, ranked by playouts or by a network."""
