"""Our games, one folder each. They are loaded as any installed game is, and use only what such a game may."""
