"""Opening the port, saying where the game is, and stopping promptly."""

import asyncio
import errno
import gc
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress

import click
from aiohttp import web
from aiohttp.http import HttpProcessingError

from pentapad.errors import Problem
from pentapad.names import printable

from .config import LOG_LEVELS, ServerConfig
from .host_key import host_link, key_for
from .rooms.clock import LoopClock
from .web.addresses import base_urls, local_url
from .web.app import make_app
from .web.doors import MAX_CONNECTIONS
from .web.hub import Hub

Alongside = Callable[[], AbstractAsyncContextManager[object]]


def run_server(config: ServerConfig, alongside: Alongside | None = None) -> None:
    """Serve until Ctrl-C or SIGTERM. `alongside` is entered once the port is open."""
    _set_up_logging(config.log_level)
    _allow_many_sockets()
    new_loop: Callable[[], asyncio.AbstractEventLoop] = asyncio.new_event_loop
    with suppress(ImportError):  # not every platform has it
        from uvloop import new_event_loop as new_loop
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(_serve(config, alongside or nullcontext))


async def _serve(config: ServerConfig, alongside: Alongside) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))

    key = key_for(config.port)
    app = make_app(Hub(config, LoopClock(), key))
    # No access log: addresses hold room codes.
    runner = web.AppRunner(app, access_log=None, handle_signals=False, keepalive_timeout=30, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await _listen(runner, config)
        _announce(config, key)
        gc.freeze()  # start-up's objects never die, and looking through them would hold up a press
        async with alongside():
            await stop.wait()
    finally:
        # A polite close would wait for clients that have stalled, and tell the others not to come back.
        for connection in runner.server.connections if runner.server else ():
            if connection.transport:
                connection.transport.abort()
        await runner.cleanup()


async def _listen(runner: web.AppRunner, config: ServerConfig) -> None:
    try:
        await web.TCPSite(runner, config.host, config.port, backlog=1024).start()
    except (OSError, UnicodeError) as error:
        other = config.port + 1 if 1024 <= config.port < 65535 else 3000
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            advice = f"Stop the other program (is pentapad already running?), or add --port {other}."
            raise Problem(f"Port {config.port} is taken.", advice) from None
        if number == errno.EACCES:
            raise Problem(f"This user may not open port {config.port}.", f"Add --port {other}.") from None
        advice = "Give --host one of this computer's addresses, or leave it out to use them all."
        raise Problem(f"Cannot listen on {printable(config.host or 'this computer')}.", advice) from None


def _announce(config: ServerConfig, key: str) -> None:
    here = local_url(config.host, config.port)
    best, *others = base_urls(config.host, config.port, config.public_url)
    click.echo(f"TV        {here}/")
    click.echo(f"Phones    {best}/pad" + "".join(f"\n     or   {other}/pad" for other in others))
    click.echo(f"Workshop  {best}/build")
    # The key is a secret, and output that is not a terminal is a log.
    command = "run: pentapad host" + (f" --port {config.port}" if config.port != 3000 else "")
    click.echo(f"Host      {host_link(here, key) if sys.stdout.isatty() else command}")


def _set_up_logging(level: int) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    # At INFO these two print every packet, resume tokens included. Their other complaints are about clients' mistakes.
    for name in ("socketio", "engineio"):
        logging.getLogger(name).setLevel(logging.WARNING)
        logging.getLogger(name).addFilter(lambda record: bool(record.exc_info) or level <= LOG_LEVELS["trace"])
    # aiohttp logs a traceback for each request that is not HTTP, such as a phone trying https first.
    logging.getLogger("aiohttp.server").addFilter(
        lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))
    )


def _allow_many_sockets() -> None:
    """macOS starts a program with 256 descriptors and Linux with 1024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * MAX_CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, 4 * MAX_CONNECTIONS)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
