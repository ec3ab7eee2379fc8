"""What every game shares: what it must provide, the move loop, events, State, View and Move."""
