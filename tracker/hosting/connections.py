"""Limits on connections, applied before any HTTP is read."""

import asyncio
from collections import Counter
from collections.abc import Callable

from tracker.hosting import limits

TOO_MANY = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"


class Connections:
    def __init__(self, make_handler: Callable[[], asyncio.Protocol]) -> None:
        self.make_handler = make_handler
        self._addresses: dict[asyncio.Transport, str] = {}
        self._strangers: dict[asyncio.Transport, asyncio.TimerHandle] = {}

    def protocol(self) -> asyncio.Protocol:
        return _Arrival(self)

    def trust(self, transport: asyncio.Transport | None) -> None:
        """It has shown a secret, and may stay."""
        if transport and (timer := self._strangers.pop(transport, None)):
            timer.cancel()

    def admit(self, transport: asyncio.Transport) -> None:
        self._addresses = {
            each: at for each, at in self._addresses.items() if not each.is_closing()
        }
        address = (transport.get_extra_info("peername") or [""])[0]
        from_there = Counter(self._addresses.values())[address]
        is_full = (
            len(self._addresses) >= limits.CONNECTIONS
            or from_there >= limits.CONNECTIONS_AN_ADDRESS
        )
        if is_full and not self._strangers:
            transport.write(TOO_MANY)
            transport.close()
            return
        if is_full:  # Otherwise silent connections could keep every player out.
            self._dismiss(next(iter(self._strangers)))
        self._addresses[transport] = address
        loop = asyncio.get_running_loop()
        self._strangers[transport] = loop.call_later(
            limits.STRANGER_SECONDS, self._dismiss, transport
        )
        handler = self.make_handler()
        transport.set_protocol(handler)
        handler.connection_made(transport)

    def _dismiss(self, transport: asyncio.Transport) -> None:
        self._strangers.pop(transport).cancel()
        transport.abort()


class _Arrival(asyncio.Protocol):
    def __init__(self, connections: Connections) -> None:
        self.connections = connections

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self.connections.admit(transport)
