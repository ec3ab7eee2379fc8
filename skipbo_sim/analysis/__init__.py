"""From the rows of a run to tables, sentences and charts."""
