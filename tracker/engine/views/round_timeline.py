"""A timeline with a column for each round."""

from tracker.engine.fight import AnyFight
from tracker.engine.views.elements import Line, Span


def rounds_shown(fight: AnyFight, columns: int, ahead: int = 0) -> range:
    """The rounds that fit, leaving room for so many of those to come."""
    last = max(columns, fight.state.round + ahead)
    return range(last - columns + 1, last + 1)


def round_numbers(fight: AnyFight, rounds: range, cells: int = 1) -> Line:
    """The last digit of each round, the current one marked."""
    return [
        Span(f"{number % 10:<{cells}}", "strong" if number == fight.state.round else "dim")
        for number in rounds
    ]
