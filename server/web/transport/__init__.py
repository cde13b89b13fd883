"""Sockets, and the limits and pings that they share. Nothing here knows a room."""
