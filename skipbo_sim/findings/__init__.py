"""A finding, and how it is worded, charted and printed."""
