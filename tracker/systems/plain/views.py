"""What the panes show: a gauge for each pool, the sheet, and the rounds or the speed chart."""

from collections.abc import Mapping

from tracker.facade import (
    WOUNDED,
    Column,
    Gauge,
    Line,
    Ring,
    Severity,
    Span,
    Tone,
    Viewer,
    Views,
    as_if,
    figure,
    line,
    listing,
    severity_by_share,
    walking,
    wounded_at,
)
from tracker.systems.plain import chart, pools
from tracker.systems.plain.actions import actions_of
from tracker.systems.plain.fighter import Fighter, PlainState
from tracker.systems.plain.initiative import own_dice
from tracker.systems.plain.published import METRES_A_FOOT
from tracker.systems.plain.rules import Game, PlainFight, SheetField

MOST_PIPS = 8
WIDEST_HEADING = 8
ACTS, HAS_ACTED = "●", "○"
TONES: Mapping[Severity, Tone] = {"serious": "warn", "grave": "bad"}


class PlainViews(Views[PlainState[Fighter], Fighter, Game]):
    unit = "metres"

    def __init__(self, game: Game | None = None) -> None:
        if game:
            self.columns, self.in_feet = _columns(game), game.feet

    def has_map(self, fight: PlainFight) -> bool:
        return fight.rules.map or bool(fight.state.terrain)

    def gauges(self, fight: PlainFight, fighter: Fighter) -> list[Gauge]:
        game = fight.rules
        health, *others = (_gauge(fighter, pool) for pool in _health_first(game))
        shown = [name for name, field in game.fields.items() if field.column]
        return [
            health._replace(tone=TONES.get(self.severity(fight, fighter), "plain")),
            *others,
            *(Gauge(_as_text(getattr(fighter, name))) for name in shown),
            Gauge("-" if fighter.count is None else figure(fighter.count), tone="dim"),
        ]

    def sheet(self, fight: PlainFight, fighter: Fighter, viewer: Viewer) -> list[Line]:
        """The actions come second, since a small terminal shows little more."""
        game = fight.rules
        figures = [
            pools.reading(game, fighter, pool)
            for pool in _health_first(game)
            if pools.most(fighter, pool) or pool == game.health
        ]
        fields = [(field, getattr(fighter, name)) for name, field in game.fields.items()]
        figures += [_brief(field, value) for field, value in fields if field.kind != "text"]
        figures += [f"Init {own_dice(game, fighter)}", f"Pace {_pace(game, fighter)}"]
        if game.clock == "chart":
            figures.append(f"acts in {listing(map(str, chart.segments_of(game, fighter)))}")
        texts = [(field.title, value) for field, value in fields if field.kind == "text"]
        return [
            line(" · ".join(filter(None, figures))),
            *(
                [Span(name, "strong"), Span(f" {text}")]
                for name, text in actions_of(fighter).items()
            ),
            *([Span(f"{title} ", "dim"), Span(text)] for title, text in texts if text),
            *(line(note.strip(), "dim") for note in fighter.notes.split(";") if note.strip()),
        ]

    def tags(self, fight: PlainFight, fighter: Fighter) -> list[str]:
        game = fight.rules
        tags = ["down"] if fighter.takes_turns and fighter.number(game.health) == 0 else []
        if extra := pools.temporary(game, fighter, game.health):
            tags.append(f"+{extra} temp")
        return tags

    def wounds(self, fight: PlainFight, fighter: Fighter) -> list[str]:
        health = fight.rules.health
        lost = pools.most(fighter, health) - fighter.number(health)
        return [f"{lost} damage"] if lost else []

    def severity(self, fight: PlainFight, fighter: Fighter) -> Severity:
        most = pools.most(fighter, fight.rules.health)
        return severity_by_share(most - fighter.number(fight.rules.health), most)

    def rings(self, fight: PlainFight, fighter: Fighter, viewer: Viewer) -> list[Ring]:
        return walking.rings(fight, fighter, viewer) if self.has_map(fight) else []

    def relation(self, fight: PlainFight, fighter: Fighter, other: Fighter) -> str:
        return "in reach" if self.has_map(fight) and walking.reaches(fight, fighter, other) else ""


class ChartViews(PlainViews):
    """The timeline has a column for each segment of the round."""

    legend: Mapping[str, str] = {ACTS: "will act", HAS_ACTED: "has acted", WOUNDED: "wounded"}

    def as_it_seems(self, fight: PlainFight, viewer: Viewer) -> PlainFight:
        if fight.active is None or not fight.active.unseen:
            return fight
        segment, turn = chart.turn_in_sight(fight)
        return as_if(fight, segment=segment, turn=turn)

    def clock(self, fight: PlainFight) -> str:
        return f"{super().clock(fight)} · segment {fight.state.segment}"

    def timeline_heading(self, fight: PlainFight, width: int) -> Line:
        segments, cells = _segments_shown(fight, width)
        now = fight.state.segment
        return [
            Span(str(each % 10).ljust(cells), "strong" if each == now else "dim")
            for each in segments
        ]

    def timeline(self, fight: PlainFight, fighter: Fighter, viewer: Viewer, width: int) -> Line:
        segments, cells = _segments_shown(fight, width)
        hurt_in = {time[-1] for time in wounded_at(fighter, viewer) if time[0] == fight.state.round}
        # A speed is one of the sheet's numbers, so it shows only to those who may read them.
        is_shown = fighter.takes_turns and viewer.knows(fighter)
        acts = chart.segments_of(fight.rules, fighter) if is_shown else []
        spans = []
        for segment in segments:
            mark = _mark(fight, fighter, segment, segment in acts)
            wound = Span(WOUNDED, "bad") if segment in hurt_in else Span(" ")
            if cells > 1:
                spans += [mark, wound]
            else:
                spans.append(wound if segment in hurt_in and mark.tone == "dim" else mark)
        return spans


def _segments_shown(fight: PlainFight, width: int) -> tuple[range, int]:
    """And the cells for each. A round too long for the width is shown from the present on."""
    count = fight.rules.chart.segments
    first = max(1, min(fight.state.segment, count - width + 1))
    return range(first, min(count, first + width - 1) + 1), 2 if 2 * count <= width else 1


def _mark(fight: PlainFight, fighter: Fighter, segment: int, acts: bool) -> Span:
    state = fight.state
    if fighter.id == state.turn and segment == state.segment:
        return Span("▶", "accent")
    if not acts:
        return Span("·", "dim")
    gone_by = state.order[: state.order.index(state.turn)] if state.turn in state.order else []
    is_past = segment < state.segment or (segment == state.segment and fighter.id in gone_by)
    return Span(HAS_ACTED, "dim") if is_past else Span(ACTS)


def _health_first(game: Game) -> list[str]:
    return sorted(game.pools, key=lambda pool: pool != game.health)


def _columns(game: Game) -> list[Column]:
    """Beside a map a bar has no room for its figure, and the figure matters more."""
    columns = []
    for name in _health_first(game):
        pool = game.pools[name]
        label = (pool.column or pool.title)[:WIDEST_HEADING]
        if name == game.health and not game.map:
            columns.append(Column(label, max(4, len(label)), "bar", pool.title))
        elif name != game.health and 0 < pool.default <= MOST_PIPS:
            columns.append(Column(label, max(pool.default, len(label), 3), "pips", pool.title))
        else:
            columns.append(Column(label, max(5, len(label)), "figure", pool.title))
    for field in game.fields.values():
        if label := field.column[:WIDEST_HEADING]:
            width = WIDEST_HEADING if field.kind == "text" else max(2, len(label))
            columns.append(Column(label, width, short_for=field.title))
    return [*columns, Column("Init", 4, short_for="Initiative")]


def _gauge(fighter: Fighter, pool: str) -> Gauge:
    level, most = fighter.number(pool), pools.most(fighter, pool)
    text = f"{level}/{most}" if most < 100 else str(level)
    return Gauge(text if most else "-", level, most)


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "✓" if value else "-"
    return figure(value, 3) if isinstance(value, float) else str(value)[:WIDEST_HEADING]


def _brief(field: SheetField, value: object) -> str:
    if isinstance(value, bool):
        return field.title if value else ""
    return f"{field.column or field.title} {_as_text(value)}"


def _pace(game: Game, fighter: Fighter) -> str:
    if game.feet:
        return f"{round(fighter.pace / METRES_A_FOOT)} ft"
    return walking.metres(fighter.pace)
