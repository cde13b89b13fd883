"""Five buttons make a player."""
