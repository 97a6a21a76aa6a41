"""Age of Gezo on the screen: team blocks, Action pips, pressure and tiles."""

from collections.abc import Iterator, Mapping, Sequence

from tracker.engine.numbers import compact
from tracker.engine.severity import Severity, severity_by_share, worst
from tracker.engine.text import counted
from tracker.engine.views.elements import (
    Bullet,
    Column,
    Gauge,
    Line,
    Link,
    Marker,
    Ring,
    Span,
    Tone,
    line,
)
from tracker.engine.views.game_views import Unit, Views
from tracker.engine.views.timeline_marks import WOUNDED
from tracker.engine.views.viewer import PLAYERS, Viewer
from tracker.systems.gezo.damage.armour import sound_armour
from tracker.systems.gezo.damage.wounds import HOW_BAD, bearable, burden
from tracker.systems.gezo.defence.parries import parry_score
from tracker.systems.gezo.mobility.facing import ahead_of, facing_of, is_behind
from tracker.systems.gezo.mobility.run_plans import tiles_left
from tracker.systems.gezo.mobility.tiles import HALF_A_TILE, apart, tiles_between
from tracker.systems.gezo.offence.attack_means import basic_means, range_of
from tracker.systems.gezo.offence.attacks import readiest
from tracker.systems.gezo.offence.blows import blow_at, read
from tracker.systems.gezo.offence.coming_blows import restored
from tracker.systems.gezo.rules import GezoRules
from tracker.systems.gezo.sheet import FLYING, Fighter
from tracker.systems.gezo.state import GezoFight, GezoState
from tracker.systems.gezo.stats import stat
from tracker.systems.gezo.techniques.form import TechniqueForm
from tracker.systems.gezo.turns.actions import SLOTS
from tracker.systems.gezo.views import post_text, sheet_text
from tracker.systems.gezo.views.public_reserves import without_traps
from tracker.systems.gezo.words import COMPASS, Pool, gravity

MARKS = {
    "×": Span("×", "good"),
    "!": Span(WOUNDED, "bad"),
    "-": Span(WOUNDED, "warn"),
    "·": Span("·", "dim"),
    "*": Span("*", "accent"),
}
FACING_ARROWS = dict(zip(COMPASS, "⇒⇘⇓⇙⇐⇖⇑⇗", strict=True))
MOST_PIPS = 3

PendingLine = tuple[str, Tone, list[Fighter]]  # With those whom it would give away.


class GezoViews(Views[GezoState, Fighter, GezoRules]):
    unit = "tiles"
    columns = (
        Column("Rfx", 4, short_for="Reflex, under pressure"),
        Column("Par", 3, short_for="Parry"),
        Column("Dmg", 3, short_for="Points of wounds"),
        Column("Phy", 3, short_for="Physical reserve"),
        Column("Spi", 3, short_for="Spiritual reserve"),
        Column("Pain", 4, short_for="Pain tolerance", spare=True),
        Column("Arm", 4, short_for="Armour's hit points", spare=True),
        Column("Fate", 4, short_for="Fate Rejections", spare=True),
    )
    legend: Mapping[str, str] = {
        WOUNDED: "wounded",
        "×": "hit",
        "o": "miss",
        "▓": "acting side",
        "●": "Action",
        "○": "used",
        "~": "feint",
        "*": "technique",
        "→": "move",
        "↑": "jump",
        "PS": "free slots",
        "".join(FACING_ARROWS.values()): "facing",
        "◇": "no attacks",
        "▒": "to come",
        "░": "has acted",
    }

    record_forms: Mapping[str, TechniqueForm] = {"techniques": TechniqueForm()}

    as_it_seems = staticmethod(without_traps)
    sheet = staticmethod(sheet_text.sheet)

    def map_unit(self, fight: GezoFight) -> Unit | None:
        return self.unit if fight.rules.distance else None

    def timeline_heading(self, fight: GezoFight, width: int) -> Line:
        return line(" Act  past", "dim")

    def timeline(self, fight: GezoFight, fighter: Fighter, viewer: Viewer, width: int) -> Line:
        if fighter.takes_turns and (countdown := _countdown(fight, fighter, viewer)):
            return [_block(fight, fighter), Span(countdown[: width - 1], "warn")]
        # What is left of a turn would tell the players when an Action went on a Trap.
        known = viewer.knows(fighter) and fighter.takes_turns
        spans = [_block(fight, fighter), *(_economy(fighter) if known else [Span(" " * 4)])]
        has_facing = fighter.present and fight.rules.distance
        spans.append(Span(FACING_ARROWS[facing_of(fight, fighter)] if has_facing else " "))
        room = width - sum(len(span.text) for span in spans)
        return spans + _past(fighter, viewer)[-room:]

    def usual_answers(self, fight: GezoFight, fighter: Fighter) -> Sequence[str]:
        """From escaping the blow to taking it."""
        escaping = ["dodge", "step", "evade", "parry", "safeguard"]
        return [*escaping, "graze", "block", "redirect", "clash", "trade", "take"]

    def pending(self, fight: GezoFight, viewer: Viewer) -> list[Line]:
        return [
            line(text, tone)
            for text, tone, involved in (*_blows(fight), *_pending(fight, viewer))
            if all(map(viewer.sees, involved))
        ]

    def coming(self, fight: GezoFight, seeming: GezoFight) -> list[Bullet]:
        return post_text.coming_blows(fight) + [
            Bullet(text)
            for text, _, involved in _pending(seeming, PLAYERS)
            if all(map(PLAYERS.sees, involved))
        ]

    def is_by_post(self, fight: GezoFight) -> bool:
        return fight.rules.posts

    def gauges(self, fight: GezoFight, fighter: Fighter) -> list[Gauge]:
        pressure = max(fighter.pressure.values(), default=0)
        reflex = compact(max(0.0, stat(fight, fighter, "reflex").total - pressure))
        parry = parry_score(fight, fighter).total
        carried, limit = burden(fighter), bearable(fight, fighter)
        armour_hp = sum(armour.hp for armour in sound_armour(fighter))
        return [
            Gauge(f"{reflex}↓", tone="warn") if pressure else Gauge(reflex),
            Gauge(compact(parry), parry, tone="warn" if fighter.parry_wear else "plain"),
            Gauge(compact(carried), min(carried, limit), limit, "warn" if carried else "dim"),
            _pool(fighter, "physical"),
            _pool(fighter, "spiritual"),
            _pool(fighter, "pain"),
            Gauge(compact(armour_hp), armour_hp),
            Gauge(str(fighter.fate), fighter.fate),
        ]

    def wounds(self, fight: GezoFight, fighter: Fighter) -> list[str]:
        worst_first = sorted(fighter.wounds, key=lambda wound: -gravity(wound.severity))
        return [sheet_text.describe_wound(fight, fighter, wound) for wound in worst_first]

    def severity(self, fight: GezoFight, fighter: Fighter) -> Severity:
        """By the worst wound, or by how near all of them come to a knockout."""
        if not fighter.wounds:
            return "none"
        by_burden = severity_by_share(burden(fighter), bearable(fight, fighter))
        return worst(by_burden, *(HOW_BAD[wound.severity] for wound in fighter.wounds))

    def rings(self, fight: GezoFight, fighter: Fighter, viewer: Viewer) -> list[Ring]:
        if not (fight.rules.distance and viewer.knows(fighter) and fighter.present):
            return []
        means = basic_means(fight, fighter)[0]
        rings = [Ring(fighter.at, range_of(fight, fighter, means) + HALF_A_TILE, means.name)]
        if left := tiles_left(fight, fighter):
            rings.append(Ring(fighter.at, left + HALF_A_TILE, "movement", "range"))
        return rings

    def links(self, fight: GezoFight, viewer: Viewer) -> list[Link]:
        state = fight.state
        links = [Link(hold.holder, hold.held, "accent") for hold in state.holds]
        for struggle in state.struggles:
            first, second = struggle.techniques
            links.append(Link(first, second, "bad"))
        if state.incoming:
            links.append(Link(state.incoming.attacker, state.incoming.target))
        pairs = dict.fromkeys((each.attacker, each.target) for each in state.coming)
        return links + [Link(attacker, target) for attacker, target in pairs]

    def markers(self, fight: GezoFight, viewer: Viewer) -> list[Marker]:
        if not fight.rules.distance:
            return []
        markers = [Marker(thing.at, "■", thing.name) for thing in fight.state.things]
        for fighter in filter(viewer.sees, fight.fighters):
            markers += [Marker(at, "/", name) for name, at in fighter.hurled.items()]
        active = fight.active
        if active and viewer.sees(active) and _stands_clear(fight, active, viewer):
            facing = facing_of(fight, active)
            markers.append(Marker(ahead_of(active.at, facing), FACING_ARROWS[facing], "facing"))
        for trap in fight.state.traps:
            if trap.at and (viewer.gm or trap.owner in viewer.own):
                markers.append(Marker(trap.at, "◇", f"{trap.technique.name} (secret)"))
        return markers

    def relation(self, fight: GezoFight, fighter: Fighter, other: Fighter) -> str:
        if fighter.side == other.side:
            return ""
        incoming = fight.state.incoming
        if incoming and {incoming.attacker, incoming.target} == {fighter.id, other.id}:
            return incoming.band
        if not (fighter.present and other.present):
            return ""
        means = readiest(fight, fighter, other)[0]
        reading = read(fight, blow_at(fight, fighter, other, means))
        if fight.rules.distance and apart(fighter, other) > range_of(fight, fighter, means):
            return f"{reading} if in reach"
        return f"{reading}, behind" if is_behind(fight, fighter, other) else str(reading)


def _stands_clear(fight: GezoFight, fighter: Fighter, viewer: Viewer) -> bool:
    """In a crowd, an arrow on the map would be pushed aside and read as a neighbour's."""
    ahead = ahead_of(fighter.at, facing_of(fight, fighter))
    others = (each for each in fight.fighters if each is not fighter and viewer.sees(each))
    return all(tiles_between(each.at, ahead) > 1 for each in others)


def _pool(fighter: Fighter, pool: Pool) -> Gauge:
    left, full = fighter.left_in(pool), fighter.size_of(pool)
    return Gauge(compact(left), left, full, "plain" if left < full else "dim")


def _past(fighter: Fighter, viewer: Viewer) -> list[Span]:
    """What they lately did and suffered, but for the wounds that the viewer did not read of."""
    was_told = [viewer.gm or bool(time.public_when) for time in fighter.wound_times]
    latest_first = []
    for mark in reversed(fighter.marks[0 if viewer.plays(fighter) else fighter.fogged_marks :]):
        span = MARKS.get(mark, Span(mark))
        if span.text != WOUNDED or not was_told or was_told.pop():
            latest_first.append(span)
    return latest_first[::-1]


def _block(fight: GezoFight, fighter: Fighter) -> Span:
    """Down the left edge these join into a block for each team."""
    if not fighter.takes_turns or fight.active is None:
        return Span(" ")
    if fighter.acted:
        return Span("░", "dim")
    return Span("▓", "accent") if fighter.side == fight.active.side else Span("▒", "dim")


def _economy(fighter: Fighter) -> list[Span]:
    """The Actions and technique slots of the current or the coming turn."""
    left, turn = fighter.actions_left, fighter.turn
    pips = ("◇" if turn.no_offence else "●") * left + "○" * (fighter.actions - left)
    if fighter.actions > MOST_PIPS:
        pips = f"{left}{pips[0]}"
    used = [slot for slot in SLOTS if slot in turn.slots]
    used += [slot for slot in SLOTS if slot not in used][: turn.slots.count("either")]
    slots = "".join("·" if slot in used else slot[0].upper() for slot in SLOTS)
    return [Span(pips.ljust(2), "bad" if turn.no_offence else "plain"), Span(slots, "dim")]


def _countdown(fight: GezoFight, fighter: Fighter, viewer: Viewer) -> str:
    rules = fight.rules
    if fighter.joins_in:
        return f"joins {fighter.joins_in}"
    if fighter.breathless:
        return f"no air {rules.mobility.drowning + 1 - fighter.breathless}"
    if fighter is fight.active and viewer.knows(fighter):
        return ""
    if fighter.status == "fleeing":
        return f"clear {fighter.eluded or 0}/{rules.encounters.eluding}"
    if fighter.altitude:
        return f"{'flies' if fighter.has(FLYING) else 'falls'} {fighter.altitude}"
    return ""


def _blows(fight: GezoFight) -> Iterator[PendingLine]:
    state, everyone = fight.state, fight.state.combatants
    if state.incoming:
        pair = [everyone[state.incoming.attacker], everyone[state.incoming.target]]
        yield f"{pair[0].name} → {pair[1].name}: {state.incoming.what}", "warn", pair
    for coming in state.coming:
        blow = restored(fight, coming)
        pair = [blow.attacker, blow.target]
        what = f"{blow.means.noun} at the {blow.region}"
        yield f"{pair[0].name} → {pair[1].name}: {what}, to come", "warn", pair


def _pending(fight: GezoFight, viewer: Viewer) -> Iterator[PendingLine]:
    state, everyone, active = fight.state, fight.state.combatants, fight.active
    if active and (riposte := active.turn.riposte):
        foe = everyone[riposte.target]
        # Its size is the difference of two parry scores, and so gives the foe's away.
        size = f": Reflex -{riposte.penalty}" if viewer.gm else ""
        yield f"{active.name} has a Riposte on {foe.name}{size}", "good", [active, foe]
    if active and active.turn.no_offence:
        yield f"{active.name} {active.turn.no_offence}", "warn", [active]
    if active and active.altitude:
        yield f"{active.name} is {counted(active.altitude, 'tile')} up", "plain", [active]
    for struggle in state.struggles:
        pair = [everyone[id_] for id_ in struggle.techniques]
        yield f"{pair[0].name} and {pair[1].name} are locked in a struggle", "bad", pair
    for hold in state.holds:
        pair = [everyone[hold.holder], everyone[hold.held]]
        tiring = f" (grip -{hold.strain})" if viewer.gm and hold.strain else ""
        yield f"{pair[0].name} holds {pair[1].name} by the {hold.region}{tiring}", "accent", pair
