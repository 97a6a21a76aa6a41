"""The wire, on loopback: a server in a thread of this process, and real clients."""

import json
import socket
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import pytest

from tests.support.hosting import DUEL, Hosted, serving
from tracker.engine.errors import Refusal
from tracker.engine.space.geometry import Point
from tracker.hosting import limits
from tracker.hosting.addresses import listen
from tracker.hosting.client import BadLink, SeatClient
from tracker.hosting.links import Link
from tracker.hosting.remote_choices import choices_from, completion


@pytest.fixture
def duel(home):
    return Hosted.of(home, DUEL)


@pytest.fixture
def links(duel):
    with serving(duel) as links:
        yield links


def until(is_so):
    deadline = time.monotonic() + 10
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def following(link):
    with closing(SeatClient(link)) as client:
        client.follow()
        until(lambda: client.contact == "live")
        yield client


@contextmanager
def request(link, path="/seat/look", body=b"{}", method="POST", **headers):
    host, port, secret = Link.read(link)
    with closing(HTTPConnection(host, port, timeout=10)) as connection:
        headers = {"Authorization": f"Bearer {secret}"} | headers
        connection.request(method, path, body, {k: v for k, v in headers.items() if v})
        with connection.getresponse() as response:
            yield response


def status_of(link, **parts):
    with request(link, **parts) as response:
        assert response.status == 200 or b"Ada" not in response.read()
        return response.status


def test_an_action_reaches_every_screen_and_the_gm_sees_who_is_there(duel, links):
    with following(links["Ada"]) as ada, following(links[None]) as watcher:
        until(lambda: duel.window.status().watching == 1)
        assert duel.window.status().connected == ["Ada"]
        move = next(each for each in choices_from(ada, ada.seat["choices"]) if each.id == "move")
        assert move.does.stops()
        assert completion(ada, "attack o").words == ["Orc"]
        assert ada.act(move.does.preview(Point(0, -1)).command, ada.seat["revision"])["ok"]
        until(lambda: watcher.seat["view"]["figures"]["p1"]["token"]["at"] == [0, -1])
        assert watcher.seat == watcher.ask("look")["seat"]
    until(lambda: duel.window.status().connected == [])


def test_a_client_comes_back_to_a_restarted_host(duel):
    with ExitStack() as stack:
        with serving(duel) as links:
            bran = stack.enter_context(following(links["Bran"]))
        until(lambda: bran.contact == "lost")
        assert duel.window.status() is None
        duel.gm.do("end")
        duel.restart()
        with serving(duel, bran.link.port):
            until(lambda: (bran.contact, bran.seat["prompt"]) == ("live", "turn"))


def test_a_revoked_link_is_cut_off(duel, links):
    with following(links["Ada"]) as ada:
        duel.gm.do("seat off Ada")
        until(lambda: ada.contact == "closed")
        with pytest.raises(BadLink):
            ada.act("end", None)


def test_a_wrong_or_missing_secret_gets_nothing(links):
    link = links["Ada"]
    for given in ("", "Bearer ", f"Bearer {'A' * 22}", f"Bearer {link[-22:-1]}", "Bearer é"):
        assert status_of(link, Authorization=given) == 401
        assert status_of(link, path="/seat/views", method="GET", Authorization=given) == 401
    assert status_of(link, path=f"/seat/look?secret={link[-22:]}", Authorization="") == 401
    assert status_of(link, path="/../seats.json", method="GET") == 404


def test_a_page_from_another_origin_can_do_nothing(links):
    link = links["Ada"]
    assert status_of(link, Origin=link.partition("/#")[0]) == 200
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
        assert status_of(link, Origin=origin) == 403
    assert status_of(link, **{"Sec-Fetch-Site": "same-site"}) == 403
    with request(link, method="OPTIONS", Origin="http://elsewhere.example") as response:
        assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize(
    ("query", "body"),
    [
        ("act", b"[]"),
        ("act", b"\xff"),
        ("act", b"[" * 8000),
        ("act", b'{"line": "end", "id": "x", "revision": null}'),
        ("act", b'{"line": "\\ud800", "id": "abcdefgh", "revision": null}'),
        ("act", b'{"\\ud800": 1}'),
        ("menu", b'{"path": ["nothing"]}'),
        ("stops", b'{"path": []}'),
        ("preview", b'{"path": ["move"], "at": [NaN, 0]}'),
        ("preview", b'{"path": ["move"], "at": [1e300, 0]}'),
    ],
    ids=lambda each: str(each[:24]),
)
def test_a_malformed_request_is_refused(duel, links, query, body):
    with request(links["Ada"], f"/seat/{query}", body) as response:
        reply = json.load(response)
    assert (reply["ok"], reply["code"] == "internal", duel.host.faults) == (False, False, [])


def test_a_large_body_is_refused_before_it_is_sent(links):
    length = {"Content-Length": str(limits.BODY_BYTES + 1)}
    assert status_of(links["Ada"], body=None, **length) == 413


def test_a_hasty_seat_is_slowed_and_no_other(links, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 3)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    assert [status_of(links["Ada"]) for _ in range(4)] == [200, 200, 200, 429]
    assert status_of(links["Bran"]) == 200


def test_one_screen_too_many_replaces_the_oldest(links, monkeypatch):
    monkeypatch.setattr(limits, "SCREENS_A_LINK", 1)
    with following(links["Ada"]) as older, following(links["Ada"]) as newer:
        until(lambda: older.contact == "closed")
        assert newer.contact == "live"


def test_silent_connections_keep_no_player_out(links, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 3)
    address = Link.read(links["Ada"])[:2]
    with ExitStack() as stack:
        silent = [stack.enter_context(socket.create_connection(address, 10)) for _ in range(3)]
        assert status_of(links["Ada"]) == 200
        assert silent[0].recv(1) == b""
        for _ in range(3):
            stack.enter_context(following(links["Ada"]))
        with socket.create_connection(address, 10) as one_more:
            assert b" 503 " in one_more.recv(100)


def test_nothing_but_a_heartbeat_is_sent_for_a_secret_step_or_while_idle(duel, links, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 0.1)
    with request(links["Ada"], "/seat/views", None, "GET") as stream:
        assert "seat" in json.loads(stream.readline())
        duel.gm.do("note an ambush\nadd Lurker hidden=on at=9,9")
        assert [stream.readline() for _ in range(4)] == [b"{}\n"] * 4


def test_a_second_host_and_a_taken_port_are_refused(duel, links):
    with pytest.raises(Refusal, match="have a host already"), duel.window.files.hosting():
        pass
    with pytest.raises(Refusal, match="Could not listen on port"):
        listen(Link.read(links["Ada"]).port, 0, lan=False)
