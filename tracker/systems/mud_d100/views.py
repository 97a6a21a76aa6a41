"""What the panes show."""

from collections.abc import Mapping

from tracker.engine import walking
from tracker.engine.numbers import figure, percent, round_down
from tracker.engine.severity import Severity, severity_by_share, worst
from tracker.engine.space.geometry import Point
from tracker.engine.views.elements import Column, Gauge, Line, Link, Marker, Span, Tone
from tracker.engine.views.game_views import Views
from tracker.engine.views.timeline_marks import WOUNDED
from tracker.engine.views.viewer import Viewer
from tracker.engine.walking import PRONE
from tracker.systems.mud_d100 import body
from tracker.systems.mud_d100.blood import rate_of, rounds_awake
from tracker.systems.mud_d100.fatigue import fatigue_limit, is_spent
from tracker.systems.mud_d100.odds import hit_chance
from tracker.systems.mud_d100.rules import D100Rules
from tracker.systems.mud_d100.sheet_text import sheet_of
from tracker.systems.mud_d100.skills import bout_of, physical_penalty, standing_foes
from tracker.systems.mud_d100.state import (
    STUNNED,
    D100Fight,
    D100State,
    Deed,
    Exchange,
    Fighter,
    Throw,
)
from tracker.systems.mud_d100.weapons import pick_weapon
from tracker.systems.mud_d100.words import REGIONS, Region

DEEDS: Mapping[Deed, Span] = {
    "strike": Span("×", "strong"),
    "miss": Span("o"),
    "walk": Span("→"),
    "stand": Span("↑"),
    "pickup": Span("↑"),
    "give": Span("↑"),
    "bind": Span("+", "good"),
    "breathe": Span("≈", "good"),
}
CRITICAL_TONES: Mapping[str, Tone] = {"CS": "good", "CF": "bad"}
# A caption sits beside its fighter, who would hide it.
CAPTION_OFFSET = 0.7
# No total of injuries fells anyone, so the scale of severity ends at this many times Endurance.
FELLING_INJURY = 2


def _is_yet_to_act(fight: D100Fight, fighter: Fighter) -> bool:
    order, turn = fight.state.order, fight.state.turn
    return turn not in order or fighter.id in order[order.index(turn) + 1 :]


def _shows(fighter: Fighter, label: str, viewer: Viewer) -> bool:
    return any(
        each.label == label and (viewer.gm or not each.secret) for each in fighter.conditions
    )


def _throw(throw: Throw | None, viewer: Viewer) -> list[Span]:
    if throw is None:
        return []
    tone = CRITICAL_TONES.get(throw.level, "strong")
    return [
        Span(f" {throw.roll}/{throw.target}" if viewer.gm else ""),
        Span(f" {throw.level}", tone),
    ]


def _exchange_lines(fight: D100Fight, exchange: Exchange, viewer: Viewer) -> list[Line]:
    attacker, defender = fight.find(exchange.attacker), fight.find(exchange.defender)
    if not (attacker and defender and viewer.sees(attacker) and viewer.sees(defender)):
        return []
    rolls = [
        Span(f"{attacker.name}:" if exchange.attack_throw else attacker.name),
        *_throw(exchange.attack_throw, viewer),
        Span(f" → {defender.name}"),
    ]
    if exchange.attack_throw:
        rolls += [Span(f" {exchange.defence}"), *_throw(exchange.defence_throw, viewer)]
    if exchange.stage == "over":
        return [rolls, [Span("; ".join(exchange.results), "warn")]] if viewer.gm else [rolls]
    if exchange.stage == "rolls":
        return [rolls]
    stages = ("attack", "defence", "location", "impact")
    steps = [
        Span(f"[{stage}] ", "accent") if stage == exchange.stage else Span(f"{stage} ", "dim")
        for stage in stages
    ]
    return [rolls, steps]


def _harm_at(fight: D100Fight, fighter: Fighter, region: Region) -> str:
    wounds = [wound for wound in fighter.wounds if wound.region == region]
    if len(wounds) == 1:
        return f"{region} {body.describe(fight.rules, wounds[0])}"
    flow = sum(body.flow_of(fight.rules, wound) for wound in wounds)
    text = f"{region} {body.injury_at(fighter, region)} in {len(wounds)} wounds"
    return f"{text}, bleeds {flow}" if flow else text


class D100Views(Views[D100State, Fighter, D100Rules]):
    unit = "metres"
    columns = (
        Column("Pen", 3, short_for="Physical penalty"),
        Column("Blood", 5, short_for="Blood to spare"),
        Column("Defence", 7),
        Column("Adv", 3, short_for="Tactical advantage"),
        Column("Foe", 3, short_for="Foes in reach", spare=True),
        Column("Inj", 3, short_for="Injury points", spare=True),
        Column("Fatigue", 7, spare=True),
        Column("Weapon", 10, spare=True),
    )
    legend: Mapping[str, str] = {
        WOUNDED: "wounded",
        "×": "strike",
        "o": "miss",
        "░": "stun",
        "▼": "bleeds out",
        "→": "move",
        "↑": "get up, take or give",
        "+": "bind",
        "≈": "rest",
        "CS CF": "critical success, failure",
        "MS MF": "marginal success, failure",
    }

    sheet = staticmethod(sheet_of)
    rings = staticmethod(walking.rings)

    def rounds_ahead(self, columns: int) -> int:
        return max(1, columns // 4)

    def fate(self, fight: D100Fight, fighter: Fighter, viewer: Viewer, number: int) -> Span:
        if not viewer.knows(fighter):
            return super().fate(fight, fighter, viewer, number)
        if points := fighter.struck.get(number):
            return Span(WOUNDED, "bad" if points > fight.rules.injuries.serious_above else "warn")
        left = rounds_awake(fight.rules, fighter)
        if left is not None and fighter.takes_turns and number == fight.state.round + max(0, left):
            return Span("▼", "bad")
        return Span(" ")

    def deed(self, fight: D100Fight, fighter: Fighter, viewer: Viewer, number: int) -> Span:
        if number in fighter.deeds:
            return DEEDS[fighter.deeds[number]]
        now = max(1, fight.state.round)
        next_turn = now if _is_yet_to_act(fight, fighter) else now + 1
        if (
            number == next_turn
            and fighter.takes_turns
            and _shows(fighter, STUNNED, viewer)
            and not fighter.recovering
        ):
            return Span("░", "warn")
        return super().deed(fight, fighter, viewer, number)

    def pending(self, fight: D100Fight, viewer: Viewer) -> list[Line]:
        state = fight.state
        queue = [(state.combatants[due.who], due.check) for due in state.due]
        due = [f"{who.name} {check}" for who, check in queue if viewer.sees(who)]
        return [[Span("To roll: ", "accent"), Span(", ".join(due))]] if due else []

    def last_exchange(self, fight: D100Fight, viewer: Viewer) -> list[Line]:
        exchange = fight.state.exchange
        return _exchange_lines(fight, exchange, viewer) if exchange else []

    def gauges(self, fight: D100Fight, fighter: Fighter) -> list[Gauge]:
        rules = fight.rules
        penalty, injury = -physical_penalty(fighter).total, body.injury(fighter)
        awake, rate = max(0, fighter.endurance - fighter.blood), rate_of(rules, fighter)
        tired: Tone = "bad" if is_spent(rules, fighter) else "plain"
        arms = pick_weapon(rules, fighter)
        advantaged = any(foe.takes_turns for id_ in fighter.advantage if (foe := fight.find(id_)))
        # Players see their own gauges, so the hidden are not counted.
        foes = sum(not foe.unseen for foe in standing_foes(fight, fighter))
        awake_text = f"{awake}↓" if rate > 0 else str(awake)
        fatigue_text = str(round_down(fighter.fatigue))
        return [
            Gauge(figure(-penalty), penalty, tone="warn" if injury else "plain"),
            Gauge(awake_text, awake, fighter.endurance, "bad" if rate else "plain"),
            Gauge(fighter.defence),
            Gauge("◆" if advantaged else "", tone="accent"),
            Gauge(str(foes), foes, tone="warn" if foes > 1 else "dim"),
            Gauge(str(injury), injury, tone="warn" if injury else "dim"),
            Gauge(fatigue_text, fighter.fatigue, fatigue_limit(rules, fighter), tired),
            Gauge(arms.name, tone="warn" if arms.bare else "plain"),
        ]

    def wounds(self, fight: D100Fight, fighter: Fighter) -> list[str]:
        regions = [region for region in REGIONS if body.injury_at(fighter, region)]
        harms = [_harm_at(fight, fighter, region) for region in regions]
        return [*harms, f"{fighter.blood} blood lost"] if fighter.blood else harms

    def severity(self, fight: D100Fight, fighter: Fighter) -> Severity:
        """A wound that calls for a shock roll is serious, and a limb that is useless is grave."""
        rules, limit = fight.rules, fighter.endurance
        if any(body.is_useless(rules, fighter, wound.region) for wound in fighter.wounds):
            return "grave"
        shocks = any(wound.points > rules.injuries.serious_above for wound in fighter.wounds)
        return worst(
            "serious" if shocks else "none",
            severity_by_share(body.injury(fighter), FELLING_INJURY * limit),
            severity_by_share(fighter.blood, limit),
        )

    def tags(self, fight: D100Fight, fighter: Fighter) -> list[str]:
        return ["bleeding"] if rate_of(fight.rules, fighter) else []

    def links(self, fight: D100Fight, viewer: Viewer) -> list[Link]:
        """Those who press whoever is acting, and whose wound is being bound."""
        active = fight.active
        pressing = (
            [Link(foe.id, active.id) for foe in standing_foes(fight, active)] if active else []
        )
        binding = [
            Link(fighter.id, fighter.binding, "good")
            for fighter in fight.fighters
            if fighter.binding and fighter.binding != fighter.id
        ]
        return pressing + binding

    def markers(self, fight: D100Fight, viewer: Viewer) -> list[Marker]:
        markers = []
        for fighter in filter(viewer.sees, fight.fighters):
            markers += [
                Marker(dropped.at, "/", f"{fighter.name}'s {dropped.weapon}")
                for dropped in fighter.dropped
            ]
            if fighter.takes_turns and _shows(fighter, PRONE, viewer):
                below = Point(fighter.x, fighter.y + CAPTION_OFFSET)
                markers.append(Marker(below, "_", f"{fighter.name} is prone"))
        return markers

    def relation(self, fight: D100Fight, fighter: Fighter, other: Fighter) -> str:
        if fighter.side == other.side or not fighter.takes_turns or other.status == "dead":
            return ""
        if not walking.reaches(fight, fighter, other):
            return "out of reach"
        bout = bout_of(fight, fighter, other)
        return f"{percent(hit_chance(fight, bout))} against {bout.defence}"
