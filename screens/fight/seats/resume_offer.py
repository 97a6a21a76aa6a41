"""The offer to serve the seats again, when their fight is opened and no host is running."""

from functools import partial

from screens.fight.seats.hosted_fight import HostedFight
from screens.fight.seats.settings import ask_to_open_the_network
from screens.toolkit.modes.picker import Item
from screens.toolkit.modes.question import OfferPrompt
from tracker.engine.text import names_or


def offer_to_resume(hosted: HostedFight) -> bool:
    """True if one was opened. The offers of the game itself follow the answer."""
    screen, other = hosted.screen, hosted.screen.lunge.host
    players = list(hosted.fighters_by_player())
    if hosted.status or not (players and hosted.host.is_served):
        return False
    if other and other.is_running:  # It serves another party, who would be cut off.
        return False

    def serve(lan: bool) -> None:
        hosted.start(lan)
        hosted.expect_everyone()
        screen.close()
        where = "on the local network" if lan else "on this machine and over SSH"
        screen.hint = f"The players' links work again, {where}"
        screen.offer_opening()

    def decline() -> None:
        screen.close()
        screen.offer_opening()

    with_phones = partial(ask_to_open_the_network, hosted, partial(serve, True))
    items = [
        Item("on this machine only", partial(serve, False), key="y"),
        Item("to phones too…", with_phones, key="p"),
        Item("not now", decline, key="n"),
    ]
    who = names_or(players, f"{len(players)} players")
    screen.open(OfferPrompt(screen, "Seats", f"Serve the seats again, for {who}?", items))
    return True
