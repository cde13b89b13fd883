"""Opening the store and the port, and stopping promptly."""

import asyncio
import errno
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, nullcontext, suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError

from pentapad.errors import Problem
from pentapad.files import state_path
from pentapad.keys import key_for
from pentapad.names import printable

from .announcing import announce_addresses, announce_event, announce_results
from .config import LOG_LEVELS, ServerConfig
from .games.watchdog import watchdog
from .reloading import reloading
from .results.archive import may_be_running
from .results.table import allow_any_name_in_output
from .rooms.carry_on import EVENT_LASTS_SECONDS, keep_forgetting_addresses, note_liveness
from .rooms.clock import LoopClock
from .rooms.event import Particulars
from .rooms.store import SqliteStore
from .rooms.store_file import FILE_NAME
from .web.app import make_app
from .web.hub import Hub
from .web.transport.limits import MAX_CONNECTIONS

Alongside = Callable[[Hub], AbstractAsyncContextManager[object]]


def run_server(config: ServerConfig, alongside: Alongside | None = None) -> None:
    """Serve until Ctrl-C or SIGTERM. `alongside` is entered once the port is open."""
    _set_up_logging(config.log_level)
    allow_any_name_in_output()
    _allow_many_sockets()
    new_loop: Callable[[], asyncio.AbstractEventLoop] = asyncio.new_event_loop
    with suppress(ImportError):  # not every platform has it
        from uvloop import new_event_loop as new_loop
    with watchdog(), asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(_serve(config, alongside or nullcontext))


async def _serve(config: ServerConfig, alongside: Alongside) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))

    key, clock = key_for(config.port), LoopClock()
    recently = clock.epoch_seconds() - EVENT_LASTS_SECONDS
    with closing(SqliteStore(state_path(FILE_NAME), loop.call_soon_threadsafe)) as store:
        stored = store.load(config.port, recently, config.event)
        if stored.named:
            _refuse_if_running_elsewhere(stored.named.particulars, config.port)
        hub = Hub(config, clock, key, store, stored)
        async with _listening(hub):
            # Only now: a second server that finds the port taken must leave the first one's event alone.
            announce_addresses(hub, key)
            announce_event(hub)
            store.tidy(config.port, recently)
            keep_forgetting_addresses(store, clock)
            if config.event:
                hub.main.event.save(is_played=True)  # it is now this port's latest
            gc.freeze()  # start-up's objects never die, and looking through them would hold up a press
            async with reloading(hub), alongside(hub):
                await stop.wait()
            for room in hub:
                note_liveness(room)
    announce_results(hub)


def _refuse_if_running_elsewhere(event: Particulars, port: int) -> None:
    """Two servers would write over each other's rounds."""
    if event.port != port and may_be_running(state_path(FILE_NAME), event):
        advice = "Stop that server first, or give --event another name."
        raise Problem(f"The event {printable(event.label)} may still be running on port {event.port}.", advice)


@asynccontextmanager
async def _listening(hub: Hub) -> AsyncIterator[None]:
    app = make_app(hub)
    # No access log: addresses hold room codes.
    runner = web.AppRunner(app, access_log=None, handle_signals=False, keepalive_timeout=30, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await _listen(runner, hub.config)
        yield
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
