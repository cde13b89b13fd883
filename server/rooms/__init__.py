"""Seats, time, and when to publish. Nothing here knows a socket."""
