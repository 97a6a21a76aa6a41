"""WOJAC, as the engine sees it."""

from collections.abc import Collection, Mapping
from typing import Any

from tracker.engine.actions.questions import Rule, nothing
from tracker.engine.gear.giving import give_command
from tracker.engine.language.commands import Commands
from tracker.engine.views.choices import RULING, Choice, Menu, Suggestion
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.marching import BodyMarching
from tracker.systems.wojac.common.menus import party_boost
from tracker.systems.wojac.common.pcr_matching import MATCH_WITHIN, offer_matching
from tracker.systems.wojac.common.rout import routed
from tracker.systems.wojac.common.sheet import HELD, PRONE
from tracker.systems.wojac.common.sheet_hooks import ROLE_ORDERS
from tracker.systems.wojac.common.system import BodySystem
from tracker.systems.wojac.common.terrain import travel_speed
from tracker.systems.wojac.segments import autopilot, clock
from tracker.systems.wojac.segments.choices import top_choices
from tracker.systems.wojac.segments.commands import COMMANDS
from tracker.systems.wojac.segments.equipment import EQUIPMENT, GIVING
from tracker.systems.wojac.segments.escape import threatened_by
from tracker.systems.wojac.segments.improvisation import SegmentImprovisation
from tracker.systems.wojac.segments.initiative import is_untouched
from tracker.systems.wojac.segments.opportunity_limits import left_this_round, this_segment
from tracker.systems.wojac.segments.state import Fighter, WojacFight, WojacRules, WojacState
from tracker.systems.wojac.segments.views import WojacViews


class Wojac(BodySystem[WojacState, Fighter, WojacRules]):
    name = "wojac"
    title = "WOJAC"
    about = "Second-by-second combat with reach, opportunities, metabolism and no hit points."
    credit = "WOJAC version 2, by Carl Janssen (2023)"
    version = 2

    state_type = WojacState
    fighter_type = Fighter
    rules_type = WojacRules

    commands = Commands.joined(COMMANDS, give_command(GIVING))
    keys: Mapping[str, str] = {
        "attack": "a",
        "move": "m",
        "follow": "f",
        "boost": "b",
        "wait": "w",
        "jump": "j",
        "more": "x",
    }
    views = WojacViews()
    improvisation = SegmentImprovisation()
    marching = BodyMarching(step=1)
    equipment = EQUIPMENT
    role_orders = ROLE_ORDERS | {"opportunity": ("always", "ask"), "lunges": ("never", "ask")}

    def stamp(self, fight: WojacFight) -> str:
        return f"R{fight.state.round} s{fight.state.segment}" if fight.state.round else ""

    def place_in_round(self, fight: WojacFight) -> None:
        """A segment is a second, so the clock itself tells the place."""

    def start(self, fight: WojacFight) -> Rule[None]:
        yield from clock.start(fight)

    def end_turn(self, fight: WojacFight) -> Rule[None]:
        yield from clock.end_turn(fight)

    def settle(self, fight: WojacFight) -> Rule[None]:
        yield from clock.settle(fight)

    def advance(self, fight: WojacFight) -> Rule[None]:
        yield from clock.advance(fight)

    def rest(self, fight: WojacFight, seconds: float, sleep: bool) -> Rule[None]:
        clock.rest(fight, seconds, sleep)
        yield from nothing()

    def arrive(self, fight: WojacFight, fighter: Fighter, given: Collection[str]) -> None:
        super().arrive(fight, fighter, given)
        if fight.state.phase == "fighting":
            fighter.deeds = "·"

    def call_off(self, fight: WojacFight, fighter: Fighter, target: Fighter) -> None:
        super().call_off(fight, fighter, target)
        if fighter.blow and fighter.blow.target == target.id:
            fighter.blow = None
        if fighter.follows(target):
            fighter.following = None

    def derived(self, fight: WojacFight, fighter: Fighter) -> dict[str, Any]:
        followed = fight.find(fighter.following.target if fighter.following else None)
        abilities = abilities_of(fight.rules, fighter)
        return super().derived(fight, fighter) | {
            "travel_torque": abilities.travel_torque,
            "travel_speed": travel_speed(abilities),
            "opportunities": left_this_round(fight, fighter),
            "missile_opportunities": left_this_round(fight, fighter, missile=True),
            "following": followed.name if followed else None,
        }

    def paths(self, fight: WojacFight) -> Mapping[str, Any]:
        return {"segment": fight.state.segment}

    def choices(self, fight: WojacFight) -> list[Choice]:
        return top_choices(fight)

    def suggest(self, fight: WojacFight) -> Suggestion | None:
        return autopilot.suggest(fight)

    def opening(self, fight: WojacFight) -> Choice | None:
        if routed(fight):
            choices = [Choice("let them go", "spare")]
            return Choice(
                "spare", Menu("Only the fleeing are left to fight", lambda: choices), by=RULING
            )
        return offer_matching(fight, MATCH_WITHIN) or party_boost(fight, is_untouched(fight))

    def threats(self, fight: WojacFight, fighter: Fighter) -> list[str]:
        return [foe.id for foe in threatened_by(fight, fighter)]

    def invariants(self, fight: WojacFight, fighter: Fighter) -> dict[str, bool]:
        abilities, limits = abilities_of(fight.rules, fighter), fight.rules.opportunities
        aims = [aim.target for aim in (fighter.blow, fighter.following) if aim]
        held, taken = fight.find(fighter.holding), this_segment(fight, fighter)
        return super().invariants(fight, fighter) | {
            "has more than one point of a kind": max(fighter.ap, fighter.mp) > 1,
            "stands on a useless leg": abilities.lame and not fighter.has(PRONE),
            "aims at nobody": any(fight.find(target) is None for target in aims),
            "acts while out of the fight": bool(aims or held) and not fighter.takes_turns,
            "holds someone who is not held": held is not None and not held.has(HELD),
            "took too many opportunities": len(taken) > limits.per_segment,
            "lunged too often": sum(each.lunge for each in taken) > limits.lunges,
        }
