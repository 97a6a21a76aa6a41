"""What every system must pass: players cannot tell apart two fights that differ in a secret."""

import os
from functools import partial

import pytest

from tests.support.gm import GameMaster
from tests.support.pairs import Numbers, Pair, assert_alike, assert_same, blows_and_falls
from tests.support.seats import all_that_a_seat_gets
from tracker import systems
from tracker.analysis.export import FORMATS
from tracker.engine.fighters.modifiers import modifiable_keys
from tracker.engine.fighters.sheets import read_sheet
from tracker.engine.language.words import quote
from tracker.store.games.library import FileLibrary
from tracker.table import Table

# LUNGE_SEEDS=50 searches harder.
SEEDS = range(int(os.environ.get("LUNGE_SEEDS", "1")))
ACTIONS = 12 * min(len(SEEDS), 4)
# The JSON is all of the players' frames. The write-up also reads the events behind their log.
FILM = ["json", "md"]
# Anyone can see how far a weapon or an arm reaches.
IN_PLAIN_SIGHT = ("reach", "height", "size")

pytestmark = [
    pytest.mark.parametrize("system", systems.names()),
    pytest.mark.parametrize("seed", SEEDS),
]


def set_up(system):
    """The demo, short of its start."""
    lines = FileLibrary().demo(system).splitlines()
    return [line for line in lines if line and not line.startswith(("#", "start"))]


def start(pair):
    pair.lead("start")
    assert pair.follow()


def numbers_of(fighter):
    sheet = read_sheet(fighter, ["sheet"])
    return {key: value for key, value in sheet.items() if type(value) in (int, float)}


def non_players(pair):
    return [each for each in pair.twin.fight.fighters if not each.player and each.takes_turns]


def lurker(home, system, side, scale, where=""):
    """Commands that add a match for the players times `scale`: hidden and far off, or `where`."""
    gm = GameMaster(Table(home))
    gm.do("\n".join(set_up(system)))
    model = next(each for each in gm.fight.fighters if each.player)
    sides = {"allied": model.side, "hostile": gm.fight.fighters[-1].side, "apart": "lurkers"}
    far_off = "at=300,300" if gm.fight.system.views.unit else ""
    where = where or f"hidden=on {far_off}"
    commands = [f"add Lurker side={sides[side]} {where}"]
    gm.do(commands[0])
    for key, value in numbers_of(model).items():
        command = f"set Lurker.{key} {round(value * scale)}"
        if not gm.attempt(command).refusal:
            commands.append(command)
    return commands


@pytest.mark.parametrize(("side", "scale"), [("allied", 1.3), ("hostile", 0.7), ("apart", 1)])
def test_a_hidden_fighter(home, system, seed, side, scale):
    first, *rest = set_up(system)
    if (system, side) == ("gezo", "apart"):
        # The leads tie, and a player with Fate who loses the Roshambo must be offered a reroll.
        rest.append("set *.fate 0")
    secret = [first, *lurker(home, system, side, scale), *rest]
    pair = Pair(home, "\n".join([first, *rest]), "\n".join(secret), blows_and_falls, seed)
    start(pair)
    assert len(pair.play(ACTIONS)) >= 6
    assert_alike(pair.plain, pair.twin, FORMATS if side == "allied" else FILM)


def test_a_hidden_foe_at_each_players_elbow(home, system, seed):
    pair = Pair(home, "\n".join(set_up(system)), story=blows_and_falls, seed=seed)
    for player in (each for each in pair.plain.fight.fighters if each.player):
        side, at = quote(pair.plain.fight.fighters[-1].side), f"{player.x - 1},{player.y}"
        pair.twin.do(f"add Lurker x1 hidden=on side={side} at={at}")
    assert_alike(pair.plain, pair.twin)
    start(pair)


VAULT = [
    f"terrain wall {corners}"
    for corners in ("-20,-9 -8,-8", "-20,8 -8,9", "-20,-8 -19,8", "-9,-8 -8,8")
]


def test_an_unseen_room_and_the_foes_in_it(home, system, seed):
    if systems.load(system).views.unit is None:
        pytest.skip("It has no map")
    first, *rest = set_up(system)
    kinds = systems.load(system).terrain
    furniture = [f"terrain {kind} -17,{y} -15,{y}" for y, kind in enumerate(kinds, -6)]
    secret = [*furniture, "terrain clear -9,0 -8,2 secret"]
    secret += lurker(home, system, "hostile", 0.7, "at=-12,5")
    secret += ["add Sleeper side=sleepers at=-12,-5"]
    script, twins = ([first, *VAULT, *more, *rest, "fog on"] for more in ([], secret))
    pair = Pair(home, "\n".join(script), "\n".join(twins), blows_and_falls, seed)
    start(pair)
    pair.twin.do("wake Lurker")  # So one takes turns, and the other lies dormant.
    assert len(pair.play(ACTIONS)) >= 6
    player = next(each.name for each in pair.plain.fight.fighters if each.player)
    plain, twin = (repr(all_that_a_seat_gets(gm, player)) for gm in (pair.plain, pair.twin))
    assert_same(plain, twin, "A seat")
    assert_alike(pair.plain, pair.twin, FILM)


def next_face(text):
    return " ".join(str(face - 1 if face > 1 else 2) for face in map(int, text.split()))


def raised(pair, how_many):
    """Some of the non-players' numbers, each up by one for an action."""
    numbers = [
        ((fighter.id, key), value)
        for fighter in non_players(pair)
        for key, value in numbers_of(fighter).items()
        if key not in IN_PLAIN_SIGHT
    ]
    chosen = dict(pair.random.sample(numbers, round(how_many * len(numbers))))
    higher = {place: value + 1 for place, value in chosen.items()}
    return {"before": [Numbers(higher)], "after": [Numbers(chosen)]}


def other_numbers(pair):
    """Ways to change the non-players' dice and numbers for one action, the boldest first."""
    return [
        ("both", {**raised(pair, 1), "nudge": next_face}),
        ("both", {**raised(pair, 0.3), "nudge": next_face}),
        ("dice", {"nudge": next_face}),
        ("numbers", raised(pair, 0.3)),
    ]


def points_and_places(fight):
    """A point gained would change who acts when, long after the number was put back."""
    return [read_sheet(each, ["fight"]) for each in fight.fighters]


def test_the_numbers_and_dice_of_non_players(home, system, seed):
    # With real dice, each roll is a question that players may read.
    pair = Pair(home, "\n".join([*set_up(system), "set *.dice table"]), seed=seed)
    pair.lasting = points_and_places
    start(pair)
    compared = pair.play(2 * ACTIONS, partial(other_numbers, pair))
    assert compared.count("both") >= 4
    assert_alike(pair.plain, pair.twin, FILM)


def secret_conditions(pair):
    """One of the game's own on a non-player, and one of the GM's on anyone, for one action."""
    fight, random = pair.twin.fight, pair.random
    foe = random.choice(non_players(pair))
    labels = [each for each in fight.system.conditions if not foe.has(each)]
    own = f"{quote(foe.name)} {quote(random.choice(labels or ['marked']))}"
    cursed = f"condition {quote(random.choice(fight.fighters).name)} cursed secret for=1r"
    return [
        ("own", {"before": [cursed, f"condition {own} secret"], "after": [f"clear {own}"]}),
        ("cursed", {"before": [cursed]}),
    ]


def secret_modifiers(pair):
    """On a few of anyone's numbers, a player's too, for one action."""
    fighter = pair.random.choice(pair.twin.fight.fighters)
    keys = pair.random.sample(list(modifiable_keys(type(fighter))), 3)
    hexed, changes = f"{quote(fighter.name)} hexed", " ".join(f"{key}=+1" for key in keys)
    secret = {"before": [f"condition {hexed} {changes} secret"], "after": [f"clear {hexed}"]}
    return [("modified", secret)]


def test_a_secret_modifier(home, system, seed):
    pair = Pair(home, "\n".join(set_up(system)), seed=seed)
    pair.lasting = points_and_places
    start(pair)
    assert pair.play(ACTIONS // 3, partial(secret_modifiers, pair)).count("modified") >= 2
    for fighter in (each for each in pair.twin.fight.fighters if each.takes_turns):
        changes = " ".join(f"{key}=+1" for key in modifiable_keys(type(fighter)))
        pair.twin.do(f"condition {quote(fighter.name)} hexed {changes} secret")
    assert_alike(pair.plain, pair.twin, FILM)


def all_but_conditions(fight):
    """A condition that halts a charge has had an outcome, even before anyone moves."""
    return [each.model_dump(exclude={"conditions"}) for each in fight.fighters]


def test_a_secret_condition(home, system, seed):
    pair = Pair(home, "\n".join(set_up(system)), seed=seed)
    pair.effects = all_but_conditions
    start(pair)
    compared = pair.play(ACTIONS, partial(secret_conditions, pair))
    assert compared.count("own") >= 3
    assert_alike(pair.plain, pair.twin, FILM)
