"""Every game says how hurt its fighters are, and tells the time in its own terms."""

import json

import pytest

from tests.support.gm import GameMaster
from tracker import systems
from tracker.analysis.recording import LineOfPlay
from tracker.engine.views.board import LiveView
from tracker.engine.views.tally import SideTally, tally
from tracker.engine.views.viewer import GM, PLAYERS
from tracker.store.sharing.feed import FeedView, make_feed
from tracker.table import Table


def duel(gm, system, bran=""):
    gm.do(f"system {system}\nadd Ada side=blue player=on\nadd Bran side=red {bran}\nstart")
    while gm.question:
        gm.do(f"answer {gm.question.default}")


def token(gm, name, viewer=GM):
    return next(each for each in LiveView(gm.fight, viewer).board.tokens if each.name == name)


def timeline(gm, name, viewer=GM):
    row = LiveView(gm.fight, viewer).row(token(gm, name, viewer).id, 10)
    return "".join(span.text for span in row.timeline)


@pytest.mark.parametrize(
    ("system", "keys", "harm", "severity", "told"),
    [
        ("janus", "", "4", "light", "wounded"),  # 15 boxes fell.
        ("janus", "", "5", "serious", "wounded"),
        ("janus", "", "10", "grave", "wounded"),
        ("mud-open", "max_hp=30", "9", "light", "wounded"),
        ("mud-open", "max_hp=30", "20", "grave", "wounded"),
        ("wem3", "hand=4 physical=9", "significant hand", "light", "wounded"),
        ("wem3", "hand=4 physical=9", "critical hand", "serious", "serious"),
        ("wem3", "hand=4 physical=6", "critical hand", "grave", "serious"),
    ],
)
def test_the_gm_sees_the_degree_and_players_what_the_log_told(
    gm, system, keys, harm, severity, told
):
    duel(gm, system, keys)
    gm.do(f"hurt bran {harm}")
    assert (token(gm, "Ada").severity, token(gm, "Bran").severity) == ("none", severity)
    theirs = token(gm, "Bran", PLAYERS)
    assert (theirs.severity, theirs.wounds) == (told, [])


@pytest.mark.parametrize("system", systems.names())
def test_a_wound_in_play_shows_on_the_row_and_the_timeline(home, system):
    gm, wounds = GameMaster(Table.demo(home, system, 1, saved=False)), []
    while not wounds:
        log = gm.play_on().log
        wounds = [each.event for each in log if each.event and each.event.kind == "wound"]
    name = gm.fight.find(wounds[0].who).name
    for viewer in (GM, PLAYERS):
        shown = token(gm, name, viewer)
        assert shown.severity != "none" or shown.status == "dead"
        assert set(timeline(gm, name, viewer)) & set("■X†ye")


@pytest.mark.parametrize(("system", "harm"), [("janus", "1"), ("gezo", "torso 1")])
def test_players_learn_nothing_of_a_wound_that_they_did_not_read_of(gm, system, harm):
    duel(gm, system)
    gm.do(f"set bran.hidden on\nhurt bran {harm}\nset bran.hidden off")
    assert (token(gm, "Bran").severity, token(gm, "Bran", PLAYERS).severity) == ("light", "none")
    assert ("■" in timeline(gm, "Bran"), "■" in timeline(gm, "Bran", PLAYERS)) == (True, False)


def test_a_newcomer_who_was_never_there_was_never_wounded(gm):
    duel(gm, "janus")
    gm.do("add Cole side=red\nhurt cole 2\nset cole.hidden on\nend\nset cole.hidden off")
    assert token(gm, "Cole", PLAYERS).severity == "none"
    assert "■" not in timeline(gm, "Cole", PLAYERS)


@pytest.mark.parametrize("boxes", [1, 6])
def test_players_cannot_tell_how_much_a_healing_left(gm, boxes):
    duel(gm, "janus")
    gm.do(f"hurt bran 6\nheal bran {boxes}")
    assert token(gm, "Bran", PLAYERS).severity == "mending"


def test_the_tally_counts_everyone_once_and_the_hidden_only_for_the_gm(gm):
    duel(gm, "janus")
    gm.do("""
        add Thug x4 side=red
        add Lurker side=red hidden=on
        hurt bran 1
        hurt thug1 12
        hurt thug2 15
        hurt thug3 1
        set thug3.status fleeing
        set thug4.status escaped
    """)
    ours, theirs = (tally(LiveView(gm.fight, viewer).board)[1] for viewer in (GM, PLAYERS))
    assert ours == SideTally("red", standing=3, hurt=2, badly_hurt=1, fleeing=1, out=2)
    assert theirs == SideTally("red", standing=2, hurt=2, badly_hurt=0, fleeing=1, out=2)


def test_a_feed_without_severities_still_opens(gm):
    duel(gm, "janus")
    feed = json.loads(make_feed(gm.table.encounter, "Duel"))
    tokens, columns = feed["board"][5], feed["board"][7]
    tokens[:], columns[:] = [each[:9] for each in tokens], [each[:4] for each in columns]
    board = FeedView(json.dumps(feed).encode()).board
    assert [each.standing for each in tally(board)] == [1, 1]


def test_the_title_keeps_the_round_of_the_deciding_blow_until_play_goes_on(gm):
    gm.do("system janus\nadd Ada side=blue\nadd Bran side=red quickness=3 wounds=14\nstart\nend")
    log = gm.do("dice 5 5 2 3\nattack bran").log
    assert (log[-1].when, log[-1].text, gm.get("round")) == ("R1", "Victory to blue", 2)
    assert LiveView(gm.fight, PLAYERS).board.clock == "Round 1"
    gm.do("end")
    assert LiveView(gm.fight, PLAYERS).board.clock == "Round 3"


def test_the_title_keeps_that_round_when_the_autopilot_wins(home):
    gm = GameMaster(Table.demo(home, "wem3", 2, saved=False))
    while not gm.fight.decided or gm.question:
        log = gm.play_on().log
    last_fall = [each for each in log if each.event and each.event.kind == "fall"][-1]
    assert LiveView(gm.fight, GM).board.clock == last_fall.when.replace("R", "Round ")


@pytest.mark.parametrize(
    ("system", "typed", "told", "label"),
    [
        ("wojac", "2r", "20s", "blessed 20s"),
        ("gezo", "2r", "2 rounds", "blessed 2r"),
        ("mud-d100", "1r", "1 round", "blessed 1r"),
        ("wem3", "3s", "1 round", "blessed 1r"),
        ("janus", "1h", "1h", "blessed 1h"),
    ],
)
def test_only_a_game_with_seconds_tells_them(gm, system, typed, told, label):
    duel(gm, system)
    (entry,) = gm.do(f"condition ada blessed for={typed}").log
    assert entry.text == f"Ada is blessed for {told}"
    assert token(gm, "Ada").conditions == [label]


@pytest.mark.parametrize(("typed", "told"), [("2r", "2 rounds"), ("1m", "1m")])
def test_a_rest_is_told_in_rounds_or_minutes(gm, typed, told):
    duel(gm, "janus")
    assert gm.do(f"rest {typed}").log[0].text == f"Everyone rests for {told}"


@pytest.mark.parametrize("system", ["wojac", "wojac-countdown"])
def test_a_missile_is_in_or_out_of_range(gm, system):
    gm.do(f"system {system}\nadd Ada wields=crossbow at=0,0\nadd Bran side=red at=10,0")
    assert LiveView(gm.fight, GM).relation("c1", "c2") == "in range"
    gm.do("set bran.at 900,0")
    assert LiveView(gm.fight, GM).relation("c1", "c2") == "out of range"


def test_a_pool_shows_what_this_fight_spent_until_it_runs_low(gm):
    def stores():
        view = LiveView(gm.fight, GM)
        gauges = zip(view.board.columns, view.row("c1", 10).gauges, strict=True)
        return [gauge.text for column, gauge in gauges if column.label in ("Lact", "Glyc")]

    gm.do("add Ada player=on glycogen=20000 auto_lactate=5\nadd Bran side=red at=9,0")
    assert stores() == ["-", "-"]
    gm.do("start")
    assert stores() == ["↓5", f"↓{20000 - gm.get('ada.glycogen')}"]
    gm.do("set ada.lactate 12")
    assert stores()[0] == "12"


def test_the_replay_has_its_own_games_panes_before_the_first_step(gm):
    duel(gm, "janus")
    board = LineOfPlay(gm.table.encounter).view(0).board
    assert (board.system, board.tokens) == ("Janus", [])
