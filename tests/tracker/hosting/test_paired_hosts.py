"""Two hosts whose fights differ only in secrets send a seat the same bytes."""

from functools import partial

import pytest

from tests.support import pairs
from tests.support.hosting import Hosted
from tests.support.pairs import Pair, assert_same, blows_and_falls
from tests.tracker.systems.test_paired_fights import (
    SEEDS,
    lurker,
    non_players,
    other_numbers,
    points_and_places,
    raised,
    set_up,
    start,
)
from tests.tracker.systems.test_paired_seats import on_a_players_turn
from tracker import systems
from tracker.analysis.frozen_view import Freezer
from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote
from tracker.hosting import queries
from tracker.hosting.messages import view_as_json
from tracker.hosting.seat_view import SeatView
from tracker.store.home import Home
from tracker.table import Table

ACTIONS = 2 * len(SEEDS)

pytestmark = [
    pytest.mark.parametrize("system", systems.names()),
    pytest.mark.parametrize("seed", SEEDS),
]


def ask(hosted, player, query, **body):
    try:
        return query(hosted.host, player, body)
    except Refusal as refusal:
        return {"error": refusal.message}


def menus(hosted, player, choices, depth=2):
    for choice in choices:
        if choice["kind"] == "menu" and depth:
            yield (opened := ask(hosted, player, queries.menu, path=choice["path"]))
            yield from menus(hosted, player, opened.get("choices", [])[:3], depth - 1)
        elif choice["kind"] == "aim":
            yield (found := ask(hosted, player, queries.stops, path=choice["path"]))
            for stop in found.get("stops", [])[:2]:
                yield ask(hosted, player, queries.preview, path=choice["path"], at=stop["at"])


def all_that_is_sent(hosted, player, foe):
    """Each line is tried with approval on, so that it is judged in full and changes nothing."""
    hosted.gm.do("seats approve on")
    seat = hosted.look(player)
    yield from (seat, hosted.look(None), *menus(hosted, player, seat["choices"]))
    yield ask(hosted, player, queries.search)
    for token in list(seat["view"]["figures"])[-2:]:
        yield ask(hosted, player, queries.about, token=token)
    own = quote(player)
    for command in hosted.gm.table.commands():
        if command.open_to:
            yield ask(hosted, player, queries.complete, line=f"{command.name} ")
            for words in ("Lurkr", "*r", f"{own} attack {foe}", f"for={foe}"):
                yield hosted.act(player, f"{command.name} {words}", request="request-1")
    for line in ("get Lurker.x", "set Lurker.status yielded", "attack Stranger", "attack Nobody"):
        yield hosted.act(player, line, request="request-2")


def test_views_menus_completions_and_refusals(tmp_path, home, system, seed):
    pair = Pair(home, "\n".join(set_up(system)), seed=seed)
    player, foe = on_a_players_turn(pair), non_players(pair)[0]
    name, side = quote(foe.name), quote(foe.side)
    for gm in (pair.plain, pair.twin):
        gm.do(f"set {name}.alias Stranger")
    pair.twin.do(f"add Lurker hidden=on side={side} at={player.x - 1},{player.y}")
    pair.twin.do(f"condition {name} cursed secret\nnote a plan\nset {name}.name Baron")
    raised(pair, 1)["before"][0].write(pair.twin.table.encounter)
    sent = []
    for folder, gm in {"plain": pair.plain, "twin": pair.twin}.items():
        table = Table(Home.locate(tmp_path / folder))
        table.encounter = gm.table.encounter
        table.save_as("Fight")
        sent.append(list(all_that_is_sent(Hosted(table), player.name, "Baron")))
    for plain, twin in zip(*sent, strict=True):
        assert_same(repr(plain), repr(twin), "A reply")


@pytest.fixture
def first_seat_as_feed(monkeypatch):
    """So a pair compares that seat's whole view at every question and step."""

    def sent(gm):
        own = next(each for each in gm.fight.fighters if each.player)
        seat = SeatView(gm.table.encounter, "Fight", own.name, [own])
        view = view_as_json(seat, Freezer([20]).freeze(seat.live, []))
        return repr([view | {"revision": ""}, view["revision"]])

    monkeypatch.setattr(pairs, "feed_of", sent)


def test_playing_with_someone_hidden(home, system, seed, first_seat_as_feed):
    first, *rest = set_up(system)
    secret = [first, *lurker(home, system, "allied", 1), *rest]
    pair = Pair(home, "\n".join([first, *rest]), "\n".join(secret), blows_and_falls, seed)
    start(pair)
    assert pair.play(ACTIONS)


def test_playing_with_other_dice_and_numbers(home, system, seed, first_seat_as_feed):
    pair = Pair(home, "\n".join([*set_up(system), "set *.dice table"]), seed=seed)
    pair.lasting = points_and_places
    start(pair)
    assert any(pair.play(ACTIONS, partial(other_numbers, pair)))
