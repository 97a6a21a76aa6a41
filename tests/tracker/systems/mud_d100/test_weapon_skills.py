"""A skill for each weapon (lines 61-65), and what the log says when both sides fail."""

import pytest

from tests.support.screen import playing


@pytest.fixture
def duel(gm):
    gm.do("""
        system mud-d100
        add Ada side=a agility=14 skill=60 weapons=broadsword,dagger skill_with=Dagger:80 at=0,0
        add Bran side=b skill=30 weapons=broadsword skill_with=broadsword:50 at=1,0
        start
    """)
    return gm


def skills_rolled(duel):
    duel.do("dice 99 99")
    sums = [each for entry in duel.do("attack bran").log for each in entry.sums]
    return [(each.terms[0].label, each.terms[0].value) for each in sums[:2]]


def test_the_highest_class_is_picked_though_another_weapon_is_better_known(duel):
    assert skills_rolled(duel) == [("skill", 60), ("broadsword skill", 50)]


def test_a_barred_weapon_gives_way_to_the_next_with_its_own_skill(duel):
    duel.do("set bran.barred broadsword")
    assert skills_rolled(duel)[0] == ("dagger skill", 80)


def test_a_condition_on_skill_counts_with_every_weapon(duel):
    duel.do("condition bran blessed skill=+10")
    assert skills_rolled(duel)[1] == ("broadsword skill", 60)


def test_a_misspelt_weapon_is_warned_of(duel):
    told = [entry.text for entry in duel.do("set ada.skill_with dager:70").log]
    assert any('did you mean "dagger"' in text for text in told)


@pytest.mark.parametrize(("face", "blocks"), [(99, False), (11, True)])
def test_only_a_block_that_succeeds_is_told_as_one(duel, face, blocks):
    duel.do(f"dice {face} {face}")
    told = [entry.text for entry in duel.do("attack bran").log]
    assert ("Bran blocks Ada's blow" in told) == blocks
    assert any(text.startswith("Both fail") for text in told) != blocks


async def test_the_editor_adds_a_skill_to_a_sheet_that_has_none(gm):
    gm.do("system mud-d100\nadd Ada")
    async with playing(gm.table) as player:
        await player.press("e")
        await player.type("skill with")
        await player.press("enter")
        await player.type("dagger:45")
        await player.press("enter")
    assert gm.get("ada.skill_with") == {"dagger": 45}
