"""The calculations that a post must show, unless they are concealed (line 28)."""

from collections.abc import Iterable

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.log.entries import Entry
from tracker.systems.gezo.sheet import CONCEALED, Fighter
from tracker.systems.gezo.state import GezoFight


def must_show(fight: GezoFight, fighter: Fighter) -> bool:
    """In play by post the GM's fighters owe their numbers too, as anyone does."""
    if fighter.unseen or fighter.has(CONCEALED):
        return False
    return fighter.player or fight.rules.posts


def working_of(fight: GezoFight, sums: Iterable[Sum], *fighters: Fighter) -> tuple[str, ...]:
    """A line for each of these sums, which are made of these fighters' numbers."""
    if not all(must_show(fight, each) for each in fighters):
        return ()
    secrets = {each.label for fighter in fighters for each in fighter.conditions if each.secret}
    names = {each.id: each.name for each in fighters}
    lines = (_without(each, secrets).in_one_line() for each in sums)
    return tuple(fight.with_aliases(text, names)[0] for text in lines)


def show_working(fight: GezoFight, entries: Iterable[Entry], *fighters: Fighter) -> None:
    """Let a post give the sums of these entries, if the players may read the entries at all."""
    for entry in entries:
        if entry.public and entry.sums:
            entry.working = working_of(fight, entry.sums, *fighters) or None


def _without(total: Sum, secrets: set[str]) -> Sum:
    """The total stays true, but a secret cause is folded into the first term."""
    first, *rest = total.terms or [Term(total.label, total.total)]
    unnamed = sum(term.value for term in rest if term.label in secrets)
    named = [term for term in rest if term.label not in secrets]
    return total._replace(terms=(first._replace(value=first.value + unnamed), *named))
