"""The tables and the odds of an exchange, against a model written afresh in icepool."""

import icepool
import pytest

from tracker.engine.log.entries import Attacked
from tracker.store.games.library import FileLibrary
from tracker.systems.mud_d100.comparison import compare
from tracker.systems.mud_d100.impact import region_struck
from tracker.systems.mud_d100.levels import Level

RULES = FileLibrary().rules("mud-d100")

# A row for each level of the attacker's, CF to CS, and a column for each of the defender's.
# A is the attacker's dice, D the defender's, B both; M is weapons meeting, and F both failing.
TABLES = {
    "block": ["F F - -", "F MF - -", "A2 A1 M -", "A3 A2 A1 M"],
    "dodge": ["F F - -", "F F - -", "A2 A1 - -", "A3 A2 A1 -"],
    "counter": ["F F D2 D3", "F F D1 D2", "A3 A2 B1 D1", "A4 A3 A1 B2"],
    "ignore": ["- - - -", "A1 A1 A1 A1", "A3 A3 A3 A3", "A4 A4 A4 A4"],
}
PARTS = ["head"] * 2 + ["neck"] + ["arm"] * 5 + ["chest"] * 5 + ["abdomen"] * 3 + ["leg"] * 4
SHIFTS = {"middle": 0, "high": -4, "low": 6}


def cell(defence, attack, answer):
    return TABLES[defence][attack].split()[answer]


def dice_of(entry, letter):
    return int(entry[1]) if entry[0] in (letter, "B") else 0


def part_struck(roll, zone):
    return PARTS[min(20, max(1, roll + SHIFTS[zone])) - 1]


def level(target):
    return icepool.d100.map(
        lambda roll: [[1, 0], [2, 3]][roll <= min(95, max(5, target))][roll % 5 == 0]
    )


@pytest.mark.parametrize("defence", ["block", "dodge", "counter"])
def test_every_pair_of_levels(defence):
    for attack in Level:
        for answer in Level:
            entry = cell(defence, attack, answer)
            expected = (dice_of(entry, "A"), dice_of(entry, "D"), "M" in entry, "F" in entry)
            assert compare(RULES.comparison, defence, attack, answer) == expected


@pytest.mark.parametrize("zone", SHIFTS)
def test_every_location(zone):
    for roll in range(1, 21):
        part = part_struck(roll, zone)
        side = ("left " if roll % 2 else "right ") if part in ("arm", "leg") else ""
        assert region_struck(RULES, roll, zone) == side + part


@pytest.mark.parametrize(
    ("defence", "zone", "attack", "answer"),
    [
        ("block", "middle", 73, 58),
        ("dodge", "high", 73, 55),
        ("counter", "low", 63, 58),
        ("ignore", "high", 73, 0),
    ],
)
def test_every_figure_matches_icepool(gm, defence, zone, attack, answer):
    gm.do(f"""
        system mud-d100
        add Ada side=blue skill=73 agility=14 impact=2 aspect=edge at=0,0
        add Bran side=red skill=58 agility=11 endurance=12 armour=4 head_armour=0 at=1,0
        set *.weapon_class 2
        set bran.defence {defence}
        start
    """)

    def injury(dice, roll):
        if not dice:
            return 0, "none"
        part, impact = part_struck(roll, zone), dice @ icepool.d6 + 2
        return impact.map(lambda it: (max(5, it) if part == "head" else max(0, it - 4), part))

    def killed(points, part):
        if points < 17 or part in ("arm", "leg"):
            return False
        return icepool.d100 > 60 - 5 * ((points - 13) // 4)

    entry = icepool.map(lambda *levels: cell(defence, *levels), level(attack), level(answer))
    dice = entry.map(lambda it: dice_of(it, "A"))
    wound = icepool.map(injury, dice, icepool.d20)
    points = wound.marginals[0]
    expected = {
        "hit": dice.probability(">", 0),
        "miss": dice.probability(0),
        "blocked": entry.map(lambda it: "M" in it).probability(True),
        "countered": entry.map(lambda it: dice_of(it, "D")).probability(">", 0),
        "wound": points.probability(">", 0),
        "serious": points.probability(">", 6),
        "kill": wound.map(killed, star=True).probability(True),
        "injury": points.mean(),
    }
    odds = dict(gm.do(f"odds bran {zone}").value)
    by_dice = {f"{count}d6": float(dice.probability(count)) for count in dice if count}
    assert odds.pop("dice") == pytest.approx(by_dice)
    assert odds == pytest.approx({name: float(value) for name, value in expected.items()})

    events = [each.event for each in gm.do(f"attack bran {zone}").log]
    recorded = [event.chance for event in events if isinstance(event, Attacked)]
    assert recorded == [pytest.approx(float(expected["hit"]))]
