"""Changing who plays whom, from the list of seats. None of it is a step."""

from collections.abc import Callable
from functools import partial

from screens.fight.seats.hosted_fight import HostedFight
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import TextInput
from tracker.engine.language.kinds import read_label
from tracker.engine.language.words import quote
from tracker.engine.state import Combatant


def give(hosted: HostedFight, command: str) -> None:
    """Unlike the screen's own `run`, this leaves the list open."""
    reply = hosted.table.run(command)
    if reply.refusal:
        raise reply.refusal
    hosted.read()


def choose_fighters(hosted: HostedFight, player: str, start: int | None = None) -> None:
    screen, played = hosted.screen, hosted.fighters_by_player()
    own = played.get(player, [])
    owners = {each.id: who for who, fighters in played.items() for each in fighters}

    def switch(fighter: Combatant, place: int) -> None:
        others = [each for each in own if each.id != fighter.id]
        hosted.table.seats.seat(player, [*others, fighter] if others == own else others)
        hosted.read()
        screen.close()
        choose_fighters(hosted, player, place)

    items: list[Item] = []
    for fighter in sorted(hosted.table.fight.fighters, key=lambda each: not each.player):
        owner = owners.get(fighter.id)
        label = f"{'■' if owner == player else '□'} {fighter.name}"
        note = f"Enter takes them from {player}. Esc goes back."
        if owner != player:
            note = f"Enter gives them to {player}, who then sees their sheet. Esc goes back."
        detail = f"played by {owner}" if owner else ""
        choose = partial(switch, fighter, len(items))
        items.append(Item(label, choose, detail, about=fighter.id, note=note))
    screen.open(Picker(screen, f"{player} plays", items, start=start))


def seat_alone(hosted: HostedFight, fighter: Combatant) -> None:
    """Under their own name. If a player has that name, they keep whom they have."""
    own = hosted.fighters_by_player().get(fighter.public_name, [])
    hosted.table.seats.seat(fighter.public_name, [*own, fighter])
    hosted.read()


def add_player(hosted: HostedFight) -> None:
    def submit(name: str) -> None:
        player = read_label(name)
        if not (seat := hosted.seating and hosted.seating.seat_of(player)):
            seat = hosted.table.seats.seat(player, [])
        hosted.read()
        hosted.screen.close()
        choose_fighters(hosted, seat.player)

    about = "The other players see this name."
    hosted.screen.open(TextInput(hosted.screen, "The player's name", submit, about=about))


def rename(hosted: HostedFight, player: str) -> None:
    def submit(name: str) -> None:
        hosted.table.seats.rename(player, read_label(name))
        hosted.read()
        hosted.screen.close()

    about = "Their link stays the same."
    hosted.screen.open(TextInput(hosted.screen, "The player's name", submit, player, about))


def renew(hosted: HostedFight, player: str | None) -> None:
    command = "seat renew" if player is None else f"seat renew {quote(player)}"
    whose = "the watching link" if player is None else f"{player}'s link"
    note = "The old link stops working at once, and whoever has it open is cut off."
    ask(hosted, f"Renew {whose}?", "make a new link", note, partial(give, hosted, command))


def take_away(hosted: HostedFight, player: str) -> None:
    note = "Their link stops working at once. Their fighters stay, and are yours to play."
    remove = partial(give, hosted, f"seat off {quote(player)}")
    ask(hosted, f"Revoke {player}'s seat?", "revoke it", note, remove)


def ask(hosted: HostedFight, title: str, yes: str, note: str, then: Callable[[], object]) -> None:
    """Either answer returns to whatever was open."""
    screen = hosted.screen

    def agree() -> None:
        screen.close()
        then()

    items = [Item(yes, agree, key="y", note=note), Item("no", screen.close, key="n", note=note)]
    screen.open(Picker(screen, title, items))
