"""WOJAC's part of each pane."""

from tracker.engine.numbers import figure, percent
from tracker.engine.text import counted
from tracker.engine.views.elements import Column, Gauge, Line, Link, Ring, Span
from tracker.engine.views.viewer import Viewer
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.hit_rolls import prospect
from tracker.systems.wojac.common.strike_words import noun
from tracker.systems.wojac.common.strikes import striking_distance, why_out_of_range
from tracker.systems.wojac.common.terrain import travel_speed
from tracker.systems.wojac.common.views import POOL_COLUMNS, BodyViews, pool_gauges, sheet_lines
from tracker.systems.wojac.segments import timeline
from tracker.systems.wojac.segments.blows import strike_of
from tracker.systems.wojac.segments.opportunity_limits import count_left
from tracker.systems.wojac.segments.points import coming_stance, stance_of
from tracker.systems.wojac.segments.state import Fighter, WojacFight, WojacRules, WojacState


class WojacViews(BodyViews[WojacState, Fighter, WojacRules]):
    columns = (
        Column("AP", 4, short_for="Action points"),
        Column("MP", 4, short_for="Movement points"),
        *POOL_COLUMNS,
        Column("Opp", 3, short_for="Opportunities left", spare=True),
    )
    legend = timeline.LEGEND

    def clock(self, fight: WojacFight) -> str:
        return f"Round {fight.state.round} · segment {fight.state.segment}"

    def timeline_heading(self, fight: WojacFight, width: int) -> Line:
        return timeline.heading(fight, width)

    def timeline(self, fight: WojacFight, fighter: Fighter, viewer: Viewer, width: int) -> Line:
        return timeline.row(fight, fighter, viewer, width)

    def pending(self, fight: WojacFight, viewer: Viewer) -> list[Line]:
        """Whatever is about to befall whoever's turn it is comes first."""
        found: list[tuple[Fighter, Line]] = []
        for fighter in fight.fighters:
            aim = fighter.blow or fighter.following
            target = fight.find(aim.target) if aim else None
            if target and viewer.sees(fighter) and viewer.sees(target):
                found.append((target, _hanging_over(fight, fighter, target, viewer)))
        return [text for _, text in sorted(found, key=lambda each: each[0] is not fight.active)]

    def gauges(self, fight: WojacFight, fighter: Fighter) -> list[Gauge]:
        left = Gauge(str(count_left(fight, fighter)))
        return [_points(fighter.ap), _points(fighter.mp), *pool_gauges(fight.rules, fighter), left]

    def sheet(self, fight: WojacFight, fighter: Fighter, viewer: Viewer) -> list[Line]:
        abilities = abilities_of(fight.rules, fighter)
        left = count_left(fight, fighter)
        pace = f"{abilities.speed.total:.1f} m a second"
        orders = f"opportunity {fighter.opportunity} · lunges {fighter.lunges}"
        rows = [
            ("Ready", f"{counted(left, 'opportunity', 'opportunities')} left this round"),
            ("Moves", f"{pace} · jumps {abilities.jump_height.total:.1f} m up"),
            ("Travels", f"{travel_speed(abilities):.1f} m a second, with weapons put away"),
            ("Orders", f"{orders} · PCr {fighter.auto_pcr}"),
        ]
        return sheet_lines(fight, fighter, pace, rows)

    def rings(self, fight: WojacFight, fighter: Fighter, viewer: Viewer) -> list[Ring]:
        if not fighter.takes_turns:
            return []
        abilities = abilities_of(fight.rules, fighter)
        rings = [Ring(fighter.at, abilities.reach, "reach")]
        if not viewer.knows(fighter):
            return rings
        if fighter is not fight.active and fighter.lunges != "never":
            rings.append(Ring(fighter.at, abilities.lunge_reach, "lunge", "threat"))
        if fighter is fight.active and fighter.mp > 0 and not abilities.stuck:
            rings.append(Ring(fighter.at, fighter.mp * abilities.speed.total, "walk", "range"))
        return rings

    def links(self, fight: WojacFight, viewer: Viewer) -> list[Link]:
        links = []
        for fighter in fight.fighters:
            if fighter.blow:
                links.append(Link(fighter.id, fighter.blow.target, "bad"))
            elif fighter.following:
                links.append(Link(fighter.id, fighter.following.target, "warn"))
            elif caught := fighter.holding or fighter.entangling:
                links.append(Link(fighter.id, caught, "accent"))
        return links


def _points(points: float) -> Gauge:
    text = f"{points:.1f}" if points > -9.95 else figure(points, 0)
    return Gauge(text, points, tone="bad" if points < 0 else "plain" if points else "dim")


def _hanging_over(fight: WojacFight, fighter: Fighter, target: Fighter, viewer: Viewer) -> Line:
    if (strike := strike_of(fight, fighter, target)) is None:
        verb = "attacking" if fighter.blow else "following"
        return [Span(f"{fighter.name} is "), Span(verb, "warn"), Span(f" {target.name}")]
    text = f"{fighter.name}'s {noun(strike)} at {target.name}"
    if why_out_of_range(fight, fighter, target, strike):
        text += ": no clear shot" if strike.means.is_missile else ": out of reach"
    elif viewer.gm:
        now = target is fight.active
        stance = stance_of(fight, target, fighter) if now else coming_stance(fight, target)
        both_abilities = abilities_of(fight.rules, fighter), abilities_of(fight.rules, target)
        distance = striking_distance(strike.means, fighter.distance_to(target))
        text += f": {percent(prospect(*both_abilities, strike, distance, stance).hit)}"
    return [Span("▼ ", "bad"), Span(text)]
