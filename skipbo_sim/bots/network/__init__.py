"""`master`: a value network, its lookahead and its files. A game supplies a Model."""
