"""What every system must pass: a seat cannot tell apart two fights that differ in a secret."""

from functools import partial

import pytest

from tests.support import pairs
from tests.support.pairs import Pair, assert_same
from tests.support.seats import all_that_a_seat_gets, question_put_to
from tests.tracker.systems.test_paired_fights import (
    SEEDS,
    non_players,
    other_numbers,
    points_and_places,
    raised,
    set_up,
    start,
)
from tracker import systems
from tracker.engine.language.words import quote

MOST_ACTIONS = 40

pytestmark = [
    pytest.mark.parametrize("system", systems.names()),
    pytest.mark.parametrize("seed", SEEDS),
]


def on_a_players_turn(pair):
    start(pair)
    while not (pair.plain.fight.decider and pair.plain.fight.decider.player):
        pair.lead()
        assert pair.follow()
    return pair.twin.fight.decider


def test_views_menus_and_completions(home, system, seed):
    """With every kind of secret at once, for the player who is to choose and for another."""
    pair = Pair(home, "\n".join(set_up(system)), seed=seed)
    player, foe = on_a_players_turn(pair), non_players(pair)[0]
    pair.twin.do(f"add Lurker x1 hidden=on side={quote(foe.side)} at={player.x - 1},{player.y}")
    pair.twin.do(f"condition {quote(foe.name)} cursed secret")
    raised(pair, 1)["before"][0].write(pair.twin.table.encounter)
    others = [each.name for each in pair.plain.fight.fighters if each.player]
    others.remove(player.name)
    for name in (player.name, *others[:1]):
        plain, twin = (all_that_a_seat_gets(gm, name) for gm in (pair.plain, pair.twin))
        for part, text in plain.items():
            assert_same(text, twin[part], f"For {name}'s seat, the {part}")


def test_questions(home, system, seed, monkeypatch):
    """Each roll is a question, and each player's seat is compared in place of the feed."""
    pair = Pair(home, "\n".join([*set_up(system), "set *.dice table"]), seed=seed)
    pair.lasting = points_and_places
    players = [each.name for each in pair.plain.fight.fighters if each.player]
    asked, compared = [], 0

    def questions(gm):
        asked.append(gm.question)
        return "\n".join(question_put_to(gm, name) for name in players)

    monkeypatch.setattr(pairs, "feed_of", questions)
    start(pair)
    for _ in range(MOST_ACTIONS):
        asked.clear()
        if any(pair.play(1, partial(other_numbers, pair))) and any(asked):
            compared += 1
        if compared == 2:
            break
    assert compared == 2
