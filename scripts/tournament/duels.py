"""A challenger who follows a script fights a twin whom the autopilot plays."""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tracker.analysis.forecast import Estimate
from tracker.engine.actions.perform import perform
from tracker.engine.actions.runner import run_unattended
from tracker.engine.commands.autopilot import take_suggestion
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.space.geometry import Point
from tracker.engine.views.choices import Menu
from tracker.store.home import Home
from tracker.systems.gezo.autopilot.stalemates import give_up
from tracker.systems.wem3.autopilot import is_stand_off
from tracker.table import Table

CHALLENGER = "Challenger"
AUTOPILOT = "auto"  # In a script, this leaves the rest of the turn to the autopilot.
# A command that begins with this is given only if the foe is within a stride of being followed.
WHEN_NEAR = "near: "
# "within 4: COMMAND" and "beyond 4: COMMAND" go by the metres between the two.
BY_DISTANCE = re.compile(r"(within|beyond) (\d+): (.*)")
DISTANCES = (3, 4, 5, 6, 7, 8, 9, 10)
# A duel that takes more commands, or is carried farther from its start, counts as unfinished.
MOST_COMMANDS, FARTHEST = 600, 100


class Tactic(NamedTuple):
    """Each command of the script is tried once a turn, in order, and skipped if it is refused."""

    name: str
    script: Sequence[str] = (AUTOPILOT,)
    keys: str = ""  # Standing orders. Both fighters have the same sheet and pools.
    distances: Sequence[float] = DISTANCES


class Score(NamedTuple):
    wins: Estimate  # The challenger's, of all the duels.
    unfinished: int


def play_duels(
    home: Home, system: str, sheet: str, tactic: Tactic, duels: int, rules: Sequence[str] = ()
) -> Score:
    """They start from each distance in turn, and take turns at being added first."""
    tables = [_set_up(home, system, sheet, tactic, rules, is_first) for is_first in (True, False)]
    wins = unfinished = 0
    for number in range(duels):
        encounter = tables[number % 2].encounter
        fight = encounter.snapshots.fight_from(encounter.history.state)
        fight.quiet = True
        fight.fighters[1].place(Point(tactic.distances[number // 2 % len(tactic.distances)], 0))
        fight.fighters[0].place(Point(0, 0))
        _duel(fight, tactic, Random(f"{tactic.name}/{number}"))
        if not fight.decided or len(fight.sides_left()) > 1:
            unfinished += 1
        elif fight.sides_left() == [CHALLENGER]:
            wins += 1
    return Score(Estimate.of(wins, duels), unfinished)


def _set_up(
    home: Home, system: str, sheet: str, tactic: Tactic, rules: Sequence[str], is_first: bool
) -> Table:
    table = Table(home)
    both = [
        f"add {CHALLENGER} {sheet} side={CHALLENGER} {tactic.keys}",
        f"add Foe {sheet} side=Foe",
    ]
    for line in [f"system {system}", *rules, *(both if is_first else reversed(both))]:
        if refusal := table.run(line).refusal:
            raise refusal
    return table


def _duel(fight: AnyFight, tactic: Tactic, random: Random) -> None:
    run_unattended(perform(fight, "start"), random)
    turn, script = None, list(tactic.script)
    for _ in range(MOST_COMMANDS):
        if fight.decided or fight.fighters[0].at.distance_to(Point(0, 0)) > FARTHEST:
            return
        if fight.state.turns != turn:
            turn, script = fight.state.turns, list(tactic.script)
        decider = fight.decider
        is_scripted = decider and decider.name == CHALLENGER and _are_both_fighting(fight)
        if not is_scripted or script[:1] == [AUTOPILOT] or _must_give_up(fight):
            run_unattended(take_suggestion(fight), random)
        elif script:
            _attempt(fight, script.pop(0), random)
        else:
            run_unattended(perform(fight, "end"), random)


def _are_both_fighting(fight: AnyFight) -> bool:
    return all(each.status == "active" for each in fight.fighters)


def _must_give_up(fight: AnyFight) -> bool:
    """Where the autopilot concedes or calls off a stalemate, the challenger must too."""
    if fight.system.name == "wem3":
        return is_stand_off(fight)
    return fight.system.name == "gezo" and give_up(fight, fight.actor()) is not None


def _is_near(fight: AnyFight) -> bool:
    """As a player would tell: by what the menu of following says."""
    menu = next(each.does for each in fight.system.choices(fight) if each.label == "follow")
    return isinstance(menu, Menu) and "too far" not in menu.choices()[0].detail


def _attempt(fight: AnyFight, command: str, random: Random) -> None:
    if command.startswith(WHEN_NEAR) and not _is_near(fight):
        return
    if by_distance := BY_DISTANCE.fullmatch(command):
        side, metres, command = by_distance.groups()
        is_within = fight.fighters[0].distance_to(fight.fighters[1]) <= int(metres)
        if is_within != (side == "within"):
            return
    try:
        run_unattended(perform(fight, command.removeprefix(WHEN_NEAR)), random)
    except Refusal as refusal:
        if refusal.code == "syntax":
            raise
