"""Fog, as players get it. A square of the map is a metre, and the corner is 0,0."""

from random import Random

import pytest

from tests.support.gm import GameMaster
from tests.support.pairs import all_that_players_get, assert_alike, feed_of
from tracker.analysis.recording import LineOfPlay
from tracker.engine.fog import known_terrain
from tracker.engine.space.geometry import Point
from tracker.engine.space.shapes import shape_in
from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import GM, PLAYERS, seat_of
from tracker.table import Table

# The door at 4,2 parts the west room from the east. The passage at 8,4 leads to the south room.
ROWS = [
    "###########",
    "#...#.....#",
    "#...+.....#",
    "#...#.....#",
    "########.##",
    "#.........#",
    "###########",
]
MAP = "map " + " ".join(f'"{row}"' for row in ROWS)
WEST_WALL, DOOR, EAST_WALL, SOUTH_WALL = Point(0.4, 2), Point(3.6, 2), Point(9.6, 2), Point(2, 5.6)


@pytest.fixture
def dungeon(home):
    def begin(*more, ada="3,2", start=True):
        gm = GameMaster(Table(home, seed=1))
        gm.do("\n".join(["system wojac", MAP, f"add Ada player=on at={ada}", *more, "fog on"]))
        if start:
            gm.do("start")
        return gm

    return begin


def board(gm, viewer=PLAYERS):
    return LiveView(gm.fight, viewer).board


def kind_at(board, point):
    under = [each.kind for each in board.ground if shape_in(each.area, each.diagonal).holds(point)]
    return under[-1] if under else None


def names(board):
    return sorted(token.name for token in board.tokens)


def told(gm):
    return [entry.text for entry in gm.table.encounter.public_entries()][::-1]


def act(gm, name, command):
    """Give a command in that fighter's turn, and pass on until it is carried out."""
    for _ in range(60):
        if gm.fight.active.name == name and not gm.attempt(command).refusal:
            return
        gm.do("end")
    raise AssertionError(f"{name} could not {command}")


def walk(gm, name, goal):
    for _ in range(60):
        if gm.get(f'"{name}".at') == list(goal):
            return
        if gm.fight.active.name != name or gm.attempt(f"move {goal[0]},{goal[1]}").refusal:
            gm.do("end")
    raise AssertionError(f"{name} did not reach {goal}")


def open_the_door(gm, name="Ada"):
    act(gm, name, "open")
    while gm.fight.state.terrain.only("door"):
        gm.do("end")


def test_a_shut_door_hides_the_next_room_until_it_is_opened(dungeon):
    gm = dungeon("add Orc at=8,2")
    assert [kind_at(board(gm), at) for at in (WEST_WALL, DOOR, EAST_WALL)] == ["wall", "door", None]
    assert names(board(gm)) == ["Ada"]
    assert not any("Orc" in text for text in all_that_players_get(gm).values())
    open_the_door(gm)
    assert [kind_at(board(gm), at) for at in (DOOR, EAST_WALL)] == ["doorway", "wall"]
    assert names(board(gm)) == ["Ada", "Orc"]
    assert told(gm)[told(gm).index("Orc comes into view") - 1].startswith("Ada opens")
    assert kind_at(board(gm), SOUTH_WALL) is None


def test_the_players_markdown_map_is_blank_beyond_what_they_know(dungeon):
    markdown = all_that_players_get(dungeon("add Orc at=8,2"), ["md"])["md"]
    rows = [row.strip() for row in markdown.split("```")[1].splitlines() if row.strip()]
    assert rows == ["##########", "##. . . ##", "##. . A ++", "##. . . ##", "##########"]


def test_terrain_is_remembered_and_fighters_are_not(dungeon):
    gm = dungeon("add Orc at=8,2")
    open_the_door(gm)
    gm.do("set Ada.at 3,1")
    assert kind_at(board(gm), EAST_WALL) == "wall"
    assert names(board(gm)) == ["Ada"]
    assert told(gm)[-1] == "Orc is lost from view"
    assert "unseen" in next(e for e in board(gm, GM).tokens if e.name == "Orc").conditions


def test_undo_and_replay_restore_what_was_known(dungeon):
    gm = dungeon("add Orc at=2,5")
    before, depth = feed_of(gm), gm.table.encounter.history.depth
    gm.do("set Ada.at 8,2")
    line = LineOfPlay(gm.table.encounter, viewer=PLAYERS)
    assert kind_at(line.view(depth + 1).board, EAST_WALL) == "wall"
    assert kind_at(line.view(depth).board, EAST_WALL) is None
    gm.do("undo")
    assert feed_of(gm) == before


def test_what_is_passed_on_a_walk_is_seen(dungeon):
    gm = dungeon("add Orc at=8,5", "order Orc hold", ada="6,3")
    south_of_the_passage = Point(8, 5.6)
    assert kind_at(board(gm), south_of_the_passage) is None
    walk(gm, "Ada", (9.3, 3))
    assert kind_at(board(gm), south_of_the_passage) == "wall"
    assert names(board(gm)) == ["Ada"]
    assert any(text.startswith("Orc") for text in told(gm))


def test_the_set_up_leaves_no_trace(dungeon):
    plain = dungeon("add Orc at=8,2")
    twin = dungeon("fog on", "add Orc at=2,2", "set Ada.at 2,5", "set Ada.at 3,2", "set Orc.at 8,2")
    assert_alike(plain, twin)


def test_an_unconscious_character_sees_nothing(dungeon):
    gm = dungeon("add Bo player=on at=7,2", "add Orc at=8,2")
    assert names(board(gm)) == ["Ada", "Bo", "Orc"]
    gm.do("set Bo.status unconscious")
    assert names(board(gm)) == ["Ada", "Bo"]


def test_a_fallen_party_is_told_who_won(dungeon):
    gm = dungeon("add Orc at=2,2")
    gm.do("set Ada.status dead")
    assert (names(board(gm)), board(gm).verdict) == (["Ada"], "Victory to foes")


def test_copies_are_numbered_as_they_are_met(dungeon):
    alone = dungeon("add Orc x1 at=1,1")
    third = dungeon("add Orc x2 at=8,1", "add Orc x1 at=1,1")
    assert names(board(third)) == ["Ada", "Orc 1"]
    assert told(third)[:4] == told(alone)[:4]
    third.do("set Orc1.at 1,3")
    assert {token.name: token.at for token in board(third).tokens}["Orc 2"] == Point(1, 3)
    assert (
        "seen as Orc 1" in next(e for e in board(third, GM).tokens if e.name == "Orc 3").conditions
    )


def test_the_party_keeps_its_mark_and_colour_when_foes_come_into_view(home):
    gm = GameMaster(Table(home, seed=1))
    gm.do(f"system wojac\n{MAP}\nadd Ape at=8,2\nadd Ada player=on at=3,2\nfog on\nstart")
    gm.do("set Ape.at 2,2")
    assert board(gm).sides == ["party", "foes"]
    assert next(each.mark for each in board(gm).tokens if each.name == "Ada") == "A"


@pytest.mark.parametrize(
    "secret",
    [
        "terrain door 0.5,3.5 1.5,4.5 secret",
        "terrain pit 1,1 2,2 secret",
        "terrain water 4.5,0.5 7,3.5",
        "terrain clear 0.5,4.2 3,4.5",
        "add Rat at=2,4",
        "add Rat at=4.5,1",
    ],
)
def test_players_cannot_tell_what_lies_just_out_of_sight(dungeon, secret):
    assert_alike(dungeon("add Orc at=8,2"), dungeon("add Orc at=8,2", secret), ["json"])


def test_a_thin_wall_shows_nothing_of_what_joins_it_from_behind(home):
    def begin(*more):
        gm = GameMaster(Table(home, seed=1))
        lines = ["system wojac", "terrain wall 3,-90 5,90 line", "add Ada player=on at=0,0"]
        gm.do("\n".join([*lines, "add Orc at=1,1", *more, "fog on", "start"]))
        return gm

    assert_alike(begin(), begin("terrain wall 4,0 9,1 line", "terrain water 4.1,1 6,3"), ["json"])


def test_the_players_map_does_not_depend_on_what_was_cut_for_them_before(dungeon):
    walls = [f"terrain wall {x},8 {x + 6},20 line" for x in range(0, 24, 4)]
    gm, random = dungeon(*walls, "terrain water 2,12 20,15"), Random(1)
    for turn in range(12):
        x, y = random.randint(-2, 24), random.randint(0, 18)
        gm.do(f"fog {'reveal' if turn % 3 < 2 else 'conceal'} {x},{y} {x + 8},{y + 6}")
        step_by_step = board(gm).ground
        known_terrain._cut_to.cache_clear()
        known_terrain._latest_cut.cache_clear()
        assert board(gm).ground == step_by_step
    assert any(each.diagonal for each in step_by_step)


def test_what_unseen_foes_do_is_not_told(dungeon):
    """The party has seen the door shut, and is now round two corners from it."""

    def play(*doings):
        gm = dungeon("add Orc from=Guard at=1,2", "order Orc hold", ada="6,2")
        gm.do("set Ada.at 1,5\nset Orc.at 3,2\nwake Orc")
        for command in doings:
            act(gm, "Orc", command)
        while gm.fight.state.round < 3:
            gm.do("end")
        return gm

    still, busy = play(), play("open", "move 2,2", "drop")
    assert busy.fight.state.dropped and not busy.fight.state.terrain.only("door")
    assert feed_of(busy) == feed_of(still)
    busy.do("set Ada.at 6,2")
    assert kind_at(board(busy), Point(4.4, 2)) == "doorway"


@pytest.mark.parametrize("system", ["wojac", "wojac-countdown", "gezo", "mud-d100", "mud-open"])
def test_the_timeline_leaves_out_what_was_done_in_the_fog(home, system):
    gm = GameMaster(Table(home, seed=1))
    gm.do(f"system {system}\n{MAP}\nadd Ada player=on at=1,1\nadd Orc at=1,5\nfog on")
    gm.do("order Orc walk 3,5\nstart")
    walk(gm, "Orc", (3, 5))
    if system != "wojac-countdown":  # Its timeline is of this round alone.
        walked_in = gm.fight.state.round
        while gm.fight.state.round == walked_in:
            gm.do("end")
    gm.do("set Orc.at 2,2")

    def timeline(viewer):
        view = LiveView(gm.fight, viewer)
        return "".join(span.text for span in view.row(view.ids["c2"], 30).timeline)

    assert timeline(GM).count("→") > timeline(PLAYERS).count("→")


def test_a_walk_that_begins_out_of_view_leaves_no_trail(dungeon):
    gm = dungeon("add Orc at=5,5", "order Orc hold", ada="8,2")
    gm.do("wake Orc")
    walk(gm, "Orc", (8, 5))
    assert names(board(gm)) == ["Ada", "Orc"]
    line = LineOfPlay(gm.table.encounter, viewer=PLAYERS)
    assert all(point.x > 7 for trail in line.trails(line.last) for point in trail.path)


@pytest.mark.parametrize("place", ["8,2", "5,1 9.5,3", ""])
def test_the_gm_reveals_and_conceals_ground_but_not_who_is_on_it(dungeon, place):
    gm = dungeon("add Orc at=8,2")
    before = feed_of(gm)
    gm.do(f"fog reveal {place}")
    assert kind_at(board(gm), EAST_WALL) == "wall"
    assert (kind_at(board(gm), SOUTH_WALL) == "wall") == (place == "")
    assert any(area.holds(Point(8, 2)) for area in board(gm, GM).explored)
    assert names(board(gm)) == ["Ada"]
    gm.do(f"fog conceal {place}")
    assert feed_of(gm) == before


def test_fog_off_shows_everything_and_keeps_the_memory(dungeon):
    gm = dungeon("add Orc at=8,2")
    gm.do("fog reveal 8,2\nfog off")
    assert (names(board(gm)), kind_at(board(gm), SOUTH_WALL)) == (["Ada", "Orc"], "wall")
    assert "Fog is off" in gm.refused("fog reveal").message
    gm.do("fog on")
    assert [kind_at(board(gm), at) for at in (EAST_WALL, SOUTH_WALL)] == ["wall", None]


def test_what_cannot_be_revealed_is_refused(dungeon, home):
    assert "at most 2,000" in dungeon().refused("fog reveal 0,0 90000,90000").message
    mapless = GameMaster(Table(home))
    mapless.do("system janus")
    assert "no map" in mapless.refused("fog on").message


def test_a_seat_sees_through_its_own_henchman(dungeon):
    gm = dungeon("add Hob side=party at=7,2", "add Orc at=8,2")
    seat = board(gm, seat_of([gm.fight.fighters[1]]))
    assert (names(seat), kind_at(seat, EAST_WALL)) == (["Ada", "Hob", "Orc"], "wall")
    assert names(board(gm)) == ["Ada"]


def test_a_party_that_stays_on_the_map_keeps_what_it_has_seen(dungeon, home):
    first = dungeon("add Orc at=2,5")
    first.do("set Ada.at 8,2\nset Ada.at 2,2\nparty save")
    first.table.save_as("Crypt")
    second = GameMaster(Table(home))
    second.do("system wojac\nparty from Crypt stay")
    assert [kind_at(board(second), at) for at in (EAST_WALL, WEST_WALL)] == ["wall", "wall"]
    assert names(board(second)) == ["Ada"]
    assert "Orc" not in feed_of(second)
