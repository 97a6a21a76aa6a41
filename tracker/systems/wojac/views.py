"""WOJAC's part of each pane."""

from tracker.engine.numbers import compact, duration, figure, percent
from tracker.engine.terms import Sum
from tracker.engine.text import counted
from tracker.engine.views import (
    Column,
    Gauge,
    Line,
    Link,
    Marker,
    Ring,
    Span,
    Tone,
    Viewer,
    Views,
    line,
)
from tracker.systems.wojac import timeline
from tracker.systems.wojac.blows import strike_of
from tracker.systems.wojac.body.form import Form, form_of
from tracker.systems.wojac.body.ground import can_touch
from tracker.systems.wojac.body.hitting import prospect
from tracker.systems.wojac.body.metabolism import aerobic_limit, describe_boost, lactate_reserve
from tracker.systems.wojac.body.reach import is_last_resort
from tracker.systems.wojac.body.striking import noun, why_out_of_range
from tracker.systems.wojac.body.wounds import describe_wound
from tracker.systems.wojac.limits import left_this_round
from tracker.systems.wojac.points import coming_stance, stance_of
from tracker.systems.wojac.state import Fighter, WojacFight, WojacRules, WojacState
from tracker.systems.wojac.tactics import striking_distance


class WojacViews(Views[WojacState, Fighter, WojacRules]):
    unit = "metres"
    columns = (
        Column("AP", 4),
        Column("MP", 4),
        Column("PCr", 3, "pips"),
        Column("Lact", 4, "bar"),
        Column("Glyc", 5),
        Column("Str", 3),
        Column("Mot", 3),
        Column("Opp", 3),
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
        rules, form = fight.rules, form_of(fight.rules, fighter)
        metabolism, glycogen = rules.metabolism, fighter.glycogen
        pcr_tone: Tone = "accent" if fighter.pcr_in_force else "plain"
        return [
            _points(fighter.ap),
            _points(fighter.mp),
            Gauge(str(fighter.pcr), fighter.pcr, metabolism.pcr_reserve, pcr_tone),
            Gauge(compact(fighter.lactate), fighter.lactate, lactate_reserve(rules, fighter)),
            Gauge(
                compact(glycogen),
                glycogen,
                metabolism.glycogen_store,
                "plain" if glycogen else "bad",
            ),
            Gauge(figure(form.strength.total), form.strength.total),
            Gauge(figure(form.motor.total), form.motor.total),
            Gauge(figure(left_this_round(fight, fighter).total)),
        ]

    def sheet(self, fight: WojacFight, fighter: Fighter, viewer: Viewer) -> list[Line]:
        form = form_of(fight.rules, fighter)
        wields = [name + " (empty)" * (name in fighter.unloaded) for name in fighter.wields]
        first = [Span(", ".join(wields) or "unarmed", "strong")]
        if wounds := self.wounds(fight, fighter):
            first += [Span(" · "), Span(", ".join(wounds), "bad")]
        else:
            first.append(Span(f" · reach {form.reach:.1f} m · {form.speed.total:.1f} m a second"))
        scores = [
            _score("Str", form.strength, fighter.strength),
            _score("Motor", form.motor, fighter.motor),
            _score("Melee", form.melee, fighter.melee),
        ]
        rows = [_row(label, text) for label, text in _details(fight, fighter, form) if text]
        return [first, line(" · ".join(scores)), *rows]

    def wounds(self, fight: WojacFight, fighter: Fighter) -> list[str]:
        return [describe_wound(wound) for wound in fighter.wounds]

    def rings(self, fight: WojacFight, fighter: Fighter, viewer: Viewer) -> list[Ring]:
        if not fighter.takes_turns:
            return []
        form = form_of(fight.rules, fighter)
        rings = [Ring(fighter.at, form.reach, "reach")]
        if not viewer.knows(fighter):
            return rings
        if fighter is not fight.active and fighter.lunges != "never":
            rings.append(Ring(fighter.at, form.lunge_reach, "lunge", "threat"))
        if fighter is fight.active and fighter.mp > 0 and not form.stuck:
            rings.append(Ring(fighter.at, fighter.mp * form.speed.total, "walk", "range"))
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

    def markers(self, fight: WojacFight, viewer: Viewer) -> list[Marker]:
        return [Marker(thing.at, "◇", thing.item) for thing in fight.state.dropped]

    def relation(self, fight: WojacFight, fighter: Fighter, other: Fighter) -> str:
        if not can_touch(fight, fighter.at, other.at):
            return "behind a wall"
        if not other.takes_turns or other.side == fighter.side:
            return ""
        distance = fighter.distance_to(other) - 0.001
        mine, theirs = form_of(fight.rules, fighter), form_of(fight.rules, other)
        if distance <= theirs.reach:
            return "in each other's reach" if distance <= mine.reach else "outreached"
        if distance <= mine.reach:
            return "in reach, and safe"
        return "within a lunge" if distance <= theirs.lunge_reach else "out of reach"


def _points(points: float) -> Gauge:
    text = f"{points:.1f}" if points > -9.95 else figure(points, 0)
    return Gauge(text, points, tone="bad" if points < 0 else "plain" if points else "dim")


def _score(label: str, now: Sum, sheet: int) -> str:
    return f"{label} {figure(now.total)}" + f" ({sheet})" * (now.total != sheet)


def _row(label: str, text: str) -> Line:
    return [Span(f"{label:<7}  ", "dim"), Span(text)]


def _hanging_over(fight: WojacFight, fighter: Fighter, target: Fighter, viewer: Viewer) -> Line:
    if (strike := strike_of(fight, fighter, target)) is None:
        verb = "attacks" if fighter.blow else "follows"
        return [Span("> ", "warn"), Span(f"{fighter.name} {verb} {target.name}")]
    text = f"{fighter.name}'s {noun(strike)} at {target.name}"
    if why_out_of_range(fight, fighter, target, strike):
        text += ": out of reach"
    elif viewer.gm:
        now = target is fight.active
        stance = stance_of(fight, target, fighter) if now else coming_stance(fight, target)
        forms = form_of(fight.rules, fighter), form_of(fight.rules, target)
        distance = striking_distance(strike.means, fighter.distance_to(target))
        text += f": {percent(prospect(*forms, strike, distance, stance).hit)}"
    return [Span("▼ ", "bad"), Span(text)]


def _details(fight: WojacFight, fighter: Fighter, form: Form) -> list[tuple[str, str]]:
    rules = fight.rules
    reaches = {
        way.attack: f"{way.attack} {way.span.far:.1f} m"
        for way in reversed(form.means)
        if way.family and way.attack != "finger" and not is_last_resort(way)
    }
    boosts = [f"{describe_boost(each)} for {duration(each.left)}" for each in fighter.boosts]
    debt = f" · debt {fighter.glycogen_debt}" * bool(fighter.glycogen_debt)
    good, bad = (fat / rules.fat.points_per_kg for fat in (fighter.good_fat, fighter.bad_fat))
    left = int(left_this_round(fight, fighter).total)
    aerobic = counted(max(0, int(aerobic_limit(rules, fighter) - fighter.exertion)), "more round")
    torque = f"torque {form.torque.total:.0f} of {form.max_torque.total:.0f}"
    reserve = f"{fighter.lactate} of {lactate_reserve(rules, fighter)}"
    orders = f"opportunity {fighter.opportunity} · lunges {fighter.lunges}"
    return [
        ("Checks", f"endurance {fighter.endurance} · willpower {fighter.willpower}"),
        ("Reach", " · ".join(reversed(reaches.values()))),
        ("Ready", f"{counted(left, 'opportunity', 'opportunities')} left this round"),
        ("Boosts", " · ".join(boosts)),
        ("Load", f"{percent(form.load)} · {torque}"),
        ("Moves", f"{form.speed.total:.1f} m a second · jumps {form.jump_height.total:.1f} m up"),
        ("Wears", ", ".join(fighter.armour)),
        ("Carries", ", ".join(fighter.carries)),
        ("Lactate", f"{reserve} · {fighter.lactate_threshold(rules)} a round"),
        ("Stores", f"glycogen {fighter.glycogen}{debt} · fat {good:.1f} kg good, {bad:.1f} bad"),
        ("Effort", "conserving" if fighter.conserving else f"aerobic for {aerobic}"),
        ("Orders", f"{orders} · PCr {fighter.auto_pcr}"),
    ]
