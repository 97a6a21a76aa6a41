"""The speed chart: a round is cut into segments, and one's speed says in which of them one acts."""

from tracker.facade import quantise
from tracker.systems.plain.fighter import Fighter
from tracker.systems.plain.rules import Game, PlainFight


def segments_of(game: Game, fighter: Fighter) -> list[int]:
    """A speed that has no row takes the nearest below it, or else the slowest."""
    rows = {int(speed): segments for speed, segments in game.chart.acts.items()}
    speed = fighter.number(game.chart.field)
    return sorted(set(rows[max((each for each in rows if each <= speed), default=min(rows))]))


def seconds_left_at(game: Game, segment: int) -> float:
    """Of the round, as this segment opens. Differences of these add up to exactly a round."""
    gone = min(1, (segment - 1) / game.chart.segments)
    return quantise(game.round_seconds * (1 - gone))


def turn_in_sight(fight: PlainFight) -> tuple[int, str | None]:
    """The segment and the turn that players are shown while someone hidden acts.

    It is the round's next turn of anyone they can see, or failing that its last.
    """
    state = fight.state
    turns = sorted(
        (segment, place, fighter.id)
        for place, fighter in enumerate(map(fight.find, state.order))
        if fighter and fighter.takes_turns and not fighter.unseen
        for segment in segments_of(fight.rules, fighter)
    )
    if not turns:
        return 1, None
    now = state.segment, state.order.index(fight.actor().id)
    segment, _, fighter_id = next((each for each in turns if each[:2] > now), turns[-1])
    return segment, fighter_id
