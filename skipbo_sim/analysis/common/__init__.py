"""Questions for any game that records what they need, a module each."""
