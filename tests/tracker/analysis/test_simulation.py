import json
import math
import multiprocessing
import os
import sys

import pytest

from screens.cli import main
from tests.support.games import WITH_AN_AUTOPILOT
from tests.support.gm import GameMaster
from tracker.analysis import playout
from tracker.analysis.forecast import Estimate
from tracker.analysis.simulation import Simulation
from tracker.engine.errors import Refusal
from tracker.table import Table

# LUNGE_FIGHTS=1000 looks harder for a bias.
FIGHTS = int(os.environ.get("LUNGE_FIGHTS", "12"))
HIT = 21 / 36


@pytest.fixture
def real(home):
    """Other processes load their rules from the library, which the toy game is not in."""
    return GameMaster(Table.demo(home, "janus", seed=1, saved=False))


def forecast(gm, fights=300, seed=1, cores=1):
    return Simulation(gm.table.encounter, fights, seed).run(cores)


@pytest.mark.parametrize(
    ("count", "trials", "low", "high"),
    [(5, 10, 0.2366, 0.7634), (0, 20, 0, 0.1611), (81, 263, 0.2553, 0.3662), (0, 0, 0, 1)],
)
def test_wilson_intervals(count, trials, low, high):
    assert Estimate.of(count, trials)[1:] == pytest.approx((low, high), abs=5e-5)


def test_sudden_death_comes_out_as_the_arithmetic_says(toy):
    toy.do("set *.hits 1")
    found = forecast(toy, 1000)
    first_striker = HIT / (1 - (1 - HIT) ** 2)
    assert found.wins["blue"].low < first_striker < found.wins["blue"].high
    assert found.fates[1].dies == found.wins["blue"]
    assert found.share(found.lengths[1]) == pytest.approx(1 - (1 - HIT) ** 2, abs=0.04)
    assert sum(count for _, count in found.histogram(2)) == 1000


def test_more_skill_wins_more_often(toy):
    before = forecast(toy).wins["red"]
    toy.do("set bran.skill 3")
    assert forecast(toy).wins["red"].low > before.high


def test_unfinished_fights_are_counted_as_such(toy, monkeypatch):
    monkeypatch.setattr(playout, "MOST_ROUNDS", 5)
    toy.do("set *.skill -20")
    found = forecast(toy, 3).as_json()
    assert (found["unfinished"], found["wins"]) == (1, {"blue": 0, "red": 0})
    assert found["rounds"]["median"] is None


def test_an_open_question_keeps_the_dice_already_rolled(toy):
    toy.do("set bran.brace ask\nset bran.hits 2\nstart\ndice 6 6\nattack Bran\nanswer no")
    before = toy.table.encounter.memento()
    assert toy.question.key == "brace"
    assert forecast(toy, 20).as_json()["lengths"] == {"1": 20}
    assert toy.table.encounter.memento() == before


def test_a_roll_that_is_awaited_is_thrown_afresh_in_each_fight(toy):
    toy.do("set ada.dice table\nset *.hits 1\nset bran.skill 9\nstart\nattack Bran")
    wins = forecast(toy).wins["blue"]
    assert wins.low < HIT < wins.high


def test_the_seed_alone_decides_the_figures_even_inside_a_full_screen_app(real, monkeypatch):
    class Captured:
        def fileno(self):
            return -1

    alone = forecast(real, 12).as_json()
    assert forecast(real, 12, seed=2).as_json()["lengths"] != alone["lengths"]
    monkeypatch.setattr(sys, "stderr", Captured())
    assert forecast(real, 12, cores=2).as_json() == alone


@pytest.mark.parametrize("cores", [1, 2])
def test_cancelling_keeps_the_first_fights(real, cores):
    simulation = Simulation(real.table.encounter, 100_000, seed=1)
    for ending in simulation.endings(cores):
        simulation.forecast.add(ending)
        simulation.cancel()
    played = simulation.forecast.fights
    assert 0 < played < 10
    assert simulation.forecast.as_json() == forecast(real, played).as_json()


def test_ending_one_simulation_spares_the_next(real):
    first, second = (Simulation(real.table.encounter, 12, seed=1).endings(2) for _ in range(2))
    next(first)
    next(second)
    first.close()
    assert len(list(second)) == 11


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="one core plays without other processes")
def test_a_killed_worker_stops_the_simulation_and_does_not_hang_it(real):
    endings = Simulation(real.table.encounter, 100_000, seed=1).endings(2)
    next(endings)
    multiprocessing.active_children()[0].kill()
    with pytest.raises(Refusal, match="was killed"):
        list(endings)


@pytest.mark.parametrize(
    ("script", "fights", "cause"),
    [("remove Bran", 5, "two sides"), ("start\nfinish", 5, "finished"), ("start", 0, "1 to")],
)
def test_what_cannot_be_simulated(toy, script, fights, cause):
    toy.do(script)
    with pytest.raises(Refusal, match=cause):
        forecast(toy, fights)


@pytest.mark.parametrize("system", WITH_AN_AUTOPILOT)
def test_mirrored_sides_come_out_even_and_their_fights_end(gm, system):
    """Some games let whoever was added first act first, so each side has that edge in turn."""
    wins = {"left": 0, "right": 0}
    for seed, sides in enumerate([("left", "right"), ("right", "left")]):
        mirror = GameMaster(Table(gm.table.home))
        mirror.do(f"system {system}")
        for side in sides:
            mirror.do(f"add {side} from=Guard side={side} at={-2 if side == 'left' else 2},0")
        found = forecast(mirror, FIGHTS, seed)
        assert found.unfinished <= FIGHTS / 10
        for side, estimate in found.wins.items():
            wins[side] += round(estimate.chance * FIGHTS)
    # Even odds stay within this 999 times in 1,000. A 95% interval would fail one system in twenty.
    assert abs(wins["left"] - wins["right"]) <= 3.3 * math.sqrt(sum(wins.values()))


def test_the_call_reports_and_never_touches_the_file(home, capsys):
    table = Table.demo(home, "janus", seed=1)
    saved = table.file.path.read_bytes()
    assert main(["simulate", table.name, "-n", "3", "--seed", "7", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["fights"], list(found["wins"])) == (3, table.fight.sides_left())
    assert sum(found["wins"].values()) + found["draws"] + found["unfinished"] == pytest.approx(1)
    assert main(["simulate", table.name, "-n", "3", "--seed", "7"]) == 0
    assert "3 fights, seed 7" in capsys.readouterr().out
    assert table.file.path.read_bytes() == saved
