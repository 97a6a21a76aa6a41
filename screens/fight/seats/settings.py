"""The table's settings, as the list of seats shows and switches them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from screens.fight.seats.editing import ask, give
from screens.fight.seats.hosted_fight import HostedFight

PACES = (0.5, 1.0, 2.0)
ON_THE_NETWORK = (
    "Phones on your network can then connect, each with its own link. "
    "It is plain HTTP, so do this only on a network that you trust."
)


class Setting(NamedTuple):
    key: str
    label: str
    now: str
    note: str
    switch: Callable[[], object]


def settings_of(hosted: HostedFight) -> list[Setting]:
    settings = [_network(hosted), _approval(hosted), _odds(hosted)]
    if hosted.table.fight.system.has_autopilot:
        settings += [_non_players(hosted), _pace(hosted)]
    if hosted.status and not hosted.is_live:
        note = "The players are at another fight. Once brought, they see this one."
        settings.append(Setting("b", "Bring the seats here", "", note, partial(_bring, hosted)))
    return [*settings, _host(hosted)]


def ask_to_open_the_network(hosted: HostedFight, open_up: Callable[[], object]) -> None:
    ask(hosted, "Open to the local network?", "open", ON_THE_NETWORK, open_up)


def _network(hosted: HostedFight) -> Setting:
    if hosted.status and hosted.status.lan:
        note = "Phones are then cut off, and the links work on this machine and over SSH."
        close = partial(hosted.start, lan=False)
        switch = partial(ask, hosted, "Close to the local network?", "close", note, close)
        return Setting("n", "Open to", "the local network", f"Enter closes it. {note}", switch)
    switch = partial(ask_to_open_the_network, hosted, partial(hosted.start, lan=True))
    about = f"Enter opens it to the local network. {ON_THE_NETWORK}"
    return Setting("n", "Open to", "this machine only", about, switch)


def _approval(hosted: HostedFight) -> Setting:
    is_on = bool(hosted.seating and hosted.seating.approve)
    note = (
        "With approval on, each player's action waits for you to allow, change or refuse it. "
        f"With it off they act at once, and {hosted.screen.key_for('undo')} takes that back."
    )
    switch = partial(give, hosted, f"seats approve {_word(not is_on)}")
    return Setting("a", "Approval", _word(is_on), note, switch)


def _odds(hosted: HostedFight) -> Setting:
    is_on = bool(hosted.seating and hosted.seating.open_odds)
    note = "Players see their exact odds and what a roll needs, which gives a foe's numbers away."
    switch = partial(give, hosted, f"seats odds {_word(not is_on)}")
    return Setting("o", "Open odds", _word(is_on), note, switch)


def _word(is_on: bool) -> str:
    return "on" if is_on else "off"


def _non_players(hosted: HostedFight) -> Setting:
    non_players, key = hosted.non_players, hosted.screen.key_for("non_players")
    note = "They can play by themselves between the players' decisions, once this list is closed."
    if non_players.are_running:
        return Setting(key, "Non-players", "run by themselves", note, non_players.pause)
    return Setting(key, "Non-players", "wait for you", note, non_players.run)


def _pace(hosted: HostedFight) -> Setting:
    config = hosted.screen.lunge.config

    def switch() -> None:
        config.pace = next((each for each in PACES if each > config.pace), PACES[0])

    note = "How long the non-players leave for reading each line of the log."
    return Setting("p", "Their pace", f"{config.pace:g} s a line", note, switch)


def _host(hosted: HostedFight) -> Setting:
    if hosted.status is None:
        note = "Nobody can connect. Enter starts it, and the links are as they were."
        return Setting("h", "Host", "stopped", note, hosted.start)
    cost = "Every player is cut off until it starts again. The seats and their links are kept."
    stop = partial(ask, hosted, "Stop the host?", "stop it", cost, hosted.stop)
    if hosted.is_own_host:
        note = "It ends when you quit; lunge host NAME runs one that does not. Enter stops it."
        return Setting("h", "Host", "running", note, stop)
    note = "Another program started it, so it outlasts this window. Enter stops it."
    return Setting("h", "Host", "running apart", note, stop)


def _bring(hosted: HostedFight) -> None:
    if hosted.seating:
        hosted.table.seats.bring(hosted.seating)
    hosted.read()
