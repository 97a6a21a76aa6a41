"""The GM's commands for saying who plays whom. None shows a link, so no reply holds a secret."""

from tracker.engine.encounter import Outcome
from tracker.engine.fighters.names import fighter_names, find_fighters
from tracker.engine.language.arguments import many, optional, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import LABEL, WORD, Kind, one_of
from tracker.engine.language.words import Word, quote
from tracker.engine.text import listing
from tracker.table.saved_encounter import SavedEncounter

SEAT_COMMANDS = Commands()

PLAYER = Kind(LABEL.read, lambda table: map(quote, table.seats.by_player()))
SWITCH = one_of("word", ("on", "off"))


@SEAT_COMMANDS.declare(
    "seat",
    required("player", PLAYER),
    many("names", Kind(WORD.read, lambda table: fighter_names(table.fight)), "FIGHTER..."),
)
def seat(table: SavedEncounter, player: str, names: list[Word]) -> Outcome:
    """Have a player play these fighters, from their own terminal or phone."""
    table.follow()
    fighters = [each for name in names for each in find_fighters(table.fight, name)]
    taken = table.seats.seat(player, fighters)
    return Outcome(lines=[f"{taken.player} plays {listing(e.name for e in taken.fighters)}"])


@SEAT_COMMANDS.declare("seat off", required("player", PLAYER))
def seat_off(table: SavedEncounter, player: str) -> Outcome:
    """Take a player's seat away. Their link stops working at once."""
    return Outcome(lines=[f"{table.seats.remove(player).player} has no seat now"])


@SEAT_COMMANDS.declare("seat renew", optional("player", PLAYER))
def seat_renew(table: SavedEncounter, player: str | None = None) -> Outcome:
    """Revoke a player's link and make another. Alone, do so for the link that only watches."""
    table.seats.renew(player)
    return Outcome(lines=["The old link no longer works, and there is a new one"])


@SEAT_COMMANDS.declare("seats", looks=True)
def seats(table: SavedEncounter) -> Outcome:
    """List who plays whom."""
    played = {
        player: [each.name for each in fighters]
        for player, fighters in table.seats.by_player().items()
    }
    lines = [f"{who} plays {listing(names) or 'nobody here'}" for who, names in played.items()]
    return Outcome(played, lines=lines or ["Nobody has a seat; seat PLAYER FIGHTER gives one"])


@SEAT_COMMANDS.declare("seats approve", required("switch", SWITCH, "on|off"))
def seats_approve(table: SavedEncounter, switch: str) -> Outcome:
    """Hold each player's action until you allow, change or refuse it."""
    with table.seats.editing() as seating:
        seating.approve = switch == "on"
    upshot = "wait for you" if seating.approve else "take effect at once"
    return Outcome(lines=[f"Players' actions {upshot}"])


@SEAT_COMMANDS.declare("seats odds", required("switch", SWITCH, "on|off"))
def seats_odds(table: SavedEncounter, switch: str) -> Outcome:
    """Let players see their exact odds and what their rolls need, which tell a foe's numbers."""
    with table.seats.editing() as seating:
        seating.open_odds = switch == "on"
    return Outcome(lines=[f"Players see {'their' if seating.open_odds else 'no'} exact odds"])
