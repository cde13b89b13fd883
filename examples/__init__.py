"""Installed with pentapad so that the workshop page can offer them."""
