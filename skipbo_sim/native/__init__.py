"""Compiling, and what compiled code is built from. Only this package imports numba."""
