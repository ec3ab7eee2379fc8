"""`estimate`: a user's own question, from any frame with a `deal` column."""
