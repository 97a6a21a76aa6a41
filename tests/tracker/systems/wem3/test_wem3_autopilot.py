"""A Fencer parries with seven dice and attacks with five, so attacking a parry is a mistake."""

import pytest

from tracker.systems.wem3.autopilot import PATIENCE


@pytest.fixture
def duel(gm):
    gm.do("system wem3\nadd Ada from=Fencer side=blue\nadd Bran from=Fencer side=red\nstart")
    return gm


def both_parry(gm, rounds=1):
    gm.do("\n".join(["declare * weapon_defence\nreveal"] * rounds))


def choice_of_bran(gm):
    gm.do("declare bran")
    return gm.fight.fighters[1].declared


def suggestion(gm):
    return gm.fight.system.suggest(gm.fight).command


def test_it_does_not_attack_a_foe_who_has_only_parried(duel):
    assert choice_of_bran(duel).skill == "edged"
    both_parry(duel)
    assert choice_of_bran(duel).skill == "weapon_defence"


@pytest.mark.parametrize(
    "change", ["set ada.weapon_defence 4", "order bran attack ada", "add Cole side=red"]
)
def test_it_attacks_a_weak_parry_or_under_orders_or_with_numbers(duel, change):
    both_parry(duel)
    duel.do(change)
    assert choice_of_bran(duel).skill == "edged"


def test_it_turns_to_another_foe(duel):
    both_parry(duel)
    duel.do("add Cole side=blue")
    assert choice_of_bran(duel).target == duel.fight.fighters[2].id


def test_a_stand_off_is_called_off(duel):
    both_parry(duel, PATIENCE - 1)
    assert suggestion(duel) == "declare Ada"
    both_parry(duel)
    assert suggestion(duel) == "finish"


@pytest.mark.parametrize("change", ["declare ada edged", "set ada.player yes", "order * hold"])
def test_a_stand_off_goes_on_while_anyone_else_has_the_say(duel, change):
    both_parry(duel, PATIENCE)
    duel.do(change)
    assert suggestion(duel).startswith("declare")
