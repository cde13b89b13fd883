"""Flow: paint arrows, and troops stream along them."""
