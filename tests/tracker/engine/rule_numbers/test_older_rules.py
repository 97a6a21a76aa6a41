"""The toy game's tables grow and its names change, and what was stored before still works."""

from copy import deepcopy
from random import Random
from typing import Literal

import pytest

from tests.support.gm import GameMaster
from tests.support.toy import Fighter, Toy, ToyLibrary, ToyRules
from tracker.engine.encounter import Encounter
from tracker.engine.rule_numbers.older_rules import completed
from tracker.engine.rule_numbers.renames import Renames
from tracker.engine.rule_numbers.rules import Rules, book, house
from tracker.engine.state import State, key
from tracker.store.encounters.integrity import check_steps
from tracker.store.games.house_rules import with_house_rules
from tracker.table import Table


class Weapon(Rules):
    harm: int = book("Harm.")
    reach: int = book("Reach.", default=1)


class Morale(Rules):
    breaks_at: int = house("When it breaks.")
    rallies: bool = house("Whether it comes back.", older=False)


class Armoury(Rules):
    morale: Morale
    weapons: dict[str, Weapon] = book("Gear.")
    ranks: list[Weapon] = book("A weapon for each rank.")
    ranges: dict[Literal["near", "far"], int] = book("Penalties.", older={"near": 0, "far": -2})


SHIPPED = Armoury(
    morale=Morale(breaks_at=3, rallies=True),
    weapons={name: Weapon(harm=2, reach=5) for name in ("pike", "lance", "halberd")},
    ranks=[Weapon(harm=1, reach=7)],
    ranges={"near": 0, "far": -2},
)
OLDER = {
    "weapons": {"pike": {"harm": 2}, "lance": {"harm": 9}, "ladle": {"harm": 1}},
    "ranks": [{"harm": 1}, {"harm": 4}],
    "ranges": {"near": 1},
}


def test_each_missing_field_is_filled_and_the_gms_gear_is_left_alone():
    stored = deepcopy(OLDER)
    assert completed(Armoury, stored, lambda: SHIPPED) == {
        "morale": {"breaks_at": 3, "rallies": False},
        "weapons": {
            "pike": {"harm": 2, "reach": 5},
            "lance": {"harm": 9, "reach": 1},
            "ladle": {"harm": 1, "reach": 1},
        },
        "ranks": [{"harm": 1, "reach": 7}, {"harm": 4, "reach": 1}],
        "ranges": {"near": 1, "far": -2},
    }
    assert stored == OLDER


def test_the_shipped_tables_are_not_read_when_nothing_is_missing():
    stored = SHIPPED.model_dump(mode="json")
    assert completed(Armoury, stored, lambda: pytest.fail("read")) == stored


def test_a_file_of_house_rules_may_use_old_names_in_any_spelling(tmp_path):
    renames = Renames(
        rules={
            "weapons.*.hurt": "weapons.*.damage",
            "weapons.*.damage": "weapons.*.harm",
            "nerve.break_point": "morale.breaks_at",
        }
    )
    path = tmp_path / "toy.toml"
    path.write_text("Nerve.Break-Point = 8\nWeapons.Pike.Hurt = 6\nWeapons.ladle.damage = 1\n")
    rules = with_house_rules(Armoury, SHIPPED.model_dump(), [path], renames)
    assert rules.morale == Morale(breaks_at=8, rallies=True)
    assert rules.weapons["pike"] == Weapon(harm=6, reach=5)
    assert rules.weapons["ladle"] == Weapon(harm=1, reach=1)
    assert renames.old_paths("weapons.pike.harm") == ["weapons.pike.damage", "weapons.pike.hurt"]


class EarlyRules(Rules):
    goal: int = book("What a blow must come to.")


class EarlyFighter(Fighter):
    knack: int = key("sheet", 0, "Knack")


class EarlyState(State[EarlyFighter]):
    rain: bool = True


class EarlyToy(Toy):
    state_type, fighter_type, rules_type = EarlyState, EarlyFighter, EarlyRules


class LaterRules(ToyRules):
    damage: int = house("The hits that it takes.", ge=1, older=1)
    morale: Morale


class LaterFighter(Fighter):
    talent: int = key("sheet", 0, "Talent")
    luck: int = key("sheet", 2, "Luck")


class LaterState(State[LaterFighter]):
    wet: bool = False


class LaterToy(Toy):
    state_type, fighter_type, rules_type = LaterState, LaterFighter, LaterRules
    renames = Renames(rules={"goal": "target"}, fighter={"knack": "talent"}, state={"rain": "wet"})


def library_of(toy, rules):
    library = ToyLibrary()
    library.toy = toy
    library.rules = library.shipped_rules = lambda _: rules
    return library


@pytest.fixture
def gm(home):
    """A GM who has opened, in the later game, a fight that was begun in the early one."""
    table = Table(home)
    table.encounter = Encounter(library_of(EarlyToy(), EarlyRules(goal=7)))
    GameMaster(table).do(
        "add Ada side=blue\nadd Bran side=red knack=3\nrule goal 5\nset ada.knack 4\nstart"
    )
    shipped = LaterRules(target=7, damage=2, morale=SHIPPED.morale)
    later = Table(home)
    later.encounter = Encounter(
        library_of(LaterToy(), shipped), table.encounter.history, random=Random(1)
    )
    return GameMaster(later)


def test_an_older_fight_keeps_its_numbers_until_it_is_refreshed(gm):
    assert gm.fight.rules == LaterRules(
        target=5, damage=1, morale=Morale(breaks_at=3, rallies=False)
    )
    assert [gm.get("ada.talent"), gm.get("ada.luck"), gm.fight.state.wet] == [4, 2, True]
    gm.do("dice 2 3\nattack bran")
    assert gm.get("bran.hits") == 3
    gm.do("refresh")
    assert (gm.fight.rules.damage, gm.fight.rules.morale.rallies) == (2, True)


def test_the_next_step_stores_what_was_filled_and_undo_gives_back_what_was_there(gm):
    history = gm.table.encounter.history
    state, steps = deepcopy(history.state), list(history.encoded)
    gm.do("end")
    assert history.state["rules"]["morale"] == {"breaks_at": 3, "rallies": False}
    gm.do("end")
    assert "rules" not in history.step(history.place.head).diff
    gm.do("undo\nundo")
    assert history.state == state
    assert history.encoded[: len(steps)] == steps
    gm.do("goto 2")
    assert (gm.fight.rules.target, gm.get("bran.talent")) == (7, 3)
    gm.do("add Cole")
    check_steps(history)


def test_steps_that_were_typed_with_old_names_can_be_amended(gm):
    assert gm.do("amend 1 add Ada side=green").value == {"applied": 4, "left": 0}
    assert (gm.fight.rules.target, gm.get("ada.knack"), gm.get("bran.talent")) == (5, 4, 3)
