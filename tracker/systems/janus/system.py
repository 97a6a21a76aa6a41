"""Plugs the chapters into the engine."""

from collections import Counter
from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import Any

from tracker.facade import Commands, Pool, Rule, TurnByTurn, roll
from tracker.systems.janus import (
    autopilot,
    character,
    charts,
    checks,
    combat,
    fatigue,
    watches,
    wounds,
)
from tracker.systems.janus.choices import choices
from tracker.systems.janus.improvisation import JanusImprovisation
from tracker.systems.janus.rules import JanusRules
from tracker.systems.janus.state import DISARMED, Fighter, JanusFight, JanusState
from tracker.systems.janus.views import JanusViews


class Janus(TurnByTurn[JanusState, Fighter, JanusRules]):
    name = "janus"
    title = "Janus"
    about = "2d6 and a stat, a pyramid of wounds and a ladder of fatigue."
    credit = 'From "Janus: Mechanics" (2007), which does not name its author.'

    state_type = JanusState
    fighter_type = Fighter
    rules_type = JanusRules

    commands = Commands.joined(
        combat.COMMANDS,
        checks.COMMANDS,
        wounds.COMMANDS,
        fatigue.COMMANDS,
        watches.COMMANDS,
        character.COMMANDS,
    )
    keys: Mapping[str, str] = {
        "attack": "a",
        "check": "k",
        "fatigue": "f",
        "wounds": "w",
        "more": "x",
    }
    views = JanusViews()
    improvisation = JanusImprovisation()
    conditions = MappingProxyType({DISARMED: "Attacks without the weapon or its skill."})

    choices = staticmethod(choices)
    rest_choices = staticmethod(watches.camp_choices)
    suggest = staticmethod(autopilot.suggest)

    def round_seconds(self, rules: JanusRules) -> float:
        return rules.combat.round_seconds

    def initiative(self, fight: JanusFight, fighters: list[Fighter]) -> Rule[list[Fighter]]:
        """Quickness, then Perception, then a roll that stands for the whole fight."""
        alike = Counter((fighter.quickness, fighter.perception) for fighter in fighters)
        for fighter in fighters:
            if fighter.tiebreak is None and alike[fighter.quickness, fighter.perception] > 1:
                fighter.tiebreak = (yield from roll("order", None, Pool(100), "for order")).total
        return sorted(
            fighters, key=lambda each: (-each.quickness, -each.perception, -(each.tiebreak or 0))
        )

    def rest(self, fight: JanusFight, seconds: float, sleep: bool) -> Rule[None]:
        yield from super().rest(fight, seconds, sleep)
        fatigue.rest_everyone(fight, seconds, sleep)

    def adjust(self, fight: JanusFight, fighter: Fighter, keys: Collection[str]) -> None:
        if "long_fatigue" in keys:
            fighter.fatigue = max(fighter.fatigue, fighter.long_fatigue)
        fighter.wounds = min(fighter.wounds, charts.boxes_to_die(fight.rules))
        fighter.fatigue = min(fighter.fatigue, charts.levels_to_fall(fight.rules))
        fighter.long_fatigue = min(fighter.long_fatigue, fighter.fatigue)
        due = charts.charted_status(fight.rules, fighter)
        if "status" in keys:
            fighter.felled = due  # The GM's word stands until the charts next change.
        elif due != fighter.felled:
            charts.follow_charts(fight, fighter)

    def leave(self, fight: JanusFight, fighter: Fighter) -> None:
        for other in fight.fighters:
            if other.facing == fighter.id:
                other.last_attack = None
        last = fight.state.last_exchange
        if last and fighter.id in (last.attacker, last.target):
            fight.state.last_exchange = None

    def regroup(self, fight: JanusFight, fighter: Fighter) -> None:
        fighter.lose(DISARMED)

    def warnings(self, fight: JanusFight, fighter: Fighter) -> list[str]:
        return character.broken_limits(fight.rules, fighter) if fighter.player else []

    def derived(self, fight: JanusFight, fighter: Fighter) -> Mapping[str, Any]:
        rules = fight.rules
        return {
            "penalty": charts.penalty(rules, fighter),
            "attack": combat.attack_bonus(rules, fighter),
            "defence": combat.defence_bonus(rules, fighter),
            "bananas": character.bananas_spent(rules, fighter),
            "skill": {skill: character.skill_bonus(rules, fighter, skill) for skill in fighter.xp},
        }

    def threats(self, fight: JanusFight, fighter: Fighter) -> list[str]:
        return [foe.id for foe in fight.foes_of(fighter) if foe.facing == fighter.id]

    def faults(self, fight: JanusFight) -> list[str]:
        rules, faults = fight.rules, []
        for fighter in fight.fighters:
            if not fighter.long_fatigue <= fighter.fatigue <= charts.levels_to_fall(rules):
                faults.append(f"{fighter.name}'s fatigue is off the ladder")
            if fighter.felled != charts.charted_status(rules, fighter):
                faults.append(f"{fighter.name}'s status has not followed the charts")
            if fighter.facing and fight.find(fighter.facing) is None:
                faults.append(f"{fighter.name} faces someone who was removed")
        return faults
