"""Monster lists in the forms in which they are published. These monsters are our own."""

import json

import pytest

from tracker.store.importing import import_file
from tracker.store.importing.records import NothingImported
from tracker.store.roster.roster import Roster

NEWT = {
    "index": "cinder-newt",
    "name": "Cinder Newt",
    "armor_class": [{"type": "natural", "value": 13}],
    "hit_points": 22,
    "hit_points_roll": "4d8+4",
    "speed": {"swim": "40 ft.", "walk": "25 ft."},
    "strength": 12,
    "dexterity": 9,
    "damage_immunities": ["fire"],
    "challenge_rating": 0.5,
    "special_abilities": [{"name": "Glow", "desc": "It sheds light; it cannot hide."}],
    "actions": [
        {
            "name": "Bite",
            "desc": "Melee Weapon Attack: +3 to hit, reach 5 ft., one target. "
            "Hit: 4 (1d6 + 1) piercing damage.",
        },
        {"name": "Spit", "desc": "A foe takes 7 (2d6) fire.", "usage": {"min_value": 5}},
    ],
}


@pytest.fixture
def imported(home, tmp_path):
    def read(text, name="monsters.csv"):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        warnings = import_file(home, path, "plain").warnings
        return [each.keys for each in Roster(home).own("plain")], warnings

    return read


def test_a_stat_block_gives_a_sheet_whose_actions_roll(imported, gm):
    (newt, slug), _ = imported(json.dumps([NEWT, {"name": "Slug", "hit_points": 1}]), "m.json")
    assert newt == {
        "ac": 13,
        "hp": 22,
        "init": "1d20-1",
        "pace": 7.62,
        "actions": "Bite: 1d20+3 to hit, 1d6+1 piercing damage (reach 5 ft.); "
        "Spit (recharge 5+): A foe takes 2d6 fire.",
        "notes": "Moves: swim 40 ft.; Str 12, Dex 9; CR: 1/2; Immune: fire; "
        "Glow: It sheds light, it cannot hide.",
    }
    assert slug == {"hp": 1}
    (entry,) = gm.do("system plain\nadd Newt from=cinder\nstart\ndice 20 4\nact bite").log
    told = "Newt uses Bite: 23 (natural 20) to hit, 5 piercing damage (reach 5 ft.)"
    assert (entry.text, entry.public) == (told, "Newt acts")


@pytest.mark.parametrize(
    ("heading", "cell", "keys"),
    [
        ("HP", "45 (6d10+12)", {"hp": 45}),
        ("Hit Points", "6d10 + 12", {"hp": 45}),
        ("HP", "12/20", {"hp": 12, "max_hp": 20}),
        ("Max HP", "45 (6d10+12)", {"max_hp": 45}),
        ("Armor Class", "15 (natural armor)", {"ac": 15}),
        ("AC", "12, 15 with a shield", None),
        ("AC", "12 in human form", {"ac": 12}),
        ("Speed", "30 ft.", {"pace": 9.144}),
        ("Speed", "30", {"pace": 9.144}),
        ("Speed (m)", "9", {"pace": 9}),
        ("Speed", "7,5 m", {"pace": 7.5}),
        ("Speed", "10 ft., fly 60 ft.", {"pace": 3.048, "notes": "Moves: fly 60 ft."}),
        ("Speed", "fly 60 ft.", {"pace": 0, "notes": "Moves: fly 60 ft."}),
        ("Speed", "brisk", None),
        ("Init", "+2", {"init": "1d20+2"}),
        ("Initiative", "−1 (9)", {"init": "1d20-1"}),
        ("Init", "1d10+3", {"init": "1d10+3"}),
        ("Init", "quick", None),
        ("Dex", "14", {"init": "1d20+2"}),
        ("DEX", "7 (-2)", {"init": "1d20-2"}),
        ("Dex", "3", {"init": "1d20+3"}),
    ],
)
def test_a_cell_is_read_as_it_is_printed_or_refused_by_its_place(imported, heading, cell, keys):
    text = f'Monster,{heading}\nNewt,"{cell}"\n'
    if keys:
        assert imported(text) == ([keys], [])
    else:
        with pytest.raises(NothingImported, match="row 2, column B"):
            imported(text)


def test_the_whole_column_says_whether_dexterity_is_a_score(imported):
    sheets, _ = imported("Name,Dex\nOoze,3\nCat,15\n")
    assert [each["init"] for each in sheets] == ["1d20-4", "1d20+2"]


@pytest.mark.parametrize(
    ("second", "inits", "warning"), [(0, ["1d20+2", "1d20"], "bonuses"), (17, [2, 17], "totals")]
)
def test_unsigned_initiatives_are_read_with_a_warning(imported, second, inits, warning):
    sheets, (said,) = imported(f"Name,Init,Dex\nCat,2,18\nOx,{second},8\n")
    assert [each["init"] for each in sheets] == inits
    assert f"read as {warning}" in said


def test_our_own_export_is_read_as_it_stands(imported):
    assert imported("name,system,init,pace\nAda,plain,2,9\n") == ([{"init": 2, "pace": 9}], [])
