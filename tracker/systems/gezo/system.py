"""Plugs the chapters into the engine."""

from collections.abc import Collection, Mapping
from typing import Any

from tracker.engine.actions.questions import Rule, nothing
from tracker.engine.fighters.values_per_foe import ByName
from tracker.engine.gear.giving import give_command
from tracker.engine.language.commands import Commands
from tracker.engine.system import WALL, System, Terrain
from tracker.engine.views.choices import Choice, Suggestion
from tracker.systems.gezo import sheet_hooks
from tracker.systems.gezo.autopilot import plans
from tracker.systems.gezo.autopilot.plan_cache import PLAN_CACHE
from tracker.systems.gezo.damage import healing, objects
from tracker.systems.gezo.damage.wounds import burden
from tracker.systems.gezo.defence.parries import parry_score
from tracker.systems.gezo.equipment import EQUIPMENT, GIVING, LOOTING
from tracker.systems.gezo.mobility import moves
from tracker.systems.gezo.mobility.facing import facing_of
from tracker.systems.gezo.mobility.marching import GezoMarching
from tracker.systems.gezo.mobility.run_plans import tiles_left
from tracker.systems.gezo.offence import attacks
from tracker.systems.gezo.offence.pressure import lift_pressure, reflex_now
from tracker.systems.gezo.rules import GezoRules
from tracker.systems.gezo.sheet import (
    BOUND,
    CHOKED,
    CONCEALED,
    CORNERED,
    FLYING,
    UNAWARE,
    UNDERWATER,
    Fighter,
)
from tracker.systems.gezo.state import GezoFight, GezoState
from tracker.systems.gezo.stats import movement, stat
from tracker.systems.gezo.techniques import define_and_use, lasting
from tracker.systems.gezo.turns import answers, fate, join_and_escape, phases
from tracker.systems.gezo.turns.improvisation import GezoImprovisation
from tracker.systems.gezo.turns.initiative import rank_sides
from tracker.systems.gezo.views.choices import choices
from tracker.systems.gezo.views.panes import GezoViews
from tracker.systems.gezo.words import POOLS, STATS_AND_VITALITY


class Gezo(System[GezoState, Fighter, GezoRules]):
    name = "gezo"
    title = "Age of Gezo"
    about = "Nearly diceless duels of speed against Reflex, in team phases on a map of tiles."
    credit = "The combat rules of Age of Gezo, posted by dskt and kept by its administration team."

    state_type = GezoState
    fighter_type = Fighter
    rules_type = GezoRules

    commands = Commands.joined(
        attacks.COMMANDS,
        define_and_use.COMMANDS,
        lasting.COMMANDS,
        moves.COMMANDS,
        phases.COMMANDS,
        healing.COMMANDS,
        objects.COMMANDS,
        join_and_escape.COMMANDS,
        fate.COMMANDS,
        give_command(GIVING),
    )
    keys: Mapping[str, str] = {
        "attack": "a",
        "move": "m",
        "technique": "k",
        "feint": "f",
        "hold": "h",
        "switch": "s",
        "fate": "r",
        "more": "x",
    }
    views = GezoViews()
    improvisation = GezoImprovisation()
    marching = GezoMarching()
    equipment = EQUIPMENT
    looting = LOOTING
    conditions: Mapping[str, str] = {
        UNAWARE: "A side whose lead starts so goes last, unless they have Battle Instinct.",
        BOUND: "Cannot move, attack or defend, and precise attacks need no check.",
        CORNERED: "Has no room to step aside, or to run from an area.",
        FLYING: "Keeps their altitude, unless knocked out.",
        UNDERWATER: "Swims and holds their breath, whatever the terrain.",
        CHOKED: "Holds their breath.",
        CONCEALED: "Their numbers cannot be flashed.",
    }
    terrain: Mapping[str, Terrain] = {
        "wall": WALL,
        "water": Terrain("≈", "Whoever is in it is underwater."),
    }
    order_kinds = ("walk", "attack", "hold")

    arrive = staticmethod(sheet_hooks.arrive)
    adjust = staticmethod(sheet_hooks.adjust)
    leave = staticmethod(sheet_hooks.leave)
    call_off = staticmethod(sheet_hooks.call_off)
    warnings = staticmethod(sheet_hooks.warnings)
    faults = staticmethod(sheet_hooks.faults)

    def round_seconds(self, rules: GezoRules) -> float:
        return rules.encounters.round_seconds

    def start(self, fight: GezoFight) -> Rule[None]:
        fight.state.round += 1
        fight.state.sides = yield from rank_sides(fight)
        phases.line_up(fight)
        yield from phases.next_turn(fight)

    def end_turn(self, fight: GezoFight) -> Rule[None]:
        if fighter := fight.active:
            phases.close_turn(fight, fighter)
        yield from phases.next_turn(fight)

    def settle(self, fight: GezoFight) -> Rule[None]:
        yield from phases.let_cut_in(fight)
        yield from answers.land_on_the_fallen(fight)
        phases.part_the_fallen(fight)
        while fight.anyone_left and not (fight.active and fight.active.present):
            yield from self.end_turn(fight)
            phases.part_the_fallen(fight)
        if not fight.anyone_left and fight.state.turn is not None:
            yield from self.end_turn(fight)

    def advance(self, fight: GezoFight) -> Rule[None]:
        yield from super().advance(fight)
        fight.state.stalled = 0  # Time that the GM skips is no stalemate.

    def rest(self, fight: GezoFight, seconds: float, sleep: bool) -> Rule[None]:
        fight.pass_time(seconds)
        fight.state.stalled = 0
        for fighter in fight.fighters:
            if fighter.status != "dead":
                lift_pressure(fight, fighter)
                lasting.end_with_rest(fight, fighter, seconds / self.round_seconds(fight.rules))
                healing.recover(fight, fighter, seconds)
        yield from nothing()

    def passing_conditions(self, fight: GezoFight, fighter: Fighter) -> Collection[str]:
        return (UNAWARE, CORNERED, CHOKED)

    def regroup(self, fight: GezoFight, fighter: Fighter) -> None:
        fighter.lose(BOUND)
        fighter.binding = None
        fighter.hurled.clear()

    def derived(self, fight: GezoFight, fighter: Fighter) -> Mapping[str, Any]:
        others = [other for other in fight.fighters if other is not fighter]
        holds = [hold for hold in fight.state.holds if hold.held == fighter.id]
        return {
            **{name: stat(fight, fighter, name) for name in STATS_AND_VITALITY},
            **{pool: fighter.left_in(pool) for pool in POOLS},
            "reflex_against": ByName(others, lambda other: reflex_now(fight, fighter, other)),
            "parry": parry_score(fight, fighter),
            "facing": facing_of(fight, fighter),
            "actions": fighter.actions_left,
            "movement": movement(fight, fighter),
            "tiles": tiles_left(fight, fighter),
            "effects": {each.name: each.does for each in lasting.lasting_effects(fight, fighter)},
            "cooldowns": dict(fighter.cooldowns),
            "hurt": burden(fighter),
            "held_by": [fight.state.combatants[hold.holder].name for hold in holds],
        }

    def paths(self, fight: GezoFight) -> Mapping[str, Any]:
        """The saved order also holds those who sit a round out, since they still fall and wait."""
        lined_up = map(fight.find, fight.state.order)
        return {"order": [fighter.name for fighter in lined_up if fighter and fighter.present]}

    def choices(self, fight: GezoFight) -> list[Choice]:
        return choices(fight, fight.active) if fight.active else []

    def suggest(self, fight: GezoFight) -> Suggestion | None:
        if fight.active is None:
            return None
        plan = PLAN_CACHE.suggest if fight.quiet else plans.suggest
        return plan(fight, fight.active)

    def threats(self, fight: GezoFight, fighter: Fighter) -> list[str]:
        return [foe.id for foe in join_and_escape.threats_to(fight, fighter)]
