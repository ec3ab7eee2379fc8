"""What each tool needs of Skip-Buno-10, from its words to its place in the browser."""
