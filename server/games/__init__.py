"""The seam between the server and a game: what a game offers, and how one is found and kept in bounds."""
