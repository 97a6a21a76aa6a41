"""Tactics that once beat the autopilot. `python -m scripts.tournament` tries many more."""

import pytest

from scripts.tournament.duels import play_duels
from scripts.tournament.tactics import FIELDS


@pytest.mark.parametrize(
    ("game", "sheet", "name", "duels"),
    [("wojac", "spear", "wait and lunge", 16), ("gezo", "Monk", "charge", 2)],
)
def test_a_scripted_tactic_wins_no_more_than_half(home, game, sheet, name, duels):
    field = FIELDS[game]
    tactic = next(each for each in field.tactics if each.name == name)
    score = play_duels(home, game, field.sheets[sheet], tactic, duels)
    assert score.unfinished == 0
    assert score.wins.chance <= 0.5


def test_a_fencer_who_only_parries_gets_a_stand_off(home):
    field = FIELDS["wem3"]
    tactic = next(each for each in field.tactics if each.name == "always weapon_defence")
    assert play_duels(home, "wem3", field.sheets["Fencer"], tactic, 10).unfinished >= 8


@pytest.mark.parametrize("game", ["wojac", "wojac-countdown"])
def test_the_rule_that_it_plays_under_is_the_one_offered_to_a_gm(gm, game):
    gm.do(f"system {game}\nadd Ada player=yes at=0,0\nadd Bran side=red at=5,0\nstart")
    gm.do("boost ada pcr=3")
    offer = gm.fight.system.opening(gm.fight)
    assert [each.does for each in offer.does.choices()] == list(FIELDS[game].offered)
    gm.do(FIELDS[game].offered[0])
    assert (gm.get("bran.pcr"), gm.fight.system.opening(gm.fight)) == (0, None)
