"""Rules only. A game is given its time and its randomness, and does no I/O."""
