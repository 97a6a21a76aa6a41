"""Plugs the chapters into the engine."""

from collections.abc import Collection, Mapping
from typing import Any

from tracker.engine import walking
from tracker.engine.actions.questions import Rule, nothing
from tracker.engine.fighters.values_per_foe import ByName
from tracker.engine.language.commands import Commands
from tracker.engine.space.geometry import Point
from tracker.engine.walking import PRONE
from tracker.systems.mud_open import attacks, autopilot, bonuses, environment, stand_up
from tracker.systems.mud_open.choices import choices
from tracker.systems.mud_open.improvisation import OpenImprovisation
from tracker.systems.mud_open.rules import OpenRules
from tracker.systems.mud_open.state import (
    ADVANTAGED,
    STUNNED,
    UNAWARE,
    Fighter,
    OpenFight,
    OpenState,
)
from tracker.systems.mud_open.views import OpenViews


class MudOpen(walking.OnFoot[OpenState, Fighter, OpenRules]):
    name = "mud-open"
    title = "MUD open roll"
    about = "One open-ended d100 against a defence, shaped by terrain, light and weather."
    credit = "The new system of a MUD's combat design notes, which name no author."

    state_type = OpenState
    fighter_type = Fighter
    rules_type = OpenRules

    commands = Commands.joined(attacks.COMMANDS, walking.COMMANDS, stand_up.COMMANDS)
    keys: Mapping[str, str] = {"attack": "a", "move": "m", "stand": "s", "more": "x"}
    views = OpenViews()
    improvisation = OpenImprovisation()
    conditions = bonuses.CONDITIONS
    terrain = environment.TERRAIN
    scenes = environment.SCENES

    adjust = staticmethod(attacks.follow_hp)
    choices = staticmethod(choices)
    suggest = staticmethod(autopilot.suggest)

    def round_seconds(self, rules: OpenRules) -> float:
        return rules.round_seconds

    def initiative(self, fight: OpenFight, fighters: list[Fighter]) -> Rule[list[Fighter]]:
        yield from nothing()
        return sorted(fighters, key=lambda fighter: -fighter.agility)

    def close_turn(self, fight: OpenFight, fighter: Fighter) -> Rule[None]:
        if fighter.walked:
            fighter.deeds.setdefault(fight.state.round, "walk")
        yield from super().close_turn(fight, fighter)

    def tolls(self, fight: OpenFight) -> Mapping[str, float]:
        return {kind: ground.toll for kind, ground in fight.rules.ground.items()}

    def worth_of(self, fight: OpenFight, spot: Point, foe: Fighter) -> float:
        return environment.worth_of(fight, spot, foe.at)

    def passing_conditions(self, fight: OpenFight, fighter: Fighter) -> Collection[str]:
        return (STUNNED, PRONE, UNAWARE, ADVANTAGED)

    def arrive(self, fight: OpenFight, fighter: Fighter, given: Collection[str]) -> None:
        if "hp" not in given:
            fighter.hp = fighter.max_hp
        elif "max_hp" not in given and fighter.hp:
            fighter.max_hp = fighter.hp

    def leave(self, fight: OpenFight, fighter: Fighter) -> None:
        blow = fight.state.last_blow
        if blow and fighter.id in (blow.attacker, blow.target):
            fight.state.last_blow = None

    def derived(self, fight: OpenFight, fighter: Fighter) -> Mapping[str, Any]:
        others = [other for other in fight.fighters if other is not fighter]
        return {
            "ob": bonuses.offence(fight, fighter),
            "db": bonuses.defence(fight, fighter),
            "ob_against": ByName(others, lambda foe: bonuses.offence(fight, fighter, foe)),
            "db_against": ByName(others, lambda foe: bonuses.defence(fight, fighter, foe)),
            "height": environment.footing_at(fight, fighter.at).height,
            "pace": self.allowance(fight, fighter),
        }

    def faults(self, fight: OpenFight) -> list[str]:
        return [
            f"{fighter.name} has {fighter.hp} hit points of {fighter.max_hp}"
            for fighter in fight.fighters
            if not 0 <= fighter.hp <= fighter.max_hp
        ]
