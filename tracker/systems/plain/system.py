"""Plugs the chapters into the engine, and gives each game a system of its own."""

import copy
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from tracker.facade import WALL, Choice, Commands, Published, Rule, Terrain, walking
from tracker.systems.plain import actions, chart, choices, initiative, pools, published
from tracker.systems.plain.fighter import Fighter, PlainState
from tracker.systems.plain.formulas import formula_of
from tracker.systems.plain.rules import Game, PlainFight
from tracker.systems.plain.sheet import numbers_of, sheet_type
from tracker.systems.plain.views import ChartViews, PlainViews

NAME = "plain"


class PlainImprovisation(walking.WalkerImprovisation[PlainFight, Fighter]):
    wound_choices = staticmethod(choices.wound_choices)


class Plain(walking.OnFoot[PlainState[Fighter], Fighter, Game]):
    name = NAME
    title = "Plain"
    about = "Initiative, hit points and conditions, for d20 or any other game."
    credit = "Lunge's own. It knows no game's rules, and leaves them to the table."

    state_type = PlainState[Fighter]
    fighter_type = Fighter
    rules_type = Game

    commands = Commands.joined(
        pools.COMMANDS, initiative.COMMANDS, actions.COMMANDS, walking.COMMANDS
    )
    keys: Mapping[str, str] = choices.KEYS
    other_words: Mapping[str, str] = choices.OTHER_WORDS
    terrain: Mapping[str, Terrain] = {
        "wall": WALL,
        "water": Terrain("~", "Is only drawn. What it does is yours to say."),
    }
    views = PlainViews()
    improvisation = PlainImprovisation()

    follow_up = staticmethod(choices.follow_up)
    choices = staticmethod(choices.choices)
    initiative = staticmethod(initiative.ranked)

    def under(self, rules: Game) -> "Plain":
        game = copy.copy(self)
        if rules.file:
            game.name, game.title = f"{NAME}-{rules.file}", rules.title or rules.file
            game.about, game.credit = rules.about, rules.credit or "A game of your own."
        game.fighter_type = sheet = sheet_type(rules)
        game.state_type = PlainState[sheet]  # type: ignore[valid-type]
        game.views = ChartViews(rules) if rules.clock == "chart" else PlainViews(rules)
        game.conditions = rules.conditions
        game.has_seconds = rules.clock == "chart"
        return game

    @property
    def stored_as(self) -> str:
        return NAME

    # The clock

    def round_seconds(self, rules: Game) -> float:
        return rules.round_seconds

    def stamp(self, fight: PlainFight) -> str:
        if fight.rules.clock == "chart" and fight.state.round:
            return f"R{fight.state.round} s{fight.state.segment}"
        return super().stamp(fight)

    def public_stamp(self, fight: PlainFight) -> str:
        if fight.rules.clock == "chart" and fight.active and fight.active.unseen:
            return f"R{fight.state.round} s{chart.turn_in_sight(fight)[0]}"
        return self.stamp(fight)

    def open_round(self, fight: PlainFight) -> Rule[None]:
        state, game = fight.state, fight.rules
        state.segment, state.moved = 1, []
        if game.reroll and state.round:
            state.ranking = []
            for fighter in fight.fighters:
                fighter.count = None
        for fighter in fight.fighters if state.round else ():
            pools.refill(fight, fighter, ["round"])
        yield from super().open_round(fight)

    def acts_now(self, fight: PlainFight, fighter: Fighter) -> bool:
        if fight.rules.clock != "chart":
            return True
        return fight.state.segment in chart.segments_of(fight.rules, fighter)

    def open_turn(self, fight: PlainFight, fighter: Fighter) -> Rule[None]:
        pools.refill(fight, fighter, ["turn"])
        yield from super().open_turn(fight, fighter)

    def after_last_turn(self, fight: PlainFight) -> Rule[None]:
        state, game = fight.state, fight.rules
        if game.clock != "chart":
            yield from super().after_last_turn(fight)
            return
        left = chart.seconds_left_at(game, state.segment)
        fight.pass_time(left - chart.seconds_left_at(game, state.segment + 1))
        if state.segment < game.chart.segments:
            state.segment, state.turn = state.segment + 1, None
        else:
            yield from self.open_round(fight)

    def settle(self, fight: PlainFight) -> Rule[None]:
        yield from super().settle(fight)
        state, placed = fight.state, set(fight.state.order)
        moved, state.moved = state.moved, []
        has_newcomer = any(each.takes_turns and each.id not in placed for each in fight.fighters)
        if fight.active and (moved or has_newcomer):
            yield from self.rank_again(fight, moved)

    def rest(self, fight: PlainFight, seconds: float, sleep: bool) -> Rule[None]:
        yield from super().rest(fight, seconds, sleep)
        for fighter in fight.fighters:
            pools.refill(fight, fighter, ["turn", "round", "rest", *(["sleep"] if sleep else [])])

    def opening(self, fight: PlainFight) -> Choice | None:
        if fight.state.phase == "setup" and any(each.count is None for each in fight.fighters):
            return Choice("initiative", choices.initiative_form(fight))
        return None

    # Fighters

    def adjust(self, fight: PlainFight, fighter: Fighter, keys: Collection[str]) -> None:
        if isinstance(fighter.init, str) and fighter.init:
            formula_of(fighter.init, numbers_of(fight.rules, fighter))
        if "init" in keys and fighter.count is not None:
            rolling = initiative.with_allies(fight, [fighter])
            for each in rolling:
                each.count = None if isinstance(fighter.init, str) else fighter.init
            initiative.note_change(fight, rolling)
        elif "side" in keys and fight.rules.clock == "sides":
            fighter.count = None
            initiative.note_change(fight, [fighter])
        pools.follow_keys(fight, fighter, keys)

    def read_published(self, rules: Game, sheets: Sequence[Mapping[str, Any]]) -> Published:
        return published.read(rules, sheets)

    def derived(self, fight: PlainFight, fighter: Fighter) -> Mapping[str, Any]:
        values = {"initiative": fighter.count, "pace": self.allowance(fight, fighter)}
        if fight.rules.clock == "chart":
            return values | {"segments": chart.segments_of(fight.rules, fighter)}
        return values

    def paths(self, fight: PlainFight) -> Mapping[str, Any]:
        return {"segment": fight.state.segment} if fight.rules.clock == "chart" else {}

    def faults(self, fight: PlainFight) -> list[str]:
        faults = []
        for fighter in fight.fighters:
            if any(fighter.number(each) > pools.most(fighter, each) for each in fight.rules.pools):
                faults.append(f"{fighter.name} has more in a pool than it holds")
            if fighter.felled != pools.status_due(fight.rules, fighter):
                faults.append(f"{fighter.name}'s status has not followed the pools")
            if fight.active and fighter.takes_turns and fighter.id not in fight.state.order:
                faults.append(f"{fighter.name} has no place in the order")
        return faults
