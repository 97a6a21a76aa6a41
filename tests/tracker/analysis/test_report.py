import pytest

from tests.support.gm import GameMaster
from tracker.analysis.branches import compare, tree
from tracker.analysis.recording import LineOfPlay
from tracker.analysis.report import MOST_READINGS, FighterRecord, report_on
from tracker.table import Table


def report(gm):
    return report_on(LineOfPlay.as_played(gm.table.encounter))


def test_attacks_hits_and_luck(duel):
    found = report(duel)
    ada, bran = found.fighters
    assert (found.outcome, found.rounds) == ("Victory to blue", 3)
    assert found.times == {"R1": 3, "R2": 5, "R3": 8, "R4": 9}
    assert (ada.attacks, ada.hits, ada.attacked, ada.struck, ada.fate) == (3, 2, 2, 1, "standing")
    assert (bran.attacks, bran.hits, bran.fate) == (2, 1, "dead")
    assert ada.luck == pytest.approx(2 - 3 * 21 / 36)
    assert bran.luck == pytest.approx(1 - 2 * 21 / 36)


def test_pools_over_time(duel):
    readings = report(duel).fighters[1].pools["Hits"]
    assert [each.value for each in readings] == [4, 2, 2, 2, 2, 2, 0]
    assert [each.position for each in readings] == list(range(3, 10))


@pytest.mark.parametrize(
    ("hits", "word"), [(8, "fair"), (10, "fair"), (11, "lucky"), (13, "very lucky"), (5, "unlucky")]
)
def test_luck_in_a_word(hits, word):
    # Sixteen even chances give 8 hits, with a standard deviation of 2.
    assert FighterRecord(chances=[0.5] * 16, hits=hits).fortune == word


def test_a_long_fight_is_sampled_and_misses_nobody(toy):
    toy.do("start" + "\nend" * 501 + "\nadd Cole side=red\nset cole.hits 3\nremove Cole\nend")
    ada, _, cole = report(toy).fighters
    assert len(ada.pools["Hits"]) <= MOST_READINGS
    assert (cole.fate, cole.gauges) == ("removed", {"Hits": "3"})


def test_a_fight_that_has_not_begun_has_a_report(toy):
    assert report(toy).outcome == "Setting up"
    toy.do("goto 0")
    assert report(toy).fighters == []


def test_the_tree(duel):
    duel.do("goto 7\nend\nend\nbranch name late")
    duel.do("goto 3\nnote early\nbranch name early")
    duel.do("branch switch late\ngoto 8\nnote twig\nbranch name twig")
    limbs = tree(duel.table.encounter)
    assert [(each.name, each.level, each.shared, each.steps) for each in limbs] == [
        ("main", 0, 0, 9),
        ("early", 1, 3, 4),
        ("late", 1, 7, 9),
        ("twig", 2, 8, 9),
    ]
    assert [each.first_command for each in limbs] == ["", "note early", "end", "note twig"]
    assert [each.name for each in limbs if each.current] == ["twig"]
    assert limbs[0].outcome == "Victory to blue"


def test_two_outcomes_side_by_side(duel):
    duel.do("undo\nend\ndice 6 6\nattack Ada")
    rows = compare(*(LineOfPlay(duel.table.encounter, branch) for branch in (0, 1)))
    assert ("", "Outcome", "Victory to blue", "Victory to red") in rows
    assert ("Ada", "Fate", "standing", "dead") in rows
    assert ("Bran", "Fate", "dead", "standing") in rows
    assert not next(row for row in rows if row.what == "Harm").differs


def test_only_a_pool_that_changed_is_charted(toy):
    toy.do("start\nend")
    assert report(toy).pools == []
    toy.do("set bran.hits 3")
    assert report(toy).pools == ["Hits"]


def test_a_boost_in_the_first_step_counts_as_spent(home):
    gm = GameMaster(Table.demo(home, "wojac", seed=1, saved=False))
    guard = next(each for each in report(gm).fighters if each.boosts)
    assert [each.value for each in guard.pools["Phosphocreatine"]] == [3, 2]
