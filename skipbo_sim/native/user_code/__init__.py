"""Functions that users write: copying them, naming them by a digest, and compiling them."""
