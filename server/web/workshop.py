"""The workshop at /build."""

from aiohttp import web

from .hub import Hub


def install(app: web.Application, hub: Hub) -> None:
    pass
