"""Players read of a blow by or on someone hidden, and cannot tell who that was."""

import pytest

from tests.support.gm import GameMaster
from tests.support.pairs import assert_alike
from tracker import systems
from tracker.engine.language.words import quote
from tracker.engine.log.entries import Attacked
from tracker.store.games.library import FileLibrary
from tracker.table import Table


def public_log(gm):
    return [entry.text for entry in gm.table.encounter.public_entries()][::-1]


def play(gm, command):
    gm.do(command)
    while gm.question:
        gm.do(f"answer {gm.question.default}")


def attacks(gm):
    log = (entry for _, entry in gm.table.encounter.entries())
    return [entry for entry in log if isinstance(entry.event, Attacked)]


def against_the_hidden(home, system, surname):
    """The demo, as far as its first blow, with its foes hidden under this name."""
    gm = GameMaster(Table(home, seed=1))
    lines = FileLibrary().demo(system).splitlines()
    gm.do("\n".join(line for line in lines if line and not line.startswith(("#", "start"))))
    for number, foe in enumerate(each for each in gm.fight.fighters if not each.player):
        gm.do(f"set {quote(foe.name)}.hidden on\nset {quote(foe.name)}.name {surname}{number}")
    play(gm, "start")
    for _ in range(100):
        if not attacks(gm):
            play(gm, "auto")
    return gm


@pytest.mark.parametrize("system", systems.names())
def test_a_blow_is_told_and_not_who_struck_it(home, system):
    if not systems.load(system).has_autopilot:
        pytest.skip("It has no attacks")
    one, other = (against_the_hidden(home, system, name) for name in ("Ghoul", "Wight"))
    assert attacks(one)
    assert all("something" in entry.public.lower() for entry in attacks(one))
    assert_alike(one, other)


def test_a_bite_is_felt_as_one_but_no_foreleg_is_named(home):
    gm = GameMaster(Table(home, seed=1))
    gm.do("system wojac\nadd Brenna player=yes at=0,0 opportunity=never willpower=2000")
    gm.do("add Wolf from=Wolf at=0.6,0 hidden=on opportunity=never")
    play(gm, "start")
    for attacker, attack in (("Wolf", "brenna bite arm"), ("Brenna", "wolf kick leg")):
        if gm.get("turn") != attacker:
            play(gm, "end")
        gm.do(f"set *.melee 0\nset {attacker}.melee 1000")
        play(gm, f"force attack {attack}")
        play(gm, "advance 2")
    told = public_log(gm)
    assert any(line.startswith("Something bites Brenna") for line in told)
    assert "Brenna hits something" in told
    assert not any("Wolf" in line or "foreleg" in line for line in told)
