"""The first page of a report: six questions, answered in plain words from the findings' tables."""
