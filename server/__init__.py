"""The reference server: web/ carries messages, rooms/ seats players, games/ holds the rules."""
