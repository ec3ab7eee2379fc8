"""The strategy guides: the package's rules of thumb with pictures, and every figure measured."""
