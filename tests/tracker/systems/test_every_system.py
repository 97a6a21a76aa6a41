"""The suite that every rule system must pass."""

import os
from random import Random

import pytest

from screens.fight.screen import FightScreen
from tests.support.gm import GameMaster
from tests.support.random_play import random_command
from tracker import systems
from tracker.engine.actions.runner import run_unattended
from tracker.engine.commands.autopilot import take_suggestion
from tracker.engine.fighters.sheets import KEPT_IN_ROSTER, read_sheet
from tracker.engine.language.words import quote
from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import GM, PLAYERS
from tracker.table import Table

# LUNGE_SEEDS=50 searches harder.
SEEDS = range(int(os.environ.get("LUNGE_SEEDS", "2")))


@pytest.fixture(params=systems.names())
def system(request):
    return request.param


def demo(home, system, seed, saved=False):
    return GameMaster(Table.demo(home, system, seed, saved))


def play(gm, seed, commands):
    """Play at random, yielding after each command."""
    random = Random(seed)
    for _ in range(commands):
        if (command := random_command(gm.table, random)) is None:
            return
        gm.do(command)
        yield command


def everything_shown(fight, viewer):
    view = LiveView(fight, viewer)
    fighters = [(view.row(each, 10), view.detail(each)) for each in view.fighters]
    return view.board, view.heading(10), fighters


@pytest.mark.parametrize("seed", SEEDS)
def test_random_legal_play_keeps_the_invariants_and_never_sticks(home, system, seed):
    gm = demo(home, system, seed)
    for command in play(gm, seed, 150):
        fight = gm.fight
        if gm.question is None:
            assert fight.system.faults(fight) == [], command
            assert fight.active is None or fight.active.takes_turns, command
            is_over = fight.state.phase == "finished" or not fight.sides_left()
            assert (fight.system.suggest(fight) is None) == is_over, command
        board, _, fighters = everything_shown(fight, GM)
        for row, _ in fighters:
            assert len(row.gauges) == len(board.columns)
            assert sum(len(span.text) for span in row.timeline) <= 10
        # Looking changes nothing.
        if gm.question is None:
            assert fight.state.model_dump(mode="json") == gm.table.encounter.history.state["state"]


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_all_and_redo_all(home, system, seed):
    gm = GameMaster(Table(home, seed=seed))
    history = gm.table.encounter.history
    states = {history.depth: repr(history.state)}
    for line in filter(None, gm.table.library.demo(system).splitlines()):
        gm.do(line)
        states[history.depth] = repr(history.state)
    for _ in play(gm, seed + 100, 60):
        states[history.depth] = repr(history.state)
    if gm.question:
        gm.do("undo")
    last = history.depth
    for command, depths in (("undo", range(last - 1, -1, -1)), ("redo", range(1, last + 1))):
        for depth in depths:
            gm.do(command)
            assert repr(history.state) == states[depth]
            assert (history.state == {}) == (depth == 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fight_reloaded_at_every_question_matches_its_twin(home, system, seed):
    twin, saved = demo(home, system, seed), demo(home, system, seed, saved=True)
    for gm in (twin, saved):
        gm.do("set *.dice table")
    questions = 0
    for command in play(twin, seed + 200, 60):
        saved.do(command)
        if saved.question:
            questions += 1
            random = saved.table.encounter.random
            saved = GameMaster(Table.open(home, saved.table.name))
            saved.table.encounter.random = random
        assert saved.question == twin.question
        assert saved.fight.state == twin.fight.state
    assert questions > 0 or not twin.fight.system.has_dice
    assert saved.table.encounter.history.encoded == twin.table.encounter.history.encoded


@pytest.mark.parametrize("seed", SEEDS)
def test_no_secret_reaches_the_players(home, system, seed):
    gm = demo(home, system, seed)
    lurker = next(fighter for fighter in gm.fight.fighters if not fighter.player)
    hero = next(fighter for fighter in gm.fight.fighters if fighter.player)
    gm.do(f"""
        set {quote(lurker.name)}.hidden on
        set {quote(lurker.name)}.name Xyzzy
        condition {quote(hero.name)} plugh secret for=2r
        note frobozz
    """)
    history = gm.table.encounter.history
    for _ in play(gm, seed + 300, 80):
        action = gm.table.encounter.unfinished
        entries = action.log if action else history.step(history.place.head).log
        public = [entry.public for entry in entries], gm.question and gm.question.public
        shown = repr((everything_shown(gm.fight, PLAYERS), public)).lower()
        for secret in ("xyzzy", "plugh", "frobozz", repr(lurker.id)):
            assert secret not in shown


@pytest.mark.parametrize("seed", SEEDS)
def test_the_autopilot_finishes_the_demo(home, system, seed):
    fight, random = demo(home, system, seed).fight, Random(seed)
    if not fight.system.plays_to_a_win:
        pytest.skip("It has no autopilot, or no way to win")
    fight.quiet = True
    for _ in range(5000):
        if fight.decided:
            break
        assert run_unattended(take_suggestion(fight), random)
    assert fight.decided


def test_the_demo_is_under_way_with_players_and_two_sides(home, system):
    gm = demo(home, system, 1)
    assert gm.fight.state.phase == "fighting"
    assert gm.question is None
    assert len(gm.fight.sides_left()) == 2
    assert any(fighter.player for fighter in gm.fight.fighters)


def test_its_keys_are_its_own(home, system):
    fight = demo(home, system, 1).fight
    keys = [choice.key for choice in fight.system.choices(fight)]
    assert len(set(keys)) == len(keys)
    assert all(len(key) == 1 and key.isalpha() for key in keys)
    assert {key for declared in FightScreen.KEYS for key in declared.keys}.isdisjoint(keys)


def test_every_ready_made_fighter_joins_within_the_limits_of_the_game(gm, system):
    gm.do(f"system {system}")
    names = list(gm.table.library.sheets(system))
    assert len(names) >= 4
    for name in names:
        gm.do(f"add {quote(name)} from={quote(name)}")
        fighter = gm.fight.fighters[-1]
        assert gm.fight.system.warnings(gm.fight, fighter) == []
    everything_shown(gm.fight, GM)


def test_a_fighter_carries_over_to_another_fight_unchanged(home, system, monkeypatch):
    gm = demo(home, system, 1)
    if gm.fight.system.plays_to_a_win:
        for _ in range(5000):
            if gm.fight.decided:
                break
            gm.do(f"answer {gm.question.default}" if gm.question else "auto")
        assert gm.fight.decided
    else:
        assert list(play(gm, 1, 40))
    sheets = {each.name: read_sheet(each, KEPT_IN_ROSTER) for each in gm.fight.fighters}
    later = GameMaster(Table(home))
    monkeypatch.setattr(later.table.library, "sheets", lambda _: sheets)
    later.do(f"system {system}")
    for name in sheets:
        later.do(f"add {quote(name)} from={quote(name)}")
    for fighter in later.fight.fighters:
        assert later.fight.system.faults(later.fight) == []
        assert fighter.status == sheets[fighter.name]["status"]
        assert read_sheet(fighter, ["sheet"]).items() <= sheets[fighter.name].items()


def test_every_command_has_help_and_the_manual_has_both_sources(gm, system):
    gm.do(f"system {system}")
    assert all(command.about for command in gm.table.commands())
    assert {row.source for row in gm.table.library.manual(system)} == {"book", "house"}
