"""What each tool needs of classic Skip-Bo, from its words to its place in the browser."""
