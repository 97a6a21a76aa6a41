"""The host's HTTP: the page, a stream of views for each screen, and the seats' requests."""

import asyncio
import logging
import os
import socket
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import cache
from typing import Any

from aiohttp import web
from pydantic_core import from_json

from tracker.engine.errors import Refusal
from tracker.engine.history.diff import Snapshot, diff, one_way
from tracker.engine.json_text import to_json
from tracker.hosting import limits
from tracker.hosting.addresses import url_of
from tracker.hosting.connections import Connections
from tracker.hosting.host import FAULTS, Host, UnknownLink
from tracker.hosting.host_files import HostStatus
from tracker.hosting.page import seat_page
from tracker.hosting.queries import QUERIES
from tracker.hosting.rates import Allowance
from tracker.store.error_reports import report

FOLLOW_EVERY_SECONDS = 0.04
BAD_LINK = "This link is wrong, or has been revoked; ask the GM for yours"
REPLACED = f"This link is open on {limits.SCREENS_A_LINK} newer screens"
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "Lunge",
    "X-Content-Type-Options": "nosniff",
}


class Screen:
    """One open stream. It is sent only the latest view, so a slow one builds up no backlog."""

    def __init__(self, player: str | None, secret: str) -> None:
        self.player = player
        self.secret = secret
        self.has_news = asyncio.Event()
        self.is_replaced = False


class Server:
    def __init__(self, host: Host, listener: socket.socket, lan: bool) -> None:
        self.host = host
        self.listener = listener
        self.lan = lan
        self.url = url_of(listener, lan)
        self._screens: list[Screen] = []
        self._allowances: defaultdict[str | None, Allowance] = defaultdict(Allowance)
        self._page = cache(seat_page)
        self._moment: object = None
        self._status: HostStatus | None = None
        self._reported: set[type[Exception]] = set()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        # aiohttp would print a stranger's malformed request on the GM's terminal.
        silent = logging.Logger(__name__, logging.CRITICAL + 1)
        handlers = web.Server(
            self._handle,
            access_log=None,
            logger=silent,
            handler_cancellation=True,
            auto_decompress=False,
            keepalive_timeout=2 * limits.HEARTBEAT_SECONDS,
            lingering_time=1,
        )
        self._connections = Connections(handlers)
        loop = asyncio.get_running_loop()
        server = await loop.create_server(self._connections.protocol, sock=self.listener)
        self._write_status()
        following = asyncio.create_task(self._keep_following())
        try:
            yield
        finally:
            following.cancel()
            server.close()
            for connection in handlers.connections:
                connection.force_close()
            await handlers.shutdown(0.1)

    async def _keep_following(self) -> None:
        while True:
            await asyncio.sleep(FOLLOW_EVERY_SECONDS)
            try:
                self.host.follow()
                self._tell_screens()
                self._write_status()
            except Exception as error:
                self._report(error)

    def _tell_screens(self) -> None:
        players = {each.player for each in self._screens}
        self.host.connected = sorted(each for each in players if each is not None)
        if (moment := self.host.moment()) != self._moment:
            self._moment = moment
            for screen in self._screens:
                screen.has_news.set()

    def _write_status(self) -> None:
        status = HostStatus(
            url=self.url,
            pid=os.getpid(),
            lan=self.lan,
            connected=self.host.connected,
            watching=sum(each.player is None for each in self._screens),
            pointers=self.host.pointers,
        )
        if status != self._status:
            self._status = status
            try:
                self.host.files.write_status(status)
            except Refusal as fault:
                self.host.faults.append(fault.message)

    def _report(self, error: Exception) -> None:
        """Once for each kind, or a seat could fill the disk with reports."""
        if type(error) not in self._reported:
            self._reported.add(type(error))
            self.host.faults.append(report(self.host.table.home, "Serving the seats", error))

    # Requests

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if (request.method, request.path) == ("GET", "/"):
            return web.Response(text=self._page(), content_type="text/html", headers=HEADERS)
        if _is_from_elsewhere(request):
            return _refused(403, "A page from elsewhere can do nothing here")
        secret = request.headers.get("Authorization", "").removeprefix("Bearer ")
        try:
            self.host.follow()
            player = self.host.player_with(secret)
            self._connections.trust(request.transport)
            if not self._allowances[player].take():
                return _refused(429, "That is too many requests; wait a moment")
            return await self._route(request, Screen(player, secret))
        except UnknownLink:
            return _refused(401, BAD_LINK)
        except Refusal as refusal:
            return _json({"ok": False, "code": refusal.code, "error": refusal.message})
        except Exception as error:
            self._report(error)
            return _json({"ok": False, "code": "internal", "error": FAULTS["internal"]})

    async def _route(self, request: web.BaseRequest, screen: Screen) -> web.StreamResponse:
        if (request.method, request.path) == ("GET", "/seat/views"):
            return await self._stream(request, screen)
        query = QUERIES.get(request.path.removeprefix("/seat/"))
        if query is None or request.method != "POST":
            return _refused(404, "The host has no such thing")
        if (length := request.content_length) is None or length > limits.BODY_BYTES:
            return _refused(
                413, f"A request gives its length, of at most {limits.BODY_BYTES} bytes"
            )
        try:
            async with asyncio.timeout(limits.BODY_SECONDS):
                body = from_json(await request.content.readexactly(length), allow_inf_nan=False)
        except (ValueError, EOFError, OSError):
            return _refused(400, "That request is not JSON")
        # The link may have been revoked while its body was on the way.
        self.host.follow()
        reply = query(self.host, self.host.player_with(screen.secret), body)
        self._tell_screens()
        return _json(reply)

    async def _stream(self, request: web.BaseRequest, screen: Screen) -> web.StreamResponse:
        """A line of JSON for the whole view, and then one for each change."""
        alike = [e for e in self._screens if e.player == screen.player and not e.is_replaced]
        if len(alike) >= limits.SCREENS_A_LINK:
            alike[0].is_replaced = True
            alike[0].has_news.set()
        response = web.StreamResponse(headers=HEADERS | {"Content-Type": "application/x-ndjson"})

        async def send(message: dict[str, Any]) -> None:
            async with asyncio.timeout(limits.WRITE_SECONDS):
                await response.write(to_json(message) + b"\n")

        self._screens.append(screen)
        try:
            self._tell_screens()
            await response.prepare(request)
            await send({"closed": await self._send_views(screen, send)})
        except OSError:
            if request.transport:
                request.transport.abort()
        except Exception as error:
            self._report(error)
        finally:
            self._screens.remove(screen)
        response.force_close()
        return response

    async def _send_views(
        self, screen: Screen, send: Callable[[dict[str, Any]], Awaitable[None]]
    ) -> str:
        """Until the screen may have no more; then give the reason."""
        loop = asyncio.get_running_loop()
        shown: Snapshot | None = None
        # A secret step wakes this too, and must not so much as shift the heartbeat.
        beat_at = 0.0
        while not screen.is_replaced:
            screen.has_news.clear()
            try:
                screen.player = self.host.player_with(screen.secret)  # They may be renamed.
                now = self.host.look(screen.player)
            except UnknownLink:
                return BAD_LINK
            if now != shown or loop.time() >= beat_at:
                await send(_news(shown, now))
                shown, beat_at = now, loop.time() + limits.HEARTBEAT_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout_at(beat_at):
                    await screen.has_news.wait()
        return REPLACED


def _news(shown: Snapshot | None, now: Snapshot) -> dict[str, Any]:
    if shown is None:
        return {"seat": now}
    return {"changes": one_way(diff(shown, now))} if now != shown else {}


def _is_from_elsewhere(request: web.BaseRequest) -> bool:
    """Such a page has no secret either, but it is refused even if it comes by one."""
    own = f"http://{request.headers.get('Host')}"
    site = request.headers.get("Sec-Fetch-Site", "same-origin")
    return request.headers.get("Origin", own) != own or site != "same-origin"


def _json(reply: dict[str, Any], status: int = 200) -> web.Response:
    body = to_json(reply)
    return web.Response(body=body, status=status, content_type="application/json", headers=HEADERS)


def _refused(status: int, why: str) -> web.Response:
    response = _json({"ok": False, "code": "rule", "error": why}, status)
    response.force_close()
    return response
