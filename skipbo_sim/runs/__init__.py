"""Plan a batch, play it, store it, load it, and replay one of its games."""
