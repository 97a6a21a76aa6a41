"""From one fight to the next: who comes along, where they stand, and what they take."""

import pytest

from tests.support.gm import GameMaster
from tests.support.pairs import assert_alike
from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import GM, PLAYERS
from tracker.table import Table

# Two rooms with a shut door between. The floor is x = 1 to 5 and 7 to 11, and y = 1 to 3.
CRYPT = """\
-------------
|<....|.....|
|.....+.....|
|.....|.....|
-------------
"""
PARTY = "add Ada side=party player=on at=2,2\nadd Aldo side=party player=on at=3,3"


@pytest.fixture
def new_fight(home, tmp_path):
    (tmp_path / "crypt.txt").write_text(CRYPT, "utf-8")

    def make(name, script="", system="wojac", in_crypt=True):
        gm = GameMaster(Table.open(home, name, create=True))
        gm.do(f"system {system}")
        if in_crypt:
            gm.do(f'map from "{tmp_path / "crypt.txt"}"')
        if script:
            gm.do(script)
        return gm

    return make


def marks(gm, viewer=PLAYERS):
    return {token.name: token.mark for token in LiveView(gm.fight, viewer).board.tokens}


def places(gm, side):
    return [each.at for each in gm.fight.fighters if each.side == side]


def in_west_room(point):
    return 0.5 < point.x < 5.5 and 0.5 < point.y < 3.5


def in_east_room(point):
    return 6.5 < point.x < 11.5 and 0.5 < point.y < 3.5


@pytest.mark.parametrize("system", ["wojac", "wojac-countdown", "gezo", "mud-open", "mud-d100"])
def test_newcomers_stand_apart_in_their_own_sides_room(new_fight, system):
    gm = new_fight("Crypt", "add Ghoul at=7,2\nadd Ada side=party player=on nearby", system)
    gm.do("add Rat x6 nearby\nadd Porter x6 side=party nearby")
    assert gm.fight.fighters[1].at == (1, 1)
    assert all(map(in_west_room, places(gm, "party")))
    assert all(map(in_east_room, places(gm, "foes")))
    assert len({each.at for each in gm.fight.fighters}) == 14


def test_the_first_foe_keeps_out_of_the_entrance_room(new_fight):
    assert in_east_room(*places(new_fight("Crypt", "add Ghoul nearby"), "foes"))


def test_the_party_enters_a_prepared_fight_with_its_wounds_and_marks(new_fight):
    script = f"{PARTY}\nadd Bea side=party player=on status=dead\nadd Thug\nset ada.blood 3"
    road = new_fight("Road", f"{script}\nparty save", "mud-d100", in_crypt=False)
    crypt = new_fight("Crypt", "add Acolyte at=9,2\nparty from Road", "mud-d100")
    assert crypt.get("combatants") == ["Acolyte", "Ada", "Aldo"]
    assert crypt.get("ada.blood") == 3
    assert all(map(in_west_room, places(crypt, "party")))
    for viewer in (GM, PLAYERS):
        now, before = marks(crypt, viewer), marks(road)
        assert (now["Ada"], now["Aldo"]) == (before["Ada"], before["Aldo"])
        assert len(set(now.values())) == 3


def test_the_party_replaces_the_copies_that_a_fight_was_prepared_with(new_fight):
    new_fight("Road", f"{PARTY}\nset ada.blood 3\nparty save", "mud-d100", in_crypt=False)
    crypt = new_fight("Crypt", "add Ada side=party player=on at=4,1\nparty from Road", "mud-d100")
    assert crypt.get("combatants") == ["Ada", "Aldo"]
    assert (crypt.get("ada.blood"), crypt.fight.fighters[0].at) == (3, (4, 1))


def test_a_refused_arrival_names_its_cause(new_fight):
    new_fight("Road", PARTY, in_crypt=False)
    new_fight("Duel", "add Ada player=on", "janus", in_crypt=False)
    crypt = new_fight("Crypt")
    assert "Unknown encounter" in crypt.refused("party from Nowhere").message
    assert "played in Janus" in crypt.refused("party from Duel").message
    assert "not in the roster" in crypt.refused("party from Road").message
    assert "new and empty" in crypt.refused("party from Road stay").message


def test_staying_keeps_the_places_the_unbeaten_and_what_the_party_has_seen(new_fight):
    script = f"{PARTY}\nadd Ghoul at=4,1\nadd Rat at=9,2\nfog on\nstart\nset ghoul.status dead"
    first = new_fight("Crypt", f"{script}\nfog reveal 10,1 11,3\nfinish\nparty save")
    second = new_fight("Crypt 2", "party from Crypt stay", in_crypt=False)
    assert second.get("combatants") == ["Ada", "Aldo", "Rat"]
    assert places(second, "party") == [(2, 2), (3, 3)]
    before, now = (LiveView(each.fight, PLAYERS).board for each in (first, second))
    assert (now.ground, now.explored) == (before.ground, before.explored)
    assert list(marks(second)) == ["Ada", "Aldo"]


def test_a_companion_who_stays_keeps_their_mark(new_fight):
    script = f"{PARTY}\nadd Mastiff at=4,1 status=dead\nadd Mule side=party at=1,3\nparty save"
    first = new_fight("Crypt", script)
    second = new_fight("Crypt 2", "party from Crypt stay", in_crypt=False)
    assert marks(second)["Mule"] == marks(first)["Mule"] != "M"


def test_players_learn_nothing_of_who_waits_in_the_fog(new_fight):
    views = []
    for number, lurker in enumerate(["add Rat at=9,2", "add Adder x2 at=10,1"]):
        new_fight(f"Crypt {number}", f"fog on\n{PARTY}\n{lurker}\nstart\nfinish\nparty save")
        gm = GameMaster(Table(new_fight(f"Spare {number}").table.home, seed=1))
        gm.do(f'system wojac\nparty from "Crypt {number}" stay')
        views.append(gm)
    assert_alike(*views)


@pytest.mark.parametrize(
    ("system", "gear", "item", "key"),
    [
        ("wojac", "wields=sword", "sword", "carries"),
        ("wojac-countdown", "wields=sword", "sword", "carries"),
        ("mud-d100", "weapons=dagger", "dagger", "weapons"),
    ],
)
def test_the_fallen_can_be_looted_once_the_fight_is_over(new_fight, system, gear, item, key):
    foes = f"add Thug {gear} status=dead\nadd Chief"
    gm = new_fight("Road", f"{PARTY}\n{foes}\nstart", system, in_crypt=False)
    assert gm.do("spoils").value == [{"item": item, "on": "Thug"}]
    assert "still under way" in gm.refused(f"loot {item} ada").message
    gm.do(f"set chief.status escaped\nloot {item} ada")
    assert item in gm.get(f"ada.{key}")
    assert gm.do("spoils").value == []
