"""How a body is shown, in every edition."""

from collections.abc import Mapping, Sequence

from tracker.engine.dice.sums import Sum
from tracker.engine.fight import Fight
from tracker.engine.numbers import duration, figure, percent
from tracker.engine.severity import Severity
from tracker.engine.text import counted
from tracker.engine.views.choices import Preview
from tracker.engine.views.elements import Column, Gauge, Line, Marker, Span, Tone, line
from tracker.engine.views.game_views import Views
from tracker.engine.views.timeline_marks import FALLEN, WOUNDED
from tracker.engine.views.viewer import Viewer
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.burdens import describe_burden
from tracker.systems.wojac.common.heights import is_hard_fall, rise_to
from tracker.systems.wojac.common.metabolism import aerobic_limit, describe_boost, lactate_reserve
from tracker.systems.wojac.common.reach import is_last_resort
from tracker.systems.wojac.common.sheet import B, Body, BodyFight, R, S
from tracker.systems.wojac.common.strike_words import answer_for
from tracker.systems.wojac.common.strikes import favourite, has_line, strikes_with
from tracker.systems.wojac.common.tables import BodyRules
from tracker.systems.wojac.common.terrain import height_of, what_parts
from tracker.systems.wojac.common.wounds import describe_wounds, severity_of

POOL_COLUMNS = (
    Column("PCr", 3, "pips", short_for="Phosphocreatine"),
    Column("Lact", 4, short_for="Lactate reserve"),
    Column("Glyc", 4, short_for="Glycogen"),
    Column("Str", 3, short_for="Strength", spare=True),
    Column("Mot", 3, short_for="Motor control", spare=True),
)
RUNNING_LOW = 1 / 4
TIMELINE_TONES: dict[str, Tone] = {
    "·": "dim",
    "░": "dim",
    "!": "warn",
    "f": "warn",
    "▼": "bad",
    "×": "good",
    FALLEN: "bad",
    WOUNDED: "bad",
    "▶": "accent",
}


class BodyViews(Views[S, B, R]):
    unit = "metres"

    def severity(self, fight: Fight[S, B, R], fighter: B) -> Severity:
        return severity_of(fighter)

    def wounds(self, fight: Fight[S, B, R], fighter: B) -> list[str]:
        return describe_wounds(fighter)

    def usual_answers(self, fight: Fight[S, B, R], fighter: B) -> Sequence[str]:
        """Each blow at its usual aim, the favourite first; their other aims; and then wrestling."""
        rules, abilities = fight.rules, abilities_of(fight.rules, fighter)
        blows = [way for way in abilities.means if way.family]
        wrestling = [way for way in abilities.means if not way.family]
        wrestling.sort(key=lambda way: way.is_at_gear)
        usual = [favourite(rules, fighter, [way]) for way in blows]
        strikes = [favourite(rules, fighter, blows)] if blows else []
        strikes += [*usual, *strikes_with(rules, [*blows, *wrestling])]
        return [answer_for(strike, abilities) for strike in strikes]

    def markers(self, fight: Fight[S, B, R], viewer: Viewer) -> list[Marker]:
        return [Marker(thing.at, "◇", thing.item) for thing in fight.state.dropped]

    def relation(self, fight: Fight[S, B, R], fighter: B, other: B) -> str:
        if not has_line(fight, fighter, other, abilities_of(fight.rules, fighter).means[0]):
            is_walled = what_parts(fight, fighter.at, other.at) == "wall"
            return "behind a wall" if is_walled else "on another level"
        if not other.takes_turns or other.side == fighter.side:
            return ""
        distance = fighter.distance_to(other) - 0.001
        mine, theirs = abilities_of(fight.rules, fighter), abilities_of(fight.rules, other)
        if (main := mine.means[0]).is_missile and distance > max(mine.reach, theirs.reach):
            return "in range" if main.span.holds(distance) else "out of range"
        if distance <= theirs.reach:
            return "in each other's reach" if distance <= mine.reach else "outreached"
        if distance <= mine.reach:
            return "in reach, and safe"
        return "within a lunge" if distance <= theirs.lunge_reach else "out of reach"


def pool_gauges(rules: BodyRules, body: Body) -> list[Gauge]:
    """One for each of POOL_COLUMNS."""
    abilities, metabolism = abilities_of(rules, body), rules.metabolism
    pcr_tone: Tone = "accent" if body.pcr_in_force else "plain"
    return [
        Gauge(str(body.pcr), body.pcr, metabolism.pcr_reserve, pcr_tone),
        _store(body.lactate, lactate_reserve(rules, body), body.lactate_spent),
        _store(body.glycogen, metabolism.glycogen_store, body.glycogen_spent),
        Gauge(figure(abilities.strength.total), abilities.strength.total),
        Gauge(figure(abilities.motor.total), abilities.motor.total),
    ]


def _store(left: int, full: int, spent: int) -> Gauge:
    """What this fight has spent of a store, until what is left matters more."""
    if left < full * RUNNING_LOW:
        return Gauge(_in_brief(left, 4), left, full, "warn" if left else "bad")
    return Gauge(f"↓{_in_brief(spent, 3)}" if spent else "-", left, full, "dim")


def _in_brief(points: int, width: int) -> str:
    return str(points) if len(str(points)) <= width else f"{figure(points / 1000, 0)}k"


def sheet_lines(fight: BodyFight, body: Body, pace: str, rows: list[tuple[str, str]]) -> list[Line]:
    """The sheet, with the edition's words for speed and its own labelled rows."""
    rules, abilities = fight.rules, abilities_of(fight.rules, body)
    height = height_of(fight, body)
    weapons = [*(_in_hand(rules, body, name) for name in body.wields), *body.natural]
    first = [Span(", ".join(weapons) or "unarmed", "strong")]
    is_out = body.status == "unconscious" and body.out_for
    waking = [f"wakes in {duration(body.out_for)}"] if is_out else []
    if troubles := [*waking, *describe_wounds(body)]:
        first += [Span(" · "), Span(", ".join(troubles), "bad")]
    elif (main := abilities.means[0]).is_missile:
        first.append(Span(f" · range {figure(main.span.far)} m · {pace}"))
    else:
        first.append(Span(f" · reach {abilities.reach:.1f} m · {pace}"))
    scores = [
        _score("Str", abilities.strength, body.strength),
        _score("Motor", abilities.motor, body.motor),
        _score("Melee", abilities.melee, body.melee),
        *_chief_cause(body, abilities),
    ]
    checks = f"endurance {abilities.grit('endurance')} · willpower {abilities.grit('willpower')}"
    rows = [
        ("Checks", checks),
        ("Body", body.anatomy.describe()),
        ("Bears", describe_burden(fight, body)),
        ("Stands", _up_or_down(height) if height else ""),
        ("Reach", _reaches(abilities)),
        *rows,
        *_stores(rules, body, abilities),
    ]
    labelled = [[Span(f"{label:<7}  ", "dim"), Span(text)] for label, text in rows if text]
    return [first, line(" · ".join(scores)), *labelled]


def _in_hand(rules: BodyRules, body: Body, name: str) -> str:
    if name not in rules.weapons or not rules.weapons[name].reload:
        return name
    return f"{name} ({'empty, ' if name in body.unloaded else ''}{body.ammunition} spare)"


def _up_or_down(metres: float) -> str:
    return f"{figure(abs(metres))} m {'up' if metres > 0 else 'down'}"


def _score(label: str, now: Sum, sheet: int) -> str:
    return f"{label} {sheet}" if now.total == sheet else f"{label} {sheet}→{figure(now.total)}"


def _chief_cause(body: Body, abilities: Abilities) -> list[str]:
    """A word for why the scores are not the sheet's, if there is one."""
    causes = {
        "boosted": bool(body.boosts),
        "halved": body.conserving or bool(abilities.limbs_lost("lung")),
        "starving": abilities.build.starved > 0,
        "loaded": abilities.motor.total < body.motor,
    }
    return [cause for cause, is_so in causes.items() if is_so][:1]


def _reaches(abilities: Abilities) -> str:
    reaches: dict[str, float] = {}
    for way in abilities.means:
        if way.family and way.attack != "finger" and not is_last_resort(way):
            reaches.setdefault(way.attack, way.span.far)
    return " · ".join(f"{attack} {far:.1f} m" for attack, far in reaches.items())


def _stores(rules: BodyRules, body: Body, abilities: Abilities) -> list[tuple[str, str]]:
    boosts = [f"{describe_boost(each)} for {duration(each.left)}" for each in body.boosts]
    debt = f" · debt {body.glycogen_debt}" if body.glycogen_debt else ""
    spent = f" · {body.glycogen_spent} spent in this fight" if body.glycogen_spent else ""
    good, bad = (points / rules.fat.points_per_kg for points in (body.good_fat, body.bad_fat))
    fat = f"{good:.1f} kg good · {bad:.1f} kg bad" if body.bad_fat else f"{good:.1f} kg"
    if body.fat_debt:
        fat += f" · {body.fat_debt} points short"
    aerobic = counted(max(0, int(aerobic_limit(rules, body) - body.exertion)), "more round")
    torque = f"torque {abilities.torque.total:.0f} of {abilities.max_torque.total:.0f}"
    reserve = f"{body.lactate} of {lactate_reserve(rules, body)}"
    return [
        ("Boosts", " · ".join(boosts)),
        ("Load", f"{percent(abilities.load)} · {torque}"),
        ("Wears", ", ".join(body.armour)),
        ("Carries", ", ".join(body.carries)),
        ("PCr", _pcr_left(rules, body)),
        ("Lactate", f"{reserve} · {body.lactate_threshold(rules)} a round"),
        ("Energy", f"{body.glycogen} glycogen{spent}{debt}"),
        ("Fat", fat),
        ("Effort", "conserving" if body.conserving else f"aerobic for {aerobic}"),
    ]


def _pcr_left(rules: BodyRules, body: Body) -> str:
    """Nothing is said of a full reserve."""
    metabolism = rules.metabolism
    if body.pcr >= metabolism.pcr_reserve or body.status == "dead":
        return ""
    wait = duration(max(0, metabolism.pcr_seconds - body.pcr_waited))
    return f"{body.pcr} of {metabolism.pcr_reserve} · the next returns in {wait}"


def with_landing(fight: BodyFight, jumper: Body, jump: Preview) -> Preview:
    """A jump's preview, with how much higher or lower it lands."""
    if not jump.path or not (rise := rise_to(fight, jumper, jump.path[-1])):
        return jump
    warnings = [jump.warning, "a hard fall" if is_hard_fall(fight, jump.path[-1], -rise) else ""]
    text = f"{jump.text} · {_up_or_down(rise)}"
    return jump._replace(text=text, warning=", and ".join(filter(None, warnings)))


def odds_lines(chances: Mapping[str, float], target: Body) -> list[str]:
    """Each outcome of a hit that is likely enough to matter."""
    return [
        f"{percent(chance):>9}  {' '.join(map(target.anatomy.name_of, name.split('_')))}"
        for name, chance in chances.items()
        if name not in ("hit", "miss") and chance >= 0.0005
    ]
