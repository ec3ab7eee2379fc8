"""The places where cards lie, each with the rules for putting them there and taking them."""
