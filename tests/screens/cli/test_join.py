"""The ways in which `lunge join` comes by a link."""

import socket

import pytest

from screens.cli import join, main
from tests.support.hosting import DUEL, Hosted, serving
from tracker.hosting.links import Link


@pytest.fixture
def duel(home):
    return Hosted.of(home, DUEL)


@pytest.fixture
def seats_taken(monkeypatch):
    taken = []
    monkeypatch.setattr(join, "has_terminal", lambda: True)
    monkeypatch.setattr(join, "_show_seat", lambda _, client: taken.append(client.seat["player"]))
    return taken


def test_under_the_gms_login_a_name_is_enough(home, duel, seats_taken, capsys):
    assert main(["join", "--as", "Bran"]) == 1
    assert "No fight is being hosted" in capsys.readouterr().err
    with serving(duel):
        main(["join", "--as", "bran"])
        assert main(["join", "--as", "Br"]) == 1
    assert capsys.readouterr().err == (
        'lunge: The table has no seat for "Br"; ask the GM for one\n'
    )
    assert seats_taken == ["Bran"]
    assert not (home.data / "seat-link").exists()


def test_a_guest_keeps_no_link_and_reaches_no_other_address(home, duel, seats_taken, monkeypatch):
    with serving(duel) as links:
        port = Link.read(links["Ada"]).port
        try:
            elsewhere = socket.create_server(("127.0.0.2", port))
        except OSError:
            pytest.skip("This system has one loopback address")
        with elsewhere:
            pasted = links["Ada"].replace("127.0.0.1", "127.0.0.2")
            monkeypatch.setattr(join, "_asked_link", lambda: pasted)
            main(["join", "--guest"])
    assert seats_taken == ["Ada"]
    assert not (home.data / "seat-link").exists()


def test_without_a_terminal_it_names_the_other_way(capsys):
    assert main(["join"]) == 1
    assert "needs a terminal; without one, add --json" in capsys.readouterr().err
