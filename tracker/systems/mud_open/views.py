"""What the panes show."""

from collections.abc import Mapping

from tracker.engine import walking
from tracker.engine.dice.sums import Sum
from tracker.engine.numbers import figure, percent, signed
from tracker.engine.severity import Severity, severity_by_share
from tracker.engine.views.elements import Column, Gauge, Line, Link, Span, Tone, line
from tracker.engine.views.game_views import Views
from tracker.engine.views.timeline_marks import WOUNDED
from tracker.engine.views.viewer import Viewer
from tracker.systems.mud_open.attacks import formula
from tracker.systems.mud_open.bonuses import defence, offence
from tracker.systems.mud_open.environment import footing_at
from tracker.systems.mud_open.odds import odds_of
from tracker.systems.mud_open.rules import OpenRules
from tracker.systems.mud_open.state import Deed, Fighter, OpenFight, OpenState

DEEDS: Mapping[Deed, Span] = {
    "hit": Span("×", "good"),
    "glance": Span("=", "warn"),
    "miss": Span("o"),
    "stand": Span("↑"),
    "walk": Span("→"),
}


def _against(now: float, usual: float) -> Tone:
    if now == usual:
        return "plain"
    return "good" if now > usual else "warn"


def _becomes(now: float, usual: float) -> list[Span]:
    return [] if now == usual else [Span(" → "), Span(figure(now), _against(now, usual))]


def _usual_db(fight: OpenFight, fighter: Fighter) -> int:
    return fighter.db + fighter.agility * fight.rules.agility_factor


def _working(total: Sum, fighter: Fighter, viewer: Viewer) -> list[Line]:
    """A line for each modifier. A player sees the size of a secret one, but not its cause."""
    secrets = [each.label for each in fighter.conditions if each.secret and not viewer.gm]
    lines: list[Line] = []
    for label, value, _ in total.terms[1:]:
        cause = "something unseen" if any(word in secrets for word in label.split()) else label
        amount = Span(f"{signed(value):>5} ", _against(value, 0))
        lines.append([Span(total.terms[0].label, "dim"), amount, Span(cause)])
    return lines


class OpenViews(Views[OpenState, Fighter, OpenRules]):
    unit = "metres"
    columns = (
        Column("HP", 3, short_for="Hit points"),
        Column("Health", 6, "bar"),
        Column("OB", 3, short_for="Offensive bonus"),
        Column("DB", 3, short_for="Defensive bonus"),
        Column("Arm", 3, short_for="Armour", spare=True),
        Column("Walk", 4, short_for="Metres left to walk", spare=True),
    )
    legend: Mapping[str, str] = {
        WOUNDED: "wounded",
        "×": "hit",
        "o": "miss",
        "=": "no harm",
        "→": "move",
        "↑": "stand",
        "░": "condition",
    }

    rings = staticmethod(walking.rings)

    def rounds_ahead(self, columns: int) -> int:
        return columns // 3

    def deed(self, fight: OpenFight, fighter: Fighter, viewer: Viewer, number: int) -> Span:
        if number in fighter.deeds:
            return DEEDS[fighter.deeds[number]]
        if fighter.conditions and fighter.takes_turns and viewer.knows(fighter):
            state = fight.state
            known = [each for each in fighter.conditions if viewer.gm or not each.secret]
            ends = max((each.until or 0 for each in known), default=0)
            begins = state.seconds + (number - max(1, state.round)) * fight.rules.round_seconds
            if state.seconds <= begins < ends:
                return Span("░", "warn")
        return super().deed(fight, fighter, viewer, number)

    def last_exchange(self, fight: OpenFight, viewer: Viewer) -> list[Line]:
        blow = fight.state.last_blow
        if blow is None or not viewer.gm:
            return []
        attacker, target = fight.find(blow.attacker), fight.find(blow.target)
        if attacker is None or target is None:
            return []
        lines: list[Line] = [[Span(f"{attacker.name}: ", "strong"), Span(formula(blow))]]
        if blow.damage is not None:
            first, *rest = blow.damage.terms
            working = "".join(f" {signed(term.value)} {term.label}" for term in rest)
            taken = Span(f"{target.name} takes {blow.damage.total:g}", "bad")
            lines.append([taken, Span(f": {first.value:g}{working}")])
        return lines

    def gauges(self, fight: OpenFight, fighter: Fighter) -> list[Gauge]:
        ob, db = offence(fight, fighter).total, defence(fight, fighter).total
        share = fighter.hp / fighter.max_hp
        health: Tone = "good" if share > 2 / 3 else "warn" if share > 1 / 3 else "bad"
        return [
            Gauge(str(fighter.hp), fighter.hp, tone=health),
            Gauge(percent(share), fighter.hp, fighter.max_hp, health),
            Gauge(figure(ob), ob, tone=_against(ob, fighter.ob)),
            Gauge(figure(db), db, tone=_against(db, _usual_db(fight, fighter))),
            Gauge(str(fighter.armour), fighter.armour),
            Gauge(figure(walking.metres_left(fight, fighter), 1)),
        ]

    def sheet(self, fight: OpenFight, fighter: Fighter, viewer: Viewer) -> list[Line]:
        ob, db = offence(fight, fighter), defence(fight, fighter)
        footing = footing_at(fight, fighter.at)
        agility = signed(_usual_db(fight, fighter) - fighter.db) if fighter.agility else ""
        ground = [*footing.kinds]
        if footing.height:
            ground.append(f"height {figure(footing.height)}")
        if footing.sheltered:
            ground.append("sheltered")
        return [
            [
                Span(f"OB {fighter.ob}"),
                *_becomes(ob.total, fighter.ob),
                Span(f" · DB {fighter.db}{agility}"),
                *_becomes(db.total, _usual_db(fight, fighter)),
                Span(f" · {', '.join(ground) or 'open ground'}"),
            ],
            line(
                f"{fighter.weapon} ({fighter.size}) · damage {fighter.damage} · "
                f"armour {fighter.armour}"
            ),
            line(f"Hit points {fighter.hp} of {fighter.max_hp} · Agility {fighter.agility:+}"),
            line(f"Pace {figure(fighter.pace)} m · reach {figure(fighter.reach)} m"),
            *_working(ob, fighter, viewer),
            *_working(db, fighter, viewer),
        ]

    def wounds(self, fight: OpenFight, fighter: Fighter) -> list[str]:
        lost = fighter.max_hp - fighter.hp
        return [f"{lost} of {fighter.max_hp} hit points lost"] if lost else []

    def severity(self, fight: OpenFight, fighter: Fighter) -> Severity:
        return severity_by_share(fighter.max_hp - fighter.hp, fighter.max_hp)

    def links(self, fight: OpenFight, viewer: Viewer) -> list[Link]:
        blow = fight.state.last_blow
        return [Link(blow.attacker, blow.target, "bad" if blow.damage else "dim")] if blow else []

    def relation(self, fight: OpenFight, fighter: Fighter, other: Fighter) -> str:
        if fighter.side == other.side or not (fighter.takes_turns and other.takes_turns):
            return ""
        rise = footing_at(fight, fighter.at).height - footing_at(fight, other.at).height
        chance = percent(odds_of(fight, fighter, other).hit)
        if not walking.reaches(fight, fighter, other):
            return f"{chance} to hit if in reach"
        whence = f" from {'above' if rise > 0 else 'below'}" if rise else ""
        return f"{chance} to hit{whence}"
