"""The few moments that decided a fight."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tracker.engine.log.entries import Attacked, Entry, Fell, Wounded
from tracker.engine.log.story import causes_of, round_of, sentence

MOST_MOMENTS = 5


class Told(NamedTuple):
    """An entry of a viewer's log."""

    step: int  # As that viewer counts them.
    position: int  # On the line of play. Players are never shown it.
    entry: Entry


class KeyMoment(NamedTuple):
    step: int
    when: str
    round: int
    title: str  # 'First blood'. Most have none.
    lines: list[str]  # The hit, the wound and what came of it.
    brief: str  # The first and the last of those, without their figures.

    @property
    def text(self) -> str:
        return " ".join(map(sentence, self.lines))


class _Harm(NamedTuple):
    """A wound or a fall, with what caused it."""

    step: int
    victim: str
    entries: list[Entry]

    @property
    def is_fall(self) -> bool:
        return isinstance(self.entries[-1].event, Fell)


def key_moments(
    told: Sequence[Told], players: Collection[str], is_decided: bool
) -> list[KeyMoment]:
    """In the order they happened.

    They are the last fall of a decided fight, the first wound and the first fall, and then the
    falls of player characters and of those who had landed the most hits.
    """
    harms = list(_harms(told))
    falls = _main_falls(harms)
    wounds = [at for at, harm in enumerate(harms) if _draws_blood(harm)]
    titles = dict.fromkeys(falls[:1], "First to go") | dict.fromkeys(wounds[:1], "First blood")
    if is_decided and falls:
        by_a_blow = len(harms[falls[-1]].entries) > 1
        titles[falls[-1]] = "The last blow" if by_a_blow else "The end"
    hits = Counter(
        entry.event.who
        for *_, entry in told
        if isinstance(entry.event, Attacked) and entry.event.hit
    )

    def rank(at: int) -> tuple[bool, bool, bool, int]:
        harm = harms[at]
        return at in titles, len(harm.entries) > 1, harm.victim in players, hits[harm.victim]

    chosen = sorted({*titles, *falls}, key=lambda at: (rank(at), at))[-MOST_MOMENTS:]
    return [_moment(harms[at], titles.get(at, "")) for at in sorted(chosen)]


def _harms(told: Sequence[Told]) -> Iterator[_Harm]:
    """A wound that fells someone is told with the fall, and not by itself."""
    for step, run in groupby(told, lambda each: each.step):
        entries = [each.entry for each in run]
        harms = []
        for place, entry in enumerate(entries):
            if isinstance(entry.event, Wounded):
                hit = [e for e in causes_of(entries, place) if isinstance(e.event, Attacked)]
                harms.append(_Harm(step, entry.event.who, [*hit, entry]))
            elif isinstance(entry.event, Fell) and entry.event.status != "active":
                causes = causes_of(entries, place)
                harms = [e for e in harms if not (causes and e.entries[-1] is causes[-1])]
                harms.append(_Harm(step, entry.event.who, [*causes, entry]))
        yield from (harm for harm in harms if round_of(harm.entries[-1]))


def _main_falls(harms: Sequence[_Harm]) -> list[int]:
    """One for each fighter: the last that a blow caused, or else their first."""
    main: dict[str, int] = {}
    for at, harm in enumerate(harms):
        if harm.is_fall and (harm.victim not in main or len(harm.entries) > 1):
            main[harm.victim] = at
    return sorted(main.values())


def _draws_blood(harm: _Harm) -> bool:
    return any(isinstance(entry.event, Wounded) for entry in harm.entries)


def _moment(harm: _Harm, title: str) -> KeyMoment:
    last = harm.entries[-1]
    lines = [entry.text for entry in harm.entries]
    ends = [harm.entries[0], last] if len(lines) > 1 else [last]
    brief = " ".join(sentence(entry.public or entry.text) for entry in ends)
    return KeyMoment(harm.step, last.when, round_of(last), title, lines, brief)
