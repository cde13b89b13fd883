"""The client side of the protocol: a player, a screen, and the connection under both."""
