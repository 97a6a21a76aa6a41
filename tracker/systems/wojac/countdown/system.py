"""WOJAC's countdown editions, as the engine sees them."""

from collections.abc import Collection, Mapping
from typing import Any

from tracker.engine.actions.questions import Rule
from tracker.engine.gear.giving import give_command
from tracker.engine.language.commands import Commands
from tracker.engine.space.nearby import foes_within
from tracker.engine.state import PlaceInRound
from tracker.engine.views.choices import Choice, Suggestion
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.menus import party_boost
from tracker.systems.wojac.common.pcr_matching import offer_matching
from tracker.systems.wojac.common.sheet_hooks import ROLE_ORDERS
from tracker.systems.wojac.common.system import BodySystem
from tracker.systems.wojac.common.tables import ROUND_SECONDS
from tracker.systems.wojac.common.terrain import can_touch
from tracker.systems.wojac.common.weapon_contact import longest_guard
from tracker.systems.wojac.countdown import autopilot, clock, rates, rounds, waits
from tracker.systems.wojac.countdown.choices import top_choices
from tracker.systems.wojac.countdown.commands import COMMANDS
from tracker.systems.wojac.countdown.effort import endurance_time
from tracker.systems.wojac.countdown.equipment import EQUIPMENT, GIVING
from tracker.systems.wojac.countdown.improvisation import CountdownImprovisation
from tracker.systems.wojac.countdown.marching import CountdownMarching
from tracker.systems.wojac.countdown.movement import break_off, stop_following
from tracker.systems.wojac.countdown.prices import base_cost
from tracker.systems.wojac.countdown.public_count import count_in_sight
from tracker.systems.wojac.countdown.state import CountdownFight, CountdownState, Fighter
from tracker.systems.wojac.countdown.tables import CountdownRules
from tracker.systems.wojac.countdown.views import CountdownViews


class Countdown(BodySystem[CountdownState, Fighter, CountdownRules]):
    name = "wojac-countdown"
    title = "WOJAC countdown"
    about = "WOJAC's earlier editions: a round counts down, and actions can be beaten to the blow."
    credit = "WOJAC's New and Old drafts, by Carl Janssen"
    version = 2

    state_type = CountdownState
    fighter_type = Fighter
    rules_type = CountdownRules

    commands = Commands.joined(COMMANDS, give_command(GIVING))
    keys: Mapping[str, str] = {
        "attack": "a",
        "move": "m",
        "follow": "f",
        "boost": "b",
        "wait": "w",
        "interrupt": "i",
        "steps": "s",
        "jump": "j",
        "more": "x",
    }
    views = CountdownViews()
    improvisation = CountdownImprovisation()
    marching = CountdownMarching()
    equipment = EQUIPMENT
    role_orders = ROLE_ORDERS | {"opportunity": ("always", "ask"), "wary": ("never", "ask")}

    def stamp(self, fight: CountdownFight) -> str:
        return self._stamp_at(fight, fight.state.count)

    def public_stamp(self, fight: CountdownFight) -> str:
        return self._stamp_at(fight, count_in_sight(fight))

    def _stamp_at(self, fight: CountdownFight, count: int) -> str:
        return f"R{fight.state.round} {count:>3}" if fight.state.points else super().stamp(fight)

    def place_in_round(self, fight: CountdownFight) -> PlaceInRound | None:
        state = fight.state
        is_under_way = state.turn is not None and state.count < state.points
        return PlaceInRound(count=state.count) if is_under_way else None

    def has_reached(self, fight: CountdownFight, place: PlaceInRound) -> bool:
        return fight.state.count <= place.count

    def start(self, fight: CountdownFight) -> Rule[None]:
        return clock.start(fight)

    def end_turn(self, fight: CountdownFight) -> Rule[None]:
        return waits.end_turn(fight)

    def settle(self, fight: CountdownFight) -> Rule[None]:
        return clock.settle(fight)

    def advance(self, fight: CountdownFight) -> Rule[None]:
        return waits.advance(fight)

    def rest(self, fight: CountdownFight, seconds: float, sleep: bool) -> Rule[None]:
        return rounds.rest(fight, seconds, sleep)

    def adjust(self, fight: CountdownFight, fighter: Fighter, keys: Collection[str]) -> None:
        super().adjust(fight, fighter, keys)
        if not {"at", "x", "y"}.isdisjoint(keys):
            fighter.trail = []
            break_off(fight, fighter)
        if "mp" in keys:
            points = fighter.mp
            break_off(fight, fighter)
            fighter.mp = points
            if fighter.task:
                fighter.task.ends = max(fighter.task.ends, points)

    def call_off(self, fight: CountdownFight, fighter: Fighter, target: Fighter) -> None:
        super().call_off(fight, fighter, target)
        if fighter.walk and fighter.walk.target == target.id:
            break_off(fight, fighter)
        if fighter.blow and fighter.blow.target == target.id:
            fighter.task = None
        if fighter.follows(target):
            stop_following(fight, fighter)

    def derived(self, fight: CountdownFight, fighter: Fighter) -> dict[str, Any]:
        rules, action = fight.rules, fighter.task or fighter.walk
        points, each = rates.allowance(rules, fighter), rates.rate(rules, fighter)
        followed = fight.find(fighter.following.target if fighter.following else None)
        return super().derived(fight, fighter) | {
            "movement": rates.movement_of(rules, fighter),
            "points": points,
            "rate": each,
            "speed": round(each.total * points.total / ROUND_SECONDS, 6),
            "deadlift": round(rates.most_lifted(rules, abilities_of(rules, fighter)), 6),
            "turning": base_cost(rules, fighter),
            "endurance_time": endurance_time(rules, fighter),
            "motion": fighter.motion.kind,
            "done": action.ends if action else None,
            "following": followed.name if followed else None,
        }

    def paths(self, fight: CountdownFight) -> Mapping[str, Any]:
        return {"count": fight.state.count, "points": fight.state.points}

    def choices(self, fight: CountdownFight) -> list[Choice]:
        return top_choices(fight)

    def suggest(self, fight: CountdownFight) -> Suggestion | None:
        return autopilot.suggest(fight)

    def opening(self, fight: CountdownFight) -> Choice | None:
        """Only before anyone acts does a boost give points (417)."""
        if matching := offer_matching(fight, rounds.CHARGE):
            return matching
        return None if fight.state.acted else party_boost(fight)

    def threats(self, fight: CountdownFight, fighter: Fighter) -> list[str]:
        near = foes_within(fight, fighter, fight.reach_of_actions or longest_guard(fight))
        in_reach = {foe.id for foe in near if _reaches(fight, foe, fighter)}
        foes = fight.foes_of(fighter)
        return [foe.id for foe in foes if foe.id in in_reach or fighter.id in _targets_of(foe)]

    def invariants(self, fight: CountdownFight, fighter: Fighter) -> dict[str, bool]:
        state, action = fight.state, fighter.task or fighter.walk
        aims = _targets_of(fighter)
        running = state.turn is not None
        is_ready = not fighter.busy and fighter.mp == state.count
        return super().invariants(fight, fighter) | {
            "has more points than the count": running and fighter.mp > state.count,
            "has the turn without the count": fighter is fight.active and not is_ready,
            "has an action that is overdue": bool(
                running and fighter.task and fighter.task.ends >= state.count
            ),
            "has not paid for an action": action is not None and fighter.mp > action.ends,
            "does two things at once": fighter.task is not None and fighter.walk is not None,
            "aims at nobody": any(fight.find(target) is None for target in aims),
            "acts while out of the fight": bool(aims or action) and not fighter.takes_turns,
        }


def _targets_of(fighter: Fighter) -> list[str]:
    aims = fighter.blow, fighter.following, fighter.walk
    return [aim.target for aim in aims if aim and aim.target]


def _reaches(fight: CountdownFight, foe: Fighter, fighter: Fighter) -> bool:
    near = foe.distance_to(fighter) <= abilities_of(fight.rules, foe).reach
    return near and foe.status == "active" and can_touch(fight, foe.at, fighter.at)
