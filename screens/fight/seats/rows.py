"""What the list of seats holds: the players, the link that only watches, and the settings."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from screens.fight.seats import editing
from screens.fight.seats.hosted_fight import HostedFight
from screens.fight.seats.large_code import LargeCode
from screens.fight.seats.settings import settings_of
from tracker.engine.text import counted, listing
from tracker.engine.views.elements import Span
from tracker.hosting.links import seat_links, watch_link

WATCHING_LINK = "the watching link"
NOT_YET = Span("○ not connected", "dim")


class Row(NamedTuple):
    label: str
    enter: Callable[[], object]
    note: str
    state: Span = Span("")
    key: str = ""
    detail: str = ""
    player: str | None = None
    link: str = ""
    is_awaited: bool = False
    is_a_setting: bool = False

    @property
    def link_name(self) -> str:
        return f"{self.player}'s link" if self.player else WATCHING_LINK


def rows_of(hosted: HostedFight) -> list[Row]:
    note = "Name a player, and choose whom they play."
    another = Row("Another player…", partial(editing.add_player, hosted), note, key="+")
    settings = [
        Row(each.label, each.switch, each.note, Span(each.now), each.key, is_a_setting=True)
        for each in settings_of(hosted)
    ]
    return [*_seats(hosted), *_unseated(hosted), *_watching(hosted), another, *settings]


def first_place(rows: list[Row], joined: set[str]) -> int:
    """A code is a secret, so the list opens on one only if its player has yet to join."""
    awaited = (i for i, row in enumerate(rows) if row.player and row.player not in joined)
    return next(awaited, _without_a_code(rows)[0])


def place_of(row: Row, rows: list[Row], was_at: int) -> int:
    """Where a row is now. One that has gone gives way to a row with no code."""
    places = range(len(rows))
    same = [i for i in places if (rows[i].label, rows[i].player) == (row.label, row.player)]
    renamed = [i for i in places if row.link and rows[i].link == row.link]
    seated_or_unseated = [i for i in places if rows[i].label == row.label]
    found = same or renamed or seated_or_unseated or _without_a_code(rows)
    return min(found, key=lambda place: abs(place - was_at))


def _without_a_code(rows: list[Row]) -> list[int]:
    return [place for place, row in enumerate(rows) if not (row.link or row.player)]


def _seats(hosted: HostedFight) -> list[Row]:
    status, seating, waited_for = hosted.status, hosted.seating, hosted.waited_for()
    links = seat_links(status.url, seating) if status and seating else {}
    rows = []
    for player, fighters in hosted.fighters_by_player().items():
        if status and player in status.connected:
            state = Span("● connected", "good")
        else:
            state = Span("○ away", "warn") if player in hosted.joined else NOT_YET
        names = listing(each.name for each in fighters) or "nobody here"
        row = Row(
            player,
            partial(editing.choose_fighters, hosted, player),
            f"{player} plays {names}.",
            state,
            detail="" if names == player else names,
            player=player,
            link=links.get(player, ""),
            is_awaited=player in waited_for,
        )
        rows.append(row)
    return rows


def _unseated(hosted: HostedFight) -> list[Row]:
    played = {each.id for own in hosted.fighters_by_player().values() for each in own}
    note = "You play them. Enter gives them a seat."
    return [
        Row(each.name, partial(editing.seat_alone, hosted, each), note, Span("no seat", "dim"))
        for each in hosted.table.fight.fighters
        if each.player and each.id not in played
    ]


def _watching(hosted: HostedFight) -> list[Row]:
    status, seating, screen = hosted.status, hosted.seating, hosted.screen
    if status is None or seating is None:
        return []
    link = watch_link(status.url, seating)
    state = Span(f"● {counted(status.watching, 'screen')}", "good") if status.watching else NOT_YET
    enlarge = partial(screen.open, LargeCode(screen, WATCHING_LINK, link))
    note = "It shows what the whole table sees, and can do nothing."
    return [Row("Watching", enlarge, note, state, detail="a TV", link=link)]
