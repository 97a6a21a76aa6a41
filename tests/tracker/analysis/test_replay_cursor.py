import pytest

from tracker.analysis.recording import LineOfPlay, Trail
from tracker.analysis.replay_cursor import Cursor
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.history.steps import History
from tracker.engine.log.entries import Boosted, Fell, Moved, Wounded
from tracker.engine.space.geometry import Point
from tracker.engine.views.viewer import GM, PLAYERS


def cursor_on(gm, position=0, viewer=GM):
    return Cursor(LineOfPlay(gm.table.encounter, viewer=viewer), position)


def visits(cursor, unit, direction):
    positions = [cursor.position]
    while True:
        cursor.step(unit, direction)
        if cursor.position == positions[-1]:
            return positions
        positions.append(cursor.position)


def happen(gm, event, public=True):
    encounter = gm.table.encounter
    fight = encounter.snapshots.fight_from(encounter.history.state)
    fight.log("Something happens", public=public, event=event)
    encounter.commit("end", fight)


@pytest.mark.parametrize(
    ("unit", "stops"),
    [
        ("action", list(range(10))),
        ("turn", [0, 3, 4, 5, 7, 8, 9]),
        ("segment", [0, 3, 5, 8, 9]),
        ("round", [0, 3, 5, 8, 9]),
    ],
)
def test_stepping_visits_the_same_places_both_ways(duel, unit, stops):
    cursor = cursor_on(duel)
    assert visits(cursor, unit, 1) == stops
    assert visits(cursor, unit, -1) == stops[::-1]


def test_every_position_shows_the_fight_as_it_was_and_the_encounter_stays_put(duel):
    before = duel.table.encounter.memento()
    line = LineOfPlay(duel.table.encounter)
    hits = {9: [2, 0], 2: [4, 4], 8: [2, 2], 7: [4, 2], 0: [], 4: [4, 2], 3: [4, 4]}
    assert {at: [each.hits for each in line.fight(at).fighters] for at in hits} == hits
    assert duel.table.encounter.memento() == before


@pytest.mark.parametrize(("time", "position"), [("r2", 5), ("Round 3", 8), ("7s", 8), ("4", 4)])
def test_jumping_to_a_time(duel, time, position):
    cursor = cursor_on(duel)
    cursor.go_to_time(time)
    assert cursor.position == position


@pytest.mark.parametrize("time", ["r9", "r4 s4", "2m", "10", "soon", ""])
def test_a_time_outside_the_fight_is_refused(duel, time):
    cursor = cursor_on(duel, 4)
    with pytest.raises(Refusal):
        cursor.go_to_time(time)
    assert cursor.position == 4


def test_searching_goes_round_and_reads_only_the_log(duel):
    cursor, found = cursor_on(duel, 7), []
    for text, direction in [("ADA ROLLS", 1), ("ada rolls", 1), ("ada r", -1), ('ünder"c', 1)]:
        cursor.search(text, direction)
        found.append(cursor.position)
    assert found == [9, 4, 9, 6]
    with pytest.raises(Refusal):
        cursor.search("attack")


def test_the_players_have_a_log_of_their_own(duel):
    cursor = cursor_on(duel, 7, PLAYERS)
    assert [(at, entry.text) for at, entry in cursor.log(2)] == [
        (5, "Bran strikes at Ada"),
        (7, "Ada strikes at Bran"),
    ]
    with pytest.raises(Refusal):
        cursor.search("floods")


@pytest.mark.parametrize("viewer", [GM, PLAYERS])
@pytest.mark.parametrize(
    ("status", "mark"),
    [("yielded", "exit"), ("fleeing", "exit"), ("dead", "fall"), ("active", None)],
)
def test_only_a_fall_is_marked_as_one(duel, viewer, status, mark):
    happen(duel, Fell(who="c1", status=status))
    assert cursor_on(duel, viewer=viewer).recording.marks.get(10) == mark


def test_key_moments(duel):
    happen(duel, Wounded(who="c1"))
    duel.do('note "{""event"":{""kind"":""fall""}}"')
    happen(duel, Boosted(who="c2"), public=False)
    cursor = cursor_on(duel)
    assert cursor.recording.marks == {9: "fall", 10: "wound", 12: "boost"}
    assert cursor_on(duel, viewer=PLAYERS).recording.marks == {9: "fall", 10: "wound"}
    assert cursor.scrub_marks(5) == [None, None, None, "fall", "boost"]
    assert [cursor.position_of(cell, 5) for cell in range(5)] == [0, 3, 6, 9, 12]
    for direction, position in [(1, 9), (1, 10), (-1, 9)]:
        cursor.go_to_key_moment(direction)
        assert cursor.position == position
    with pytest.raises(Refusal):
        cursor.go_to_key_moment(-1)


def test_trails_fade_after_a_round_and_keep_secrets(toy):
    path = [Point(0, 0), Point(1, 2)]
    toy.do("start")
    happen(toy, Moved(who="c1", path=path))
    happen(toy, Moved(who="c2", path=path), public=False)
    toy.do("advance 1\nadvance 1")
    line = LineOfPlay(toy.table.encounter)
    assert [len(line.trails(position)) for position in range(3, 8)] == [0, 1, 2, 2, 0]
    assert LineOfPlay(toy.table.encounter, viewer=PLAYERS).trails(5) == [Trail("p1", path)]


def test_a_step_played_under_older_rules_is_marked(duel):
    duel.fight.system.version = 2
    duel.do("note later")
    line = LineOfPlay(duel.table.encounter)
    assert [line.rules_changed(position) for position in (0, 9, 10)] == [False, True, False]


def test_a_long_fight_is_opened_and_sought_without_decoding_it(toy):
    toy.do("start" + "\nend" * 1200 + "\nnote needle")
    played = toy.table.encounter
    history = History(played.history.encoded, played.history.place, played.history.state)
    line = LineOfPlay(Encounter(played.library, history))
    cursor = Cursor(line)
    cursor.scrub_marks(80)
    cursor.search("needle")
    cursor.go_to_time("r310")
    assert line.fight(cursor.position).state.round == 310
    assert len(line.history._decoded) < 50
