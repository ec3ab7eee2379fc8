"""Many questions and their report, from one file."""
