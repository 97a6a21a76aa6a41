"""What the panes show: the rounds, the gauges, and a sheet with both charts drawn."""

from collections.abc import Mapping
from itertools import zip_longest

from tracker.facade import (
    WOUNDED,
    Column,
    Gauge,
    Line,
    Link,
    Severity,
    Span,
    Tone,
    Viewer,
    Views,
    counted,
    duration,
    line,
    percent,
    round_up,
    severity_by_share,
    signed,
)
from tracker.systems.janus import charts
from tracker.systems.janus.character import bananas_spent, skill_bonus
from tracker.systems.janus.combat import (
    BOTCH,
    FLEE,
    MISS,
    PICKUP,
    attack_bonus,
    defence_bonus,
    hit_chance,
)
from tracker.systems.janus.fatigue import MINUTE, rest_needed, sleep_needed
from tracker.systems.janus.rules import JanusRules
from tracker.systems.janus.state import PAIRS, Fighter, JanusFight, JanusState
from tracker.systems.janus.wounds import count_boxes

TOTALS_WIDTH = 6  # The end of a timeline holds the last attack, as in ' 12v10'.
LEAST_FOR_TOTALS = 20
HIT = "×"
FATIGUE_KINDS = {"●": "short-term", "◆": "long-term"}
TONES: Mapping[str, Tone] = {MISS: "plain", BOTCH: "bad", PICKUP: "warn", FLEE: "warn", "·": "dim"}


class JanusViews(Views[JanusState, Fighter, JanusRules]):
    columns = (
        Column("Boxes", 5, short_for="Wounds"),
        Column("Penalty", 7),
        Column("Fatigue", 7, "pips"),
    )
    legend: Mapping[str, str] = {
        WOUNDED: "wounded",
        "1-9": "boxes dealt",
        MISS: "miss",
        BOTCH: "botch",
        PICKUP: "rearm",
        FLEE: "flee",
        HIT: "hit",
    }
    gm_glyphs = ("1-9",)

    def clock(self, fight: JanusFight) -> str:
        seconds, clock = fight.state.seconds, super().clock(fight)
        return f"{clock} · {duration(seconds - seconds % MINUTE)}" if seconds >= MINUTE else clock

    def timeline_heading(self, fight: JanusFight, width: int) -> Line:
        if width < LEAST_FOR_TOTALS:
            return super().timeline_heading(fight, width)
        numbers = super().timeline_heading(fight, width - TOTALS_WIDTH)
        return [*numbers, Span("last".rjust(TOTALS_WIDTH), "dim")]

    def timeline(self, fight: JanusFight, fighter: Fighter, viewer: Viewer, width: int) -> Line:
        if width < LEAST_FOR_TOTALS:
            return super().timeline(fight, fighter, viewer, width)
        spans = [*super().timeline(fight, fighter, viewer, width - TOTALS_WIDTH)]
        if viewer.gm and (last := fighter.last_attack):
            totals = f"{last.attack}v{last.defence}".rjust(TOTALS_WIDTH)
            spans.append(Span(totals[:TOTALS_WIDTH], "strong" if last.boxes else "dim"))
        return spans

    def deed(self, fight: JanusFight, fighter: Fighter, viewer: Viewer, number: int) -> Span:
        glyph = fighter.deeds.get(number, "·")
        if glyph.isdigit() and not viewer.gm:
            glyph = HIT
        return Span(glyph, TONES.get(glyph, "accent"))

    def last_exchange(self, fight: JanusFight, viewer: Viewer) -> list[Line]:
        if not viewer.gm or (last := fight.state.last_exchange) is None:
            return []
        attacker, target = fight.find(last.attacker), fight.find(last.target)
        if attacker is None or target is None:
            return []
        totals = f"{last.attack} v {last.defence} ({signed(last.attack - last.defence)})"
        result = Span(count_boxes(last.boxes), "bad") if last.boxes else Span("miss", "dim")
        return [[Span(f"{attacker.name} → {target.name}: {totals} "), result]]

    def gauges(self, fight: JanusFight, fighter: Fighter) -> list[Gauge]:
        to_fall, levels = charts.boxes_to_fall(fight.rules), charts.levels_to_fall(fight.rules)
        penalty = charts.penalty(fight.rules, fighter).total
        tone: Tone = "bad" if penalty <= -3 else "warn" if penalty else "dim"
        boxes: Tone = "warn" if fighter.wounds else "dim"
        tired: Tone = "warn" if fighter.fatigue else "dim"
        return [
            Gauge(str(fighter.wounds), min(fighter.wounds, to_fall), to_fall, boxes),
            Gauge(f"{penalty:g}", penalty, tone=tone),
            Gauge(str(fighter.fatigue), min(fighter.fatigue, levels), levels, tired),
        ]

    def sheet(self, fight: JanusFight, fighter: Fighter, viewer: Viewer) -> list[Line]:
        rules = fight.rules
        pyramid, ladder = _pyramid(rules, fighter), _ladder(rules, fighter)
        # A small terminal shows only two lines, so the second holds both charts, flattened.
        flat = [
            Span(" ".join(boxes for boxes, _ in pyramid), "bad" if fighter.wounds else "dim"),
            Span("  " + "".join(mark for mark, _ in ladder), "warn" if fighter.fatigue else "dim"),
            Span(f"  penalty {charts.penalty(rules, fighter).total:g}"),
        ]
        return [
            _summary(rules, fighter),
            flat,
            *_stats(fighter),
            *_drawn(pyramid, ladder),
            *(line(note, "dim") for note in _notes(rules, fighter) if note),
        ]

    def wounds(self, fight: JanusFight, fighter: Fighter) -> list[str]:
        wounds = [f"{count_boxes(fighter.wounds)} of wounds"] if fighter.wounds else []
        fatigue = [f"{counted(fighter.fatigue, 'level')} of fatigue"] if fighter.fatigue else []
        return wounds + fatigue

    def severity(self, fight: JanusFight, fighter: Fighter) -> Severity:
        return severity_by_share(fighter.wounds, charts.boxes_to_fall(fight.rules))

    def links(self, fight: JanusFight, viewer: Viewer) -> list[Link]:
        return [
            Link(fighter.id, foe.id)
            for fighter in fight.fighters
            if fighter.takes_turns and (foe := fight.find(fighter.facing)) and foe.takes_turns
        ]

    def relation(self, fight: JanusFight, fighter: Fighter, other: Fighter) -> str:
        if fighter.side == other.side:
            return "allies"
        chance = hit_chance(fight.rules, fighter, other, attack_bonus(fight.rules, fighter))
        return f"{percent(chance)} to hit"


def _summary(rules: JanusRules, fighter: Fighter) -> Line:
    attack, defence = attack_bonus(rules, fighter).total, defence_bonus(rules, fighter).total
    weapon = fighter.weapon if fighter.armed else "unarmed"
    return line(f"attack {signed(attack)} · defence {signed(defence)} · {weapon}")


def _pyramid(rules: JanusRules, fighter: Fighter) -> list[tuple[str, str]]:
    """Each row's boxes, and what filling it brings."""
    labels = [*map(str, rules.wound_penalties), "down", "dead"]
    boxes = ("■" * fighter.wounds).ljust(charts.boxes_to_die(rules), "□")
    return [
        (boxes[charts.pyramid(row) : charts.pyramid(row + 1)], label)
        for row, label in enumerate(labels)
    ]


def _ladder(rules: JanusRules, fighter: Fighter) -> list[tuple[str, str]]:
    """Each rung's mark, and what it brings. Long-term marks fill first."""
    labels = [*map(str, rules.fatigue_penalties), "down"]
    marks = ("◆" * fighter.long_fatigue).ljust(fighter.fatigue, "●").ljust(len(labels), "○")
    return list(zip(marks, labels, strict=False))


def _drawn(pyramid: list[tuple[str, str]], ladder: list[tuple[str, str]]) -> list[Line]:
    lines: list[Line] = []
    for (boxes, harm), (mark, toll) in zip_longest(pyramid, ladder, fillvalue=("", "")):
        row = " ".join(boxes).center(2 * len(pyramid) - 1)
        wounds = Span(f"{row} {harm:>4}    ", "bad" if "■" in boxes else "dim")
        fatigue = Span(f"{mark} {toll:>4}", "warn" if mark in FATIGUE_KINDS else "dim")
        lines.append([wounds, fatigue, Span(f"  {FATIGUE_KINDS.get(mark, '')}", "dim")])
    return lines


def _stats(fighter: Fighter) -> list[Line]:
    """A line for each pair."""
    return [
        line("".join(f"{signed(fighter.stat(stat))} {stat:<15}" for stat in pair).rstrip())
        for pair in PAIRS
    ]


def _notes(rules: JanusRules, fighter: Fighter) -> list[str]:
    skills = [
        f"{skill} {signed(skill_bonus(rules, fighter, skill))} ({xp} xp)"
        for skill, xp in fighter.xp.items()
    ]
    traits = list(fighter.virtues)
    if fighter.player:
        spent = bananas_spent(rules, fighter).total
        traits.append(f"{spent:g} of {rules.building.bananas} bananas")
    recovery = []
    if needed := rest_needed(rules, fighter):
        minutes = max(1, round_up((needed - fighter.rested) / MINUTE))
        recovery.append(f"a level back after {duration(minutes * MINUTE)} of rest")
    if fighter.long_fatigue:
        recovery.append(f"needs {duration(sleep_needed(rules, fighter))} of sleep")
    return [" · ".join(parts) for parts in (skills, traits, recovery)]
