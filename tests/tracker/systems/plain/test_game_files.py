"""Games that are defined in a TOML file."""

import re
from random import Random

import pytest

from tests.support.gm import GameMaster
from tests.support.packaging import ROOT
from tests.support.random_play import random_command
from tracker.engine.views.board import LiveView
from tracker.engine.views.choices_by_viewer import choices_for
from tracker.engine.views.viewer import GM, PLAYERS
from tracker.store.importing import import_file
from tracker.store.roster.roster import Roster
from tracker.table import Table

GUIDE = (ROOT / "docs" / "your-game.md").read_text(encoding="utf-8")
STARFALL, WITH_A_CHART = re.findall(r"```toml\n(.*?)```", GUIDE, re.S)


def define(home, text):
    path = home.config / "games" / "Starfall.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def timelines(fight, viewer):
    view = LiveView(fight, viewer)
    return {
        token.name: "".join(span.text for span in view.row(token.id, 10).timeline).split()
        for token in view.board.tokens
    }


def test_the_guides_game_has_its_fields_pools_dice_and_round(gm, home):
    define(home, STARFALL)
    gm.do("system starfall\nadd Scout hull=12 reflex=2\nadd Drone side=red reflex=-1")
    gm.do("dice 3 3 4 4\nstart\nhurt scout 5\nspend scout shield 3")
    assert gm.get("*.now.initiative") == {"Scout": 8, "Drone": 7}
    view = LiveView(gm.fight, GM)
    gauges = zip(view.board.columns, view.row("c1", 10).gauges, strict=True)
    assert [(column.label, gauge.text, gauge.most) for column, gauge in gauges] == [
        ("Hull", "7/12", 12),
        ("Shield", "1/4", 4),
        ("Ev", "8", 0),
        ("Init", "8", 0),
    ]
    gm.do("advance 1")
    assert (gm.get("scout.shield"), gm.fight.state.seconds) == (4, 3)
    assert list(gm.fight.system.conditions) == ["dazed", "weightless"]
    assert 'Unknown key "ac"' in gm.refused("add Rock ac=3").message


def test_pools_are_offered_in_the_order_of_the_rows(gm, home):
    define(home, STARFALL)
    gm.do("system starfall\nadd Ada init=1\nadd Bo init=9\nadd Cy init=5\nstart\nend")
    (spend,) = (each for each in choices_for(gm.fight, GM) if each.label == "spend")
    assert [each.label for each in spend.does.choices()] == ["Bo", "Cy", "Ada"]


def test_a_fight_plays_on_without_the_file(gm, home):
    path = define(home, STARFALL)
    gm.do("system starfall\nadd Scout hull=12 player=on\nstart")
    gm.table.save_as("Raid")
    path.unlink()
    later = GameMaster(Table.open(home, "Raid"))
    later.do("hurt scout 5\nadd Drone evasion=3\nparty save\nrules")
    assert (later.fight.system.title, later.get("scout.hull")) == ("Starfall", 7)
    assert 'The game "plain-starfall" has no file' in later.refused("refresh").message


def test_refresh_brings_in_a_changed_sheet_and_undo_takes_it_back(gm, home):
    define(home, STARFALL)
    gm.do("system starfall\nadd Scout hull=12\nstart\ncondition scout dazed evasion=-2 reflex=-1")
    define(home, STARFALL.replace("evasion = {", "crew = {"))
    gm.do("refresh")
    assert [gm.get(f"scout.{key}") for key in ("crew", "hull", "now.reflex")] == [8, 12, -1]
    gm.refused("get scout.evasion")
    gm.do("undo")
    assert gm.get("scout.now.evasion") == 6


def test_a_game_has_a_roster_of_its_own(home, tmp_path):
    define(home, STARFALL)
    (ships := tmp_path / "ships.csv").write_text("Name,Hull,Ev,Reflex\nCutter,30 (5d10),9,+1\n")
    assert import_file(home, ships, "starfall").systems == ["plain-starfall"]
    assert Roster(home).get("plain-starfall", "Cutter").keys == {
        "hull": 30,
        "reflex": 1,
        "evasion": 9,
    }
    assert Roster(home).own("plain") == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "It is empty"),
        ("titel = 'X'", 'titel is not a known key; did you mean "title"'),
        (
            "[fields]\nac = { colum = 'AC' }",
            'fields.ac.colum is not a known key; did you mean "column"',
        ),
        ("fields.ac.min = 0", "fields.ac.min is not a known key; choose title, about, kind,"),
        ("conditions.lit.rounds = 3", 'conditions: write lit = "what it means"'),
        (
            "pools.life = 9\nfields.wits = 1\nfighters.Imp.hp = 3",
            'fighters.Imp.hp: Unknown key "hp"; the file\'s pools and fields are life and wits',
        ),
        ("clock = 'phases'", 'clock must be initiative, sides or chart, not "phases"'),
        ("round_seconds = 'six'", 'round_seconds must be a number, not "six"'),
        ("initiative = '1d20 + dax'\nfields.dex = 0", 'initiative: "1d20 + dax" is not a number'),
        ("pools.mana.refills = 'daily'", "pools.mana.refills must be turn, round, rest, sleep or"),
        ("pools.mana = 'lots'", 'pools.mana must be a whole number, not "lots"'),
        ("health = 'life'", 'health: Unknown pool "life"'),
        ("fields.side = 1", "fields.side: the key side is taken"),
        ("fields.max_hp = 1", "pools.hp: the key max_hp is taken"),
        ("fields.2nd = 1", "fields.2nd: a key is a letter"),
        ("fields.luck = [1]", "fields.luck: give a default that is a number"),
        ("fields.luck = { default = 9, most = 5 }", "fields.luck: its default must lie from"),
        ("clock = 'chart'", "chart.acts is missing"),
        ("clock = 'chart'\nchart.acts.1 = [1]", 'chart.field: Unknown field "speed"'),
        ("chart = { segments = 3, acts.2 = [4] }", "chart: acts.2 must list segments from 1 to 3"),
        ("fighters.Imp.hp = 'many'", "fighters.Imp.hp: hp must be a whole number"),
    ],
)
def test_a_mistake_is_named_by_file_and_key(gm, home, text, fault):
    path = define(home, text)
    assert gm.refused("system starfall").message.startswith(f"{path}: {fault}")
    assert "plain-starfall" not in gm.table.library.system_names()


def test_turns_follow_the_chart_which_the_timeline_draws(gm, home):
    define(home, WITH_A_CHART)
    gm.do("system starfall\nadd Ada player=on speed=3 init=1\nadd Imp speed=4 init=9")
    gm.do("add Ox speed=0 init=5\nstart")
    turns = []
    while gm.get("round") == 1:
        turns.append(f"{gm.get('segment')} {gm.get('turn')}")
        gm.do("end")
    assert turns == ["1 Imp", "2 Imp", "2 Ada", "3 Imp", "3 Ox", "4 Imp", "4 Ada"]
    assert gm.fight.state.seconds == 6
    gm.do("end\nend")
    assert timelines(gm.fight, GM) == {"Imp": list("○○●●"), "Ox": list("··●·"), "Ada": list("·▶·●")}
    assert timelines(gm.fight, PLAYERS)["Imp"] == list("····")


def test_a_hidden_fighters_segment_is_not_shown_to_players(gm, home):
    define(home, WITH_A_CHART.replace('"chart"', '"Chart"').replace("speed", "Speed"))
    gm.do("system starfall\nadd Ada player=on speed=1\nadd Imp speed=4 hidden=on\nstart")
    (entry,) = gm.do("hurt ada 1").log
    assert (entry.when, entry.public_when) == ("R1 s1", "R1 s3")
    assert LiveView(gm.fight, PLAYERS).board.clock == "Round 1 · segment 3"


@pytest.mark.parametrize("game", ["barrow", "quickdraw"])
def test_the_examples_stand_random_play(home, game):
    gm, random = GameMaster(Table.demo(home, game, seed=1, saved=False)), Random(1)
    for _ in range(80):
        if command := random_command(gm.table, random):
            gm.do(command)
        assert gm.question or gm.fight.system.faults(gm.fight) == [], command
        assert timelines(gm.fight, PLAYERS).keys() == timelines(gm.fight, GM).keys()
    assert gm.get("round") > 2
