"""The pages, installed with pentapad so that the server can serve them."""
