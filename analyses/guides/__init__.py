"""The strategy guides: their words are in the TOML files here, and every figure is measured."""
