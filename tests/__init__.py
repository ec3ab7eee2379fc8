"""A package, or the `tests` that pgx installs would hide this folder from child processes."""
