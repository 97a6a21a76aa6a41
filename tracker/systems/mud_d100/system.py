"""Plugs the chapters into the engine."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from tracker.engine import walking
from tracker.engine.actions.questions import Rule, nothing
from tracker.engine.dice.sums import HOUSE, Sum
from tracker.engine.fighters.values_per_foe import ByName
from tracker.engine.gear.giving import give_command
from tracker.engine.language.commands import Commands
from tracker.engine.walking import PRONE
from tracker.systems.mud_d100 import (
    actions,
    autopilot,
    blood,
    body,
    checks,
    dropped_weapons,
    exchange,
    fatigue,
    injuries,
    rest,
    skills,
    weapons,
)
from tracker.systems.mud_d100.choices import choices
from tracker.systems.mud_d100.equipment import EQUIPMENT, GIVING, LOOTING
from tracker.systems.mud_d100.improvisation import D100Improvisation
from tracker.systems.mud_d100.rules import D100Rules
from tracker.systems.mud_d100.state import (
    ENTANGLED,
    STUCK,
    STUNNED,
    D100Fight,
    D100State,
    Due,
    Fighter,
)
from tracker.systems.mud_d100.views import D100Views
from tracker.systems.mud_d100.words import CHECKS, REGIONS


class MudD100(walking.OnFoot[D100State, Fighter, D100Rules]):
    name = "mud-d100"
    title = "MUD d100"
    about = "Attack and defence on a d100 each, with located wounds, bleeding and fatigue."
    credit = "The old system of a MUD's combat design notes, which name no author."

    state_type = D100State
    fighter_type = Fighter
    rules_type = D100Rules

    commands = Commands.joined(
        exchange.COMMANDS,
        walking.COMMANDS,
        actions.COMMANDS,
        dropped_weapons.COMMANDS,
        blood.COMMANDS,
        fatigue.COMMANDS,
        checks.COMMANDS,
        injuries.COMMANDS,
        give_command(GIVING),
    )
    keys: Mapping[str, str] = {"attack": "a", "move": "m", "defence": "d", "bind": "b", "more": "x"}
    views = D100Views()
    improvisation = D100Improvisation()
    equipment = EQUIPMENT
    looting = LOOTING
    conditions: Mapping[str, str] = {
        PRONE: "Foes gain skill against this fighter, who can only crawl.",
        STUNNED: "Fails the task in hand, and halves skills until the end of the next turn.",
        STUCK: "The best weapon is held fast, and cannot be used.",
        ENTANGLED: "One arm cannot be used.",
    }
    scenes: Mapping[str, Sequence[str]] = {"light": ("good", "poor", "dark")}

    choices = staticmethod(choices)
    suggest = staticmethod(autopilot.suggest)

    def round_seconds(self, rules: D100Rules) -> float:
        return rules.round_seconds

    def initiative(self, fight: D100Fight, fighters: list[Fighter]) -> Rule[list[Fighter]]:
        yield from nothing()
        return sorted(fighters, key=lambda fighter: -fighter.agility)

    def open_turn(self, fight: D100Fight, fighter: Fighter) -> Rule[None]:
        blood.finish_binding(fight, fighter)
        checks.begin_recovery(fighter)
        yield from nothing()

    def close_turn(self, fight: D100Fight, fighter: Fighter) -> Rule[None]:
        checks.end_recovery(fight, fighter)
        if fighter.walked:
            fighter.deeds.setdefault(fight.state.round, "walk")
        yield from super().close_turn(fight, fighter)
        if fighter.status == "escaped":
            checks.break_off(fight, fighter)

    def close_round(self, fight: D100Fight) -> Rule[None]:
        for fighter in fight.fighters:
            blood.bleed(fight, fighter)
            fatigue.tire(fight, fighter)
        yield from nothing()

    def rest(self, fight: D100Fight, seconds: float, sleep: bool) -> Rule[None]:
        for fighter in fight.fighters:
            rest.rest(fight, fighter, seconds / fight.rules.round_seconds)
        yield from super().rest(fight, seconds, sleep)

    def allowance(self, fight: D100Fight, fighter: Fighter) -> Sum:
        allowance = super().allowance(fight, fighter)
        if fatigue.load_of(fight.rules, fighter) > fatigue.can_lift(fight.rules, fighter):
            return allowance.becomes(0, "a load too heavy to lift", HOUSE)
        return allowance

    def arrive(self, fight: D100Fight, fighter: Fighter, given: Collection[str]) -> None:
        fighter.picks_defence = "defence" not in given

    def adjust(self, fight: D100Fight, fighter: Fighter, keys: Collection[str]) -> None:
        weapons.tidy(fighter)
        if "defence" in keys:
            fighter.picks_defence = False
        if "status" in keys:
            by_blood = blood.status_by_blood(fight.rules, fighter)
            fighter.drained = fighter.status == by_blood != "active"
        elif "blood" in keys or "endurance" in keys:
            blood.follow_blood(fight, fighter)
        if "wounds" in keys or "endurance" in keys:
            injuries.lose_footing(fight, fighter)
        if ("conditions" in keys and fighter.has(STUNNED)) or not fighter.takes_turns:
            checks.break_off(fight, fighter)

    def leave(self, fight: D100Fight, fighter: Fighter) -> None:
        for other in fight.fighters:
            self.call_off(fight, other, fighter)
            if other.binding == fighter.id:
                other.binding = None
        last = fight.state.exchange
        if last and fighter.id in (last.attacker, last.defender):
            fight.state.exchange = None

    def call_off(self, fight: D100Fight, fighter: Fighter, target: Fighter) -> None:
        fighter.advantage = [foe for foe in fighter.advantage if foe != target.id]

    def passing_conditions(self, fight: D100Fight, fighter: Fighter) -> Collection[str]:
        passing = [STUNNED, STUCK, ENTANGLED]
        stays_down = fighter.status in ("unconscious", "dead") or body.is_lame(fight.rules, fighter)
        return passing if stays_down else [*passing, PRONE]

    def regroup(self, fight: D100Fight, fighter: Fighter) -> None:
        fighter.dropped.clear()

    def warnings(self, fight: D100Fight, fighter: Fighter) -> list[str]:
        warnings = skills.skills_without_a_weapon(fight, fighter)
        most = fatigue.can_carry(fight.rules, fighter)
        if (grams := fatigue.load_of(fight.rules, fighter)) > most:
            load, cap = fatigue.kilograms(grams), fatigue.kilograms(most)
            warnings.append(
                f"a load of {load} is more than the {cap} that this Endurance can carry"
            )
        return warnings

    def derived(self, fight: D100Fight, fighter: Fighter) -> Mapping[str, Any]:
        rules = fight.rules
        others = [other for other in fight.fighters if other is not fighter]
        defends = fighter.takes_turns and fighter.defence != "ignore"
        return {
            "penalty": skills.physical_penalty(fighter),
            "injury": body.injury(fighter),
            "bleeding": blood.rate_of(rules, fighter),
            "open_wounds": sum(body.is_open(rules, wound) for wound in fighter.wounds),
            "useless": [region for region in REGIONS if body.is_useless(rules, fighter, region)],
            "weapon": weapons.pick_weapon(rules, fighter).name,
            "dropped": [dropped.weapon for dropped in fighter.dropped],
            "foes": len(skills.standing_foes(fight, fighter)),
            "advantage": [other.name for other in others if other.id in fighter.advantage],
            "attack_against": ByName(
                others, lambda foe: skills.attack_skill(fight, skills.bout_of(fight, fighter, foe))
            ),
            "defence_against": ByName(
                others if defends else [],
                lambda foe: skills.defence_skill(fight, skills.bout_of(fight, foe, fighter)),
            ),
            **{
                check: checks.target_of(fight, fighter, Due(who=fighter.id, check=check))
                for check in CHECKS
            },
            "fatigue_rate": fatigue.fatigue_rate(rules, fighter),
            "lift": fatigue.can_lift(rules, fighter),
            "carry": fatigue.can_carry(rules, fighter),
            "pace": self.allowance(fight, fighter),
        }

    def faults(self, fight: D100Fight) -> list[str]:
        faults = ["A roll was left unmade"] if fight.state.due else []
        for fighter in fight.fighters:
            mentioned = [*fighter.advantage, *filter(None, [fighter.binding])]
            if not all(fight.find(other) for other in mentioned):
                faults.append(f"{fighter.name} still deals with someone who was removed")
            if len(set(fighter.advantage)) < len(fighter.advantage):
                faults.append(f"{fighter.name}'s advantage has stacked")
            if fighter.binding and not fighter.takes_turns:
                faults.append(f"{fighter.name} binds a wound while {fighter.status}")
        return faults
