"""Who plays whom."""

import os
import stat

import pytest

from tests.support.gm import GameMaster
from tests.support.hosting import DUEL, Hosted
from tracker.analysis.export import FORMATS, ExportSource
from tracker.hosting.host import UnknownLink
from tracker.store.error_reports import report
from tracker.table import Table


@pytest.fixture
def duel(home):
    return Hosted.of(home, DUEL)


def secret_of(hosted, player):
    return hosted.window.seating.seat_of(player).secret


def test_seating_is_no_step_and_needs_no_file(gm):
    gm.do("add Ada player=on\nadd Bran player=on\nseat Ann Ada Bran\nseat Bob bran")
    assert (gm.do("seats").value, gm.get("step")) == ({"Ann": ["Ada"], "Bob": ["Bran"]}, 2)
    gm.do("seat off bob\nsave as Kept")
    assert Table.open(gm.table.home, "Kept").run("seats").value == {"Ann": ["Ada"]}
    assert gm.refused("seat off Bob").code == gm.refused("seat Ann Nobody").code == "name"


def test_a_seat_keeps_a_renamed_character_and_never_gains_a_foe(duel):
    gm = duel.gm
    gm.do("set Ada.name Adela\nadd Cole player=on\nseat Cy Cole\nundo")
    gm.do("add Lurker hidden=on\nremove Bran\nadd Bran")
    assert gm.do("seats").value == {"Ada": ["Adela"], "Bran": [], "Cy": []}


@pytest.mark.parametrize("command", ["seat off Ada", "seat renew Ada"])
def test_a_link_is_revoked_at_once(duel, command):
    secret = secret_of(duel, "Ada")
    duel.gm.do("seat Ada Ada Bran")
    duel.host.follow()
    assert duel.host.player_with(secret) == "Ada"
    duel.gm.do(command)
    duel.host.follow()
    with pytest.raises(UnknownLink):
        duel.host.player_with(secret)


def test_a_host_does_not_seat_again_those_who_were_put_off(duel):
    duel.gm.do("seat off Ada\nseat off Bran")
    duel.restart()
    assert duel.gm.do("seats").value == {}


@pytest.mark.parametrize("command", ["party add", "party from Fight"])
def test_seats_follow_the_party_and_the_host_waits_to_be_brought(home, duel, command):
    duel.gm.do("party save")
    later = GameMaster(Table.open(home, "Later", create=True))
    later.do(f"system mud-open\nadd Troll\n{command}")
    assert later.do("seats").value == {"Ada": ["Ada"], "Bran": ["Bran"]}
    assert duel.look("Ada")["name"] == "Fight"
    later.table.seats.bring(later.table.seats.read())
    assert (duel.look("Ada")["name"], duel.look("Ada")["own"]) == ("Later", ["p2"])
    assert duel.host.player_with(secret_of(duel, "Ada")) == "Ada"


def test_a_secret_is_in_one_private_file_and_nowhere_else(home, duel):
    secret, gm = secret_of(duel, "Ada"), duel.gm
    duel.do("Ada", "attack Orc")
    duel.do("Ada", "propose a truce")
    report(home, f"lunge join http://127.0.0.1:1/#{secret}", ValueError(duel.window.seating))
    files = [each for each in home.data.rglob("*") if each.is_file()]
    (holder,) = [each for each in files if secret.encode() in each.read_bytes()]
    assert holder.name == "seats.json"
    assert os.name == "nt" or stat.S_IMODE(holder.stat().st_mode) == 0o600
    exported = FORMATS["json"].write(ExportSource("Fight", gm.table.encounter))
    assert secret not in repr([exported, gm.do("seats"), duel.look("Ada")])


def test_damage_to_the_seats_shuts_every_link_and_stops_no_play(home, duel):
    secret, path = secret_of(duel, "Ada"), home.data / "seats.json"
    path.write_text(path.read_text().replace(secret, f"{secret}!"))
    message = duel.gm.refused("seats").message
    assert ("damaged" in message, secret in message) == (True, False)
    duel.host.follow()
    with pytest.raises(UnknownLink):
        duel.host.player_with(secret)
    duel.gm.do("end\nparty save\nsave as Another")
