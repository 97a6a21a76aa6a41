"""The countdown's part of each pane."""

from tracker.engine.numbers import duration, figure, percent
from tracker.engine.views.elements import Column, Gauge, Line, Link, Marker, Ring, Span, Tone
from tracker.engine.views.viewer import Viewer
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.strike_words import noun
from tracker.systems.wojac.common.strikes import why_out_of_range
from tracker.systems.wojac.common.views import POOL_COLUMNS, BodyViews, pool_gauges, sheet_lines
from tracker.systems.wojac.countdown import timeline
from tracker.systems.wojac.countdown.blows import strike_of
from tracker.systems.wojac.countdown.effort import endurance_time
from tracker.systems.wojac.countdown.hit_rolls import prospect_of
from tracker.systems.wojac.countdown.other_actions import wording
from tracker.systems.wojac.countdown.prices import base_cost
from tracker.systems.wojac.countdown.public_count import without_hidden_points
from tracker.systems.wojac.countdown.rates import allowance, most_lifted, movement_of, rate
from tracker.systems.wojac.countdown.state import CountdownFight, CountdownState, Fighter
from tracker.systems.wojac.countdown.tables import CountdownRules

MOTIONS = {"still": "still", "straight": "running", "circle": "circling"}


class CountdownViews(BodyViews[CountdownState, Fighter, CountdownRules]):
    columns = (
        Column("MP", 4, short_for="Movement points"),
        Column("Done", 4, short_for="Count at which the action ends"),
        *POOL_COLUMNS,
        Column("Mov", 3, short_for="Movement", spare=True),
    )
    legend = timeline.LEGEND

    def as_it_seems(self, fight: CountdownFight, viewer: Viewer) -> CountdownFight:
        return without_hidden_points(fight)

    def clock(self, fight: CountdownFight) -> str:
        state = fight.state
        return f"Round {state.round} · count {state.count} of {state.points}"

    def timeline_heading(self, fight: CountdownFight, width: int) -> Line:
        return timeline.heading(fight, width)

    def timeline(self, fight: CountdownFight, fighter: Fighter, viewer: Viewer, width: int) -> Line:
        return timeline.row(fight, fighter, viewer, width)

    def pending(self, fight: CountdownFight, viewer: Viewer) -> list[Line]:
        """Blows at whoever's turn it is, and then the other attacks, the soonest first."""
        found = []
        for fighter in fight.fighters:
            action, blow = fighter.task or fighter.walk, fighter.blow
            target = fight.find(blow.target) if blow else None
            if action and target and viewer.sees(fighter) and viewer.sees(target):
                urgency = target is not fight.active, -action.ends if viewer.gm else 0
                found.append((urgency, _coming(fight, fighter, target, viewer)))
        return [text for _, text in sorted(found, key=lambda each: each[0])]

    def gauges(self, fight: CountdownFight, fighter: Fighter) -> list[Gauge]:
        rules, action = fight.rules, fighter.task or fighter.walk
        points = allowance(rules, fighter).total if fight.state.phase == "setup" else fighter.mp
        tone: Tone = "bad" if points < 0 else "plain" if points else "dim"
        movement = movement_of(rules, fighter).total
        return [
            Gauge(figure(points), points, tone=tone),
            Gauge(str(action.ends), tone="warn") if action else Gauge("·", tone="dim"),
            *pool_gauges(rules, fighter),
            Gauge(figure(movement), movement),
        ]

    def sheet(self, fight: CountdownFight, fighter: Fighter, viewer: Viewer) -> list[Line]:
        rules, abilities = fight.rules, abilities_of(fight.rules, fighter)
        points, each = allowance(rules, fighter).total, rate(rules, fighter).total
        turning = base_cost(rules, fighter)
        starting = figure(turning * rules.changes.start_or_stop)
        endurance = duration(endurance_time(rules, fighter))
        lifted = most_lifted(rules, abilities)
        rows = [
            ("Doing", _doing(fight, fighter, viewer)),
            ("Points", f"{points:g} a round · movement {fighter.movement} on the sheet"),
            ("Moves", f"{each:.2f} m a point · {each * points:.0f} m a round"),
            ("Turns", f"base {turning} MP · {starting} to start or stop"),
            ("Limits", f"lifts {lifted:.0f} kg · full effort for {endurance}"),
            ("Orders", f"automatic {fighter.opportunity} · wary {fighter.wary}"),
        ]
        return sheet_lines(fight, fighter, MOTIONS[fighter.motion.kind], rows)

    def rings(self, fight: CountdownFight, fighter: Fighter, viewer: Viewer) -> list[Ring]:
        if not fighter.takes_turns:
            return []
        rules, abilities = fight.rules, abilities_of(fight.rules, fighter)
        rings = [Ring(fighter.at, abilities.reach, "reach")]
        if viewer.knows(fighter) and fighter is fight.active and not abilities.stuck:
            starting = base_cost(rules, fighter) * rules.changes.start_or_stop
            points = fighter.mp - starting if fighter.motion.kind == "still" else fighter.mp
            if points > 0:
                rings.append(Ring(fighter.at, points * rate(rules, fighter).total, "walk", "range"))
        return rings

    def links(self, fight: CountdownFight, viewer: Viewer) -> list[Link]:
        aims: list[tuple[str, str | None, Tone]] = []
        for each in fight.fighters:
            pursued = each.following or each.walk
            aims += [
                (each.id, each.blow.target if each.blow else None, "bad"),
                (each.id, pursued.target if pursued and not each.blow else None, "warn"),
                (each.id, each.holding or each.entangling, "accent"),
            ]
        return [Link(source, target, tone) for source, target, tone in aims if target]

    def markers(self, fight: CountdownFight, viewer: Viewer) -> list[Marker]:
        goals = [
            Marker(each.walk.legs[-1].path[-1], "·", f"{each.name}'s goal")
            for each in fight.fighters
            if each.walk and each.walk.legs and not each.walk.target and viewer.knows(each)
        ]
        return [*super().markers(fight, viewer), *goals]

    def relation(self, fight: CountdownFight, fighter: Fighter, other: Fighter) -> str:
        return super().relation(fight, fighter, other).replace("within a lunge", "out of reach")


def _at(count: int) -> str:
    return f"at {count}" if count >= 0 else "next round"


def _coming(fight: CountdownFight, attacker: Fighter, target: Fighter, viewer: Viewer) -> Line:
    task = attacker.task
    if task is None or task.blow is None:
        return [Span("→ ", "warn"), Span(f"{attacker.name} charges {target.name}")]
    strike = strike_of(fight, attacker, task.blow)
    text = f"{attacker.name}'s {noun(strike) if strike else 'attack'} on {target.name}"
    if viewer.knows(attacker):
        text += f" {_at(task.ends)}"
    if strike and why_out_of_range(fight, attacker, target, strike):
        text += ": too far"
    elif strike and viewer.gm:
        text += f": {percent(prospect_of(fight, attacker, target, strike, task.ends).hit)}"
    return [Span("▼ ", "bad"), Span(text)]


def _doing(fight: CountdownFight, fighter: Fighter, viewer: Viewer) -> str:
    def name(fighter_id: str | None) -> str:
        other = fight.find(fighter_id)
        return other.name if other and viewer.sees(other) else "someone"

    if task := fighter.task:
        deed = f"attack {name(task.blow.target)}" if task.blow else wording(task)
        return f"{deed}, done {_at(task.ends)}"
    if walk := fighter.walk:
        deed = "jump" if fighter.in_the_air else "walk"
        return f"{f'close on {name(walk.target)}' if walk.target else deed}, done {_at(walk.ends)}"
    return f"follow {name(fighter.following.target)}" if fighter.following else ""
