"""How a table looks, as plain data: for the browser, its position editor and notebooks."""
