"""A seat's end of the wire. It blocks, as menus and scripts do, and a thread follows the view."""

import json
import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import Any, Literal

from tracker.engine.errors import Refusal
from tracker.engine.history.diff import MISFITS, Snapshot, apply
from tracker.engine.text import printable
from tracker.hosting import limits
from tracker.hosting.links import Link

Json = dict[str, Any]
Contact = Literal["connecting", "live", "lost", "closed"]

REPLY_SECONDS = 15  # Longer than the host waits for the fight's lock.
RETRY_SECONDS = 0.1
LONGEST_WAIT_SECONDS = 2
VIEW_SECONDS = 0.5  # An action that changes nothing is followed by no view.
LARGEST_MESSAGE = 16 << 20
LOST = (OSError, HTTPException, ValueError, *MISFITS)


class BadLink(Refusal):
    """The host does not know the link, and trying again is of no use."""


class Unreachable(Refusal):
    """No reply came. An action may or may not have been taken."""


class SeatClient:
    def __init__(self, link: str, patience: float = 5) -> None:
        """A request is sent again for `patience` seconds, which is safe, since it acts once."""
        self.link = Link.read(link)
        self.patience = patience
        self.seat: Snapshot | None = None  # The latest whole message.
        self.contact: Contact = "connecting"
        self.why_closed = ""
        self._closing = threading.Event()
        self._has_news = threading.Condition()
        self._stream: socket.socket | None = None

    # Requests

    def act(self, line: str, revision: str | None, request_id: str = "") -> Json:
        """The host's reply, which may be a refusal. A revision of None means the latest."""
        request_id = request_id or os.urandom(12).hex()
        return self._post("act", {"line": line, "revision": revision, "id": request_id})

    def act_and_follow(self, line: str, revision: str) -> Json:
        """As `act`, but it also waits for `seat` to show the outcome, which comes by the stream."""
        before = self.seat
        reply = self.act(line, revision)

        def is_shown() -> bool:
            seat = self.seat or {}
            return seat is not before and seat.get("revision") == reply["revision"]

        if reply["ok"]:
            with self._has_news:
                self._has_news.wait_for(is_shown, VIEW_SECONDS)
        return reply

    def ask(self, query: str, **body: Any) -> Json:
        """For any of `queries.py` but `act`. A refusal is raised."""
        reply = self._post(query, body)
        if not reply["ok"]:
            raise Refusal(printable(reply["error"]), reply["code"])
        return reply

    def _post(self, query: str, body: Json) -> Json:
        content = json.dumps(body).encode()
        if len(content) > limits.BODY_BYTES:
            error = f"A seat's line has at most {limits.LINE_LENGTH} characters"
            return {"ok": False, "code": "syntax", "error": error}
        deadline = time.monotonic() + self.patience
        while True:
            with suppress(*LOST), closing(self._connection(REPLY_SECONDS)) as connection:
                response = self._send(connection, "POST", query, content)
                reply: Json = json.loads(response.read(LARGEST_MESSAGE))
                if response.status != HTTPStatus.TOO_MANY_REQUESTS and "ok" in reply:
                    return reply
            if time.monotonic() >= deadline or self._closing.wait(RETRY_SECONDS):
                where = f"{self.link.host}:{self.link.port}"
                raise Unreachable(f"No host answers at {where}", "storage")

    def _connection(self, timeout: float) -> HTTPConnection:
        return HTTPConnection(self.link.host, self.link.port, timeout=timeout)

    def _send(
        self, connection: HTTPConnection, method: str, query: str, body: bytes | None = None
    ) -> HTTPResponse:
        headers = {"Authorization": f"Bearer {self.link.secret}"}
        connection.request(method, f"/seat/{query}", body, headers)
        response = connection.getresponse()
        if response.status == HTTPStatus.UNAUTHORIZED:
            raise BadLink("This link is wrong, or has been revoked; ask the GM for yours")
        return response

    # The view

    def follow(self, on_change: Callable[[], object] = lambda: None) -> None:
        """Keep `seat` and `contact` current until `close`. `on_change` runs on another thread."""
        threading.Thread(target=self._keep_following, args=[on_change], daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        self.reconnect()

    def reconnect(self) -> None:
        """Drop the stream. Unless the client is closing, it is opened again."""
        if stream := self._stream:
            with suppress(OSError):
                stream.shutdown(socket.SHUT_RDWR)

    def _keep_following(self, on_change: Callable[[], object]) -> None:
        wait = RETRY_SECONDS
        while True:
            try:
                with suppress(*LOST):
                    self._read_views(on_change)
            except BadLink as refusal:
                self.contact, self.why_closed = "closed", refusal.message
                on_change()
                return
            if self._closing.is_set():
                return
            wait = RETRY_SECONDS if self.contact == "live" else min(2 * wait, LONGEST_WAIT_SECONDS)
            if self.contact != "lost":
                self.contact = "lost"
                on_change()
            if self._closing.wait(wait):
                return

    def _read_views(self, on_change: Callable[[], object]) -> None:
        """Two missed heartbeats mean that the line is dead, as it may be after a sleep."""
        with closing(self._connection(2.5 * limits.HEARTBEAT_SECONDS)) as connection:
            connection.connect()
            self._stream = connection.sock
            with self._send(connection, "GET", "views") as response:
                while not self._closing.is_set() and (line := response.readline(LARGEST_MESSAGE)):
                    if self._take(json.loads(line)):
                        self.contact = "live"
                        with self._has_news:
                            self._has_news.notify_all()
                        on_change()

    def _take(self, message: Json) -> bool:
        if "closed" in message:
            raise BadLink(printable(message["closed"]))
        if "seat" in message:
            self.seat = message["seat"]
        elif "changes" in message:
            self.seat = apply(self.seat, message["changes"])
        else:
            return False
        return True
