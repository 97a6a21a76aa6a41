"""Players never learn the name behind an alias, in any game."""

from random import Random

import pytest

from tests.support.gm import GameMaster
from tests.support.pairs import all_that_players_get
from tests.support.random_play import random_command
from tracker import systems
from tracker.engine.language.words import quote
from tracker.table import Table


def told(gm):
    return [each.text for each in gm.table.encounter.public_entries()][::-1]


@pytest.mark.parametrize("system", systems.names())
def test_the_real_name_reaches_no_player(home, system):
    gm, random = GameMaster(Table.demo(home, system, seed=1, saved=False)), Random(1)
    foes = [fighter.name for fighter in gm.fight.fighters if not fighter.player]
    for number, name in enumerate(foes):
        gm.do(f"set {quote(name)}.alias Shape{number}\nset {quote(name)}.name Xyzzy{number}")
    for _ in range(15):
        if command := random_command(gm.table, random):
            gm.do(command)
        assert "Xyzzy" not in str(gm.question and gm.question.public)
    shown = repr(all_that_players_get(gm, ("json",)))
    assert "Shape0" in shown
    assert "Xyzzy" not in shown


def test_an_alias_given_to_a_newcomer_was_always_theirs(gm):
    gm.do("add Strahd\nset strahd.name Count\nset count.alias Stranger\nset count.name Vlad")
    assert told(gm) == ["Stranger joins foes"]


def test_copies_are_numbered_under_their_alias(gm):
    gm.do("add Ghoul x2 alias=Shape")
    assert told(gm) == ["Shape 1 and Shape 2 join foes"]
    gm.do("set ghoul*.alias none")
    assert gm.get("ghoul*.alias") == {"Ghoul 1": "", "Ghoul 2": ""}


def test_onward_stops_for_a_reminder(gm):
    gm.do("add Ada side=a\nadd Bo at=90,0\nstart\nremind Gong in=3s")
    assert "Reminder: Gong" in [entry.text for entry in gm.do("onward").log]
    assert gm.get("segment") == 4
