"""What the panes show. Players may see the GM's screen, so no view reads a declaration."""

from collections.abc import Mapping, Sequence

from tracker.facade import (
    WOUNDED,
    Column,
    Gauge,
    Line,
    Link,
    Marker,
    Point,
    Severity,
    Span,
    Tone,
    Viewer,
    Views,
    line,
    listing,
    percent,
    shorten,
)
from tracker.systems.wem3.avert_and_escape import why_not_avert
from tracker.systems.wem3.contests import lead
from tracker.systems.wem3.odds import best_attack, best_defence, hit_chance
from tracker.systems.wem3.reveal import GLYPHS, GUARD, HIT, MISS, undeclared
from tracker.systems.wem3.rules import Wem3Rules
from tracker.systems.wem3.skills import ATTACKS, ATTRIBUTES, AVERT, DEFENCES, ESCAPE, PASS, spoken
from tracker.systems.wem3.state import Contest, Effort, Fighter, Wem3Fight, Wem3State

LOCKED, CHOOSING = "●", "?"
TONES: Mapping[str, Tone] = {HIT: "accent", LOCKED: "good", CHOOSING: "warn", "·": "dim"}
READY = " ready"
LEAST_FOR_READY = 20

# The diagram has a row for each of these, below those who are fighting.
ZONES = ("fleeing", "gone")
ZONE_SPACING = 2


def _is_declaring(fight: Wem3Fight, fighter: Fighter) -> bool:
    is_open = fight.state.phase == "fighting" and not (fight.state.resolving or fight.decided)
    return is_open and fighter.takes_turns


class Wem3Views(Views[Wem3State, Fighter, Wem3Rules]):
    columns = (
        Column("Phys", 4, short_for="Physical dice"),
        Column("Attack", 10, short_for="Best attack"),
        Column("Defend", 8, short_for="Best defence"),
        Column("Esc", 3, short_for="Escape dice", spare=True),
    )
    legend: Mapping[str, str] = {
        WOUNDED: "wounded",
        HIT: "hit",
        MISS: "miss",
        CHOOSING: "choosing",
        LOCKED: "locked",
        GUARD: "defend",
        GLYPHS[ESCAPE]: "escape",
        GLYPHS[AVERT]: "avert",
        GLYPHS[PASS]: "pass",
    }

    def clock(self, fight: Wem3Fight) -> str:
        if fight.state.phase != "fighting" or fight.decided:
            return super().clock(fight)
        return f"{super().clock(fight)} · {'rolling' if fight.state.resolving else 'declaring'}"

    def timeline_heading(self, fight: Wem3Fight, width: int) -> Line:
        if width < LEAST_FOR_READY:
            return super().timeline_heading(fight, width)
        return super().timeline_heading(fight, width - len(READY))

    def timeline(self, fight: Wem3Fight, fighter: Fighter, viewer: Viewer, width: int) -> Line:
        if width < LEAST_FOR_READY:
            return super().timeline(fight, fighter, viewer, width)
        spans = [*super().timeline(fight, fighter, viewer, width - len(READY))]
        if fighter.locked_in and _is_declaring(fight, fighter):
            spans.append(Span(READY, "good"))
        return spans

    def deed(self, fight: Wem3Fight, fighter: Fighter, viewer: Viewer, number: int) -> Span:
        glyph = fighter.deeds.get(number, "·")
        if number == fight.state.round and _is_declaring(fight, fighter):
            glyph = LOCKED if fighter.locked_in else CHOOSING
        return Span(glyph, TONES.get(glyph, "plain"))

    def pending(self, fight: Wem3Fight, viewer: Viewer) -> list[Line]:
        contests = [_contest(fight, each) for each in fight.state.contests] if viewer.gm else []
        if fight.state.resolving:
            return contests[::-1]
        contests += _unopposed_escapes(fight) if viewer.gm else []
        if fight.state.phase != "fighting" or fight.decided:
            return contests
        waiting = [fighter.name for fighter in undeclared(fight) if viewer.sees(fighter)]
        own = [
            said
            for each in fight.fighters
            for said in _own_declaration(fight, each, viewer, f"{each.name} declared")
        ]
        if not waiting:
            return [*own, line("Everyone has locked in", "good"), *contests]
        others = f", then {len(waiting) - 1} more" if len(waiting) > 1 else ""
        return [*own, [Span("To declare: "), Span(waiting[0], "strong"), Span(others)], *contests]

    def usual_answers(self, fight: Wem3Fight, fighter: Fighter) -> Sequence[str]:
        return sorted(ATTACKS, key=fighter.dice_in, reverse=True)

    def gauges(self, fight: Wem3Fight, fighter: Fighter) -> list[Gauge]:
        physical, full = fighter.dice_in("physical"), max(1, fighter.full_rating("physical"))
        tone: Tone = "bad" if physical <= fight.rules.wounds.critical_dice else "plain"
        return [
            Gauge(f"{physical}/{full}", physical, full, tone),
            _skill_gauge(fighter, best_attack(fighter)),
            _skill_gauge(fighter, best_defence(fight.rules, fighter)),
            Gauge(str(fighter.dice_in(ESCAPE)), fighter.dice_in(ESCAPE)),
        ]

    def sheet(self, fight: Wem3Fight, fighter: Fighter, viewer: Viewer) -> list[Line]:
        armour = "no armour" if fighter.armour == "none" else fighter.armour
        groups = {"Attack": ATTACKS, "Defend": DEFENCES, "Leave": (AVERT, ESCAPE)}
        return [
            *_own_declaration(fight, fighter, viewer, "Declared"),
            [*_ratings(fighter, ATTRIBUTES), Span(f" · {armour}")],
            *(_skill_line(fighter, label, skills) for label, skills in groups.items()),
            *_weapons(fighter),
            *_avert_note(fight, fighter, viewer),
        ]

    def wounds(self, fight: Wem3Fight, fighter: Fighter) -> list[str]:
        return [f"{spoken(pool)} {_fraction(fighter, pool)}" for pool in fighter.unhurt]

    def severity(self, fight: Wem3Fight, fighter: Fighter) -> Severity:
        """Lost dice of a skill are light. It is grave when a critical wound would take the rest."""
        attributes = [pool for pool in fighter.unhurt if pool in ATTRIBUTES]
        if not attributes:
            return "light" if fighter.unhurt else "none"
        least = min(map(fighter.rating, attributes))
        return "grave" if least <= fight.rules.wounds.critical_dice else "serious"

    def place(self, fight: Wem3Fight, fighter: Fighter, viewer: Viewer) -> Point:
        if (zone := _zone(fighter)) is None:
            return fighter.at
        there = [each.id for each in fight.fighters if viewer.sees(each) and _zone(each) == zone]
        x, y = _corner(fight, viewer, zone)
        return Point(x + 2 * ZONE_SPACING + there.index(fighter.id), y)

    def markers(self, fight: Wem3Fight, viewer: Viewer) -> list[Marker]:
        used = {_zone(fighter) for fighter in fight.fighters if viewer.sees(fighter)}
        return [Marker(_corner(fight, viewer, zone), zone, zone) for zone in ZONES if zone in used]

    def links(self, fight: Wem3Fight, viewer: Viewer) -> list[Link]:
        """The last reveal's arrows, which fade once the next round opens."""
        tone: Tone = "warn" if fight.state.resolving else "dim"
        return [
            Link(fighter.id, target.id, tone)
            for fighter in fight.fighters
            if fighter.revealed and (target := fight.find(fighter.revealed.target))
            if fighter.takes_turns and target.takes_turns
        ]

    def relation(self, fight: Wem3Fight, fighter: Fighter, other: Fighter) -> str:
        if fighter.side == other.side:
            return "allies"
        if (attack := best_attack(fighter)) == PASS:
            return "no attack left"
        return f"{percent(hit_chance(fight.rules, fighter, attack, other))} with {attack}"


def _brief(pool: str) -> str:
    """Under the heading 'Defend', 'hand' is enough."""
    return pool.removesuffix("_defence")


def _fraction(fighter: Fighter, pool: str) -> str:
    full = fighter.unhurt.get(pool)
    return f"{fighter.rating(pool)}/{full}" if full else str(fighter.rating(pool))


def _skill_gauge(fighter: Fighter, skill: str) -> Gauge:
    if skill == PASS:
        return Gauge("none", tone="dim")
    tone: Tone = "warn" if skill in fighter.unhurt else "plain"
    dice = fighter.dice_in(skill)
    return Gauge(f"{dice} {shorten(_brief(skill), 8)}", dice, tone=tone)


def _ratings(fighter: Fighter, pools: Sequence[str]) -> Line:
    """'edged 1/5 · hand 2'."""
    spans = []
    for pool in pools:
        tone: Tone = "bad" if pool in fighter.unhurt else "plain"
        rating = _fraction(fighter, pool) + ("" if fighter.is_armed_for(pool) else " (unarmed)")
        spans += [Span(" · "), Span(f"{_brief(pool)} {rating}", tone)]
    return spans[1:]


def _skill_line(fighter: Fighter, label: str, skills: Sequence[str]) -> Line:
    trained = [skill for skill in skills if fighter.full_rating(skill) > 0]
    trained.sort(key=fighter.dice_in, reverse=True)
    return [Span(f"{label:<6}  ", "dim"), *(_ratings(fighter, trained) or line("none", "dim"))]


def _weapons(fighter: Fighter) -> list[Line]:
    if "any" in fighter.weapons:
        return []
    return [[Span("Weapons ", "dim"), Span(", ".join(fighter.weapons) or "none")]]


def _own_declaration(
    fight: Wem3Fight, fighter: Fighter, viewer: Viewer, heading: str
) -> list[Line]:
    """The GM must ask with `peek`, since players can glimpse that screen."""
    if fighter.id not in viewer.own or fighter.declared is None:
        return []
    target = fight.find(fighter.declared.target)
    aim = f" at {target.name}" if target and viewer.sees(target) else ""
    return [line(f"{heading}: {spoken(fighter.declared.skill)}{aim} (secret)", "accent")]


def _avert_note(fight: Wem3Fight, fighter: Fighter, viewer: Viewer) -> list[Line]:
    tried = [foe.name for each in fighter.averts_tried if (foe := fight.find(each))]
    if tried and viewer.gm:
        return [line(f"Avert used on {listing(tried)}", "dim")]
    if fighter.dice_in(AVERT) and not why_not_avert(fight, fighter, None):
        return [line("Avert is open this round", "dim")]
    return []


def _contest(fight: Wem3Fight, contest: Contest) -> Line:
    def side(effort: Effort, other: Effort) -> Span:
        name = fight.state.combatants[effort.who].name
        return Span(f"{name} ({effort.total})", "strong" if lead(effort, other) else "plain")

    first, second = contest.first, contest.second
    return [
        side(first, second),
        Span(" v "),
        side(second, first),
        Span(f": {contest.result}" if contest.result else "", "warn"),
    ]


def _unopposed_escapes(fight: Wem3Fight) -> list[Line]:
    """No contest tells of these."""
    opposed = {side.who for each in fight.state.contests for side in (each.first, each.second)}
    return [
        line(f"{each.name} gets away unopposed", "warn")
        for each in fight.fighters
        if each.revealed and each.revealed.skill == ESCAPE
        if each.status == "escaped" and each.id not in opposed
    ]


def _zone(fighter: Fighter) -> str | None:
    if fighter.status == "escaped":
        return "gone"
    tried = fighter.takes_turns and fighter.revealed and fighter.revealed.skill == ESCAPE
    return "fleeing" if tried or fighter.status == "fleeing" else None


def _corner(fight: Wem3Fight, viewer: Viewer, zone: str) -> Point:
    seen = [fighter for fighter in fight.fighters if viewer.sees(fighter)]
    below = ZONE_SPACING * (1 + ZONES.index(zone))
    return Point(min(each.x for each in seen), max(each.y for each in seen) + below)
