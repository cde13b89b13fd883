"""What clients say and are told: each module turns one protocol into calls on a Client."""
