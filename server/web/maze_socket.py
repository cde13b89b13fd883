"""Maze Race's own protocol, on a plain WebSocket."""

from aiohttp import web

from .hub import Hub


def install(app: web.Application, hub: Hub) -> None:
    """Serve the protocol at `hub.ws_path`."""
