"""Plugs the chapters into the engine. There are no turns, only rounds."""

from collections.abc import Collection, Mapping
from typing import Any

from tracker.facade import IN_THE_FIGHT, Commands, Rule, System, nothing, unknown
from tracker.systems.wem3 import autopilot, character, contests, declarations, odds, reveal, wounds
from tracker.systems.wem3.choices import choices
from tracker.systems.wem3.improvisation import Wem3Improvisation
from tracker.systems.wem3.rules import Wem3Rules
from tracker.systems.wem3.skills import POOLS, SKILLS
from tracker.systems.wem3.state import Fighter, Wem3Fight, Wem3State
from tracker.systems.wem3.views import Wem3Views


class Wem3(System[Wem3State, Fighter, Wem3Rules]):
    name = "wem3"
    title = "WEM3"
    about = "Secret declarations, pools of d6, and wounds that all land at once."
    credit = "From the Combat chapter of WEM3, which does not name its author."

    state_type = Wem3State
    fighter_type = Fighter
    rules_type = Wem3Rules

    commands = Commands.joined(
        declarations.COMMANDS, reveal.COMMANDS, odds.COMMANDS, contests.COMMANDS, wounds.COMMANDS
    )
    keys: Mapping[str, str] = {
        "attack": "a",
        "defend": "d",
        "withdraw": "w",
        "reveal": "r",
        "more": "x",
    }
    views = Wem3Views()
    improvisation = Wem3Improvisation()

    choices = staticmethod(choices)
    suggest = staticmethod(autopilot.suggest)

    def round_seconds(self, rules: Wem3Rules) -> float:
        return rules.round_seconds

    def start(self, fight: Wem3Fight) -> Rule[None]:
        reveal.open_round(fight)
        yield from nothing()

    def end_turn(self, fight: Wem3Fight) -> Rule[None]:
        """The next to declare stands on guard. Once everyone has declared, this reveals."""
        if fighter := self.decider(fight):
            declarations.lock_in(fight, fighter, autopilot.guard(fight, fighter))
        else:
            yield from reveal.reveal(fight)

    def advance(self, fight: Wem3Fight) -> Rule[None]:
        """Everyone who has not declared stands on guard, and the round is resolved."""
        if fight.state.phase == "fighting":
            for fighter in reveal.undeclared(fight):
                fighter.declared = autopilot.guard(fight, fighter)
            yield from reveal.reveal(fight)

    def settle(self, fight: Wem3Fight) -> Rule[None]:
        for fighter in fight.fighters:
            if fighter.status not in IN_THE_FIGHT and fighter.declared:
                fighter.declared = None
        yield from nothing()

    def arrive(self, fight: Wem3Fight, fighter: Fighter, given: Collection[str]) -> None:
        if fighter.player and "free_shots" not in given:
            fighter.free_shots = "ask"
        if not any(skill in given for skill in SKILLS):
            fighter.hand = fighter.evade = fight.rules.building.bystander_dice
        if fight.state.phase == "fighting":
            fight.state.order.append(fighter.id)

    def adjust(self, fight: Wem3Fight, fighter: Fighter, keys: Collection[str]) -> None:
        for pool in fighter.unhurt:
            if pool not in POOLS:
                raise unknown("skill", pool, POOLS, "value")
        wounds.forget_healed(fighter)
        if "status" in keys:
            fighter.drained = wounds.is_drained(fighter)  # The GM's word stands.
        elif fighter.drained != wounds.is_drained(fighter):
            wounds.follow_attributes(fight, fighter)

    def leave(self, fight: Wem3Fight, fighter: Fighter) -> None:
        """Whoever had chosen this target stays locked in, since unlocking them would tell."""
        for other in fight.fighters:
            for declaration in (other.declared, other.revealed):
                if declaration and declaration.target == fighter.id:
                    declaration.target = None
            other.averts_tried = [each for each in other.averts_tried if each != fighter.id]
        fight.state.contests = [
            each
            for each in fight.state.contests
            if fighter.id not in (each.first.who, each.second.who)
        ]

    def call_off(self, fight: Wem3Fight, fighter: Fighter, target: Fighter) -> None:
        """As in `leave`, they stay locked in."""
        if fighter.declared and fighter.declared.target == target.id:
            fighter.declared.target = None

    def warnings(self, fight: Wem3Fight, fighter: Fighter) -> list[str]:
        return character.broken_limits(fight.rules, fighter) if fighter.player else []

    def derived(self, fight: Wem3Fight, fighter: Fighter) -> Mapping[str, Any]:
        return {"locked": fighter.locked_in, "skill_dice": character.skill_dice_spent(fighter)}

    def decider(self, fight: Wem3Fight) -> Fighter | None:
        return reveal.next_to_declare(fight) if fight.state.phase == "fighting" else None

    def threats(self, fight: Wem3Fight, fighter: Fighter) -> list[str]:
        return [foe.id for foe in fight.foes_of(fighter) if foe.struck_at(fighter)]

    def faults(self, fight: Wem3Fight) -> list[str]:
        faults = []
        if fight.state.turn is not None or fight.state.resolving:
            faults.append("The round is not waiting for declarations")
        for fighter in fight.fighters:
            if fighter.drained != wounds.is_drained(fighter):
                faults.append(f"{fighter.name}'s status has not followed the attributes")
            if any(full <= fighter.rating(pool) for pool, full in fighter.unhurt.items()):
                faults.append(f"{fighter.name} has more dice than when unhurt")
            for declaration in (fighter.declared, fighter.revealed):
                if declaration and declaration.target and not fight.find(declaration.target):
                    faults.append(f"{fighter.name} aims at someone who was removed")
        return faults
