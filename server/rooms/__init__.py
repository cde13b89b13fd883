"""Guests, seats, time, publishing and the store. Nothing here knows a socket."""
