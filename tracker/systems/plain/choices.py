"""The fight screen's keys. Every menu ends in a command."""

from collections.abc import Callable
from functools import partial

from tracker.facade import (
    ANYONE,
    NONE,
    RULING,
    SWITCH,
    Blank,
    Choice,
    CommandForm,
    Entry,
    Menu,
    copies_by_kind,
    figure,
    order_choices,
    quote,
    shorten,
    walking,
    ways_out,
    why_not_delay,
)
from tracker.systems.plain import pools
from tracker.systems.plain.actions import DAMAGE, HEALING, actions_of, uses
from tracker.systems.plain.fighter import Fighter
from tracker.systems.plain.initiative import own_dice
from tracker.systems.plain.rules import Game, PlainFight

KEYS = {
    "hurt": "h",
    "heal": "l",
    "act": "a",
    "area": "b",
    "spend": "s",
    "initiative": "i",
    "delay": "d",
    "who": "w",
    "move": "m",
    "more": "x",
}
OTHER_WORDS = {
    "hurt": "damage hit hp",
    "heal": "cure temporary hp",
    "act": "attack roll",
    "area": "fireball blast many several save half",
    "move": "map",
}
ABOUT_AMOUNT = "A number, or dice such as 2d6+3."
LONGEST_DETAIL = 60
NO_TARGET = ("dead", "escaped", "dormant")

AmountForm = Callable[[Game, Fighter, str], CommandForm]


def choices(fight: PlainFight) -> list[Choice]:
    at_any_time = [
        Choice("hurt", _targets(fight, "Hurt", hurt_form), "deal damage", key="h", by=RULING),
        Choice("heal", _targets(fight, "Heal", heal_form), "give points back", key="l", by=RULING),
    ]
    if (fighter := fight.active) is None:
        return at_any_time
    no_actions = None if fighter.actions else f"{fighter.name}'s sheet has no actions"
    actions = Menu(f"{fighter.name} uses", partial(_actions, fighter))
    more = Menu("More", partial(_more, fight, fighter))
    return [
        *at_any_time,
        Choice("act", actions, "roll one of the sheet's actions", no_actions, key="a"),
        Choice("area", _area_form(fight), "hurt or heal several at once", key="b", by=RULING),
        *_for_this_game(fight),
        Choice("initiative", initiative_form(fight), "type it in, or roll", key="i", by=RULING),
        Choice("delay", "delay", "let the next go first", why_not_delay(fight), key="d", by=RULING),
        _move(fight, fighter),
        Choice("more", more, "reorder, flee, yield", key="x"),
    ]


def _for_this_game(fight: PlainFight) -> list[Choice]:
    found = []
    if len(fight.rules.pools) > 1:
        spending = Menu("Whose pools?", partial(_spenders, fight))
        found.append(Choice("spend", spending, "spend or regain points", key="s", by=ANYONE))
    if fight.rules.clock == "sides":
        allies = Menu("Who acts now?", partial(_allies, fight))
        alone = None if _allies(fight) else "Nobody else on this side has yet to act"
        found.append(Choice("who acts", allies, "let an ally go first", alone, key="w", by=RULING))
    return found


def in_order(fight: PlainFight) -> list[Fighter]:
    """As the rows are, save that the dead come last."""
    places = {fighter_id: place for place, fighter_id in enumerate(fight.state.order)}
    return sorted(
        fight.fighters, key=lambda each: (each.status == "dead", places.get(each.id, len(places)))
    )


def _spenders(fight: PlainFight) -> list[Choice]:
    """In the order of the other lists, so that a digit means the same fighter in each."""
    return [
        Choice(
            each.name, Menu(each.name, partial(_spending, fight, each)), about=each.id, by=each.id
        )
        for each in in_order(fight)
        if each.status != "dead"
    ]


def _targets(fight: PlainFight, verb: str, form: AmountForm, amount: str = "") -> Menu:
    def targets() -> list[Choice]:
        return [_target(fight.rules, each, form, amount) for each in in_order(fight)]

    return Menu(f"{verb} whom?", targets)


def _target(game: Game, fighter: Fighter, form: AmountForm, amount: str) -> Choice:
    does = form(game, fighter, amount)
    return Choice(fighter.name, does, odds=_defences(game, fighter), about=fighter.id)


def follow_up(fight: PlainFight, entry: Entry) -> Choice | None:
    """After an action's dice: who takes the damage, or the healing? The likeliest are listed."""
    points = [each for each in entry.sums if each.label in (DAMAGE, HEALING)]
    actor = fight.active
    if not (points and actor and entry.text.startswith(uses(actor))):
        return None
    heals = points[0].label == HEALING
    amount = figure(max(0, sum(each.total for each in points if each.label == points[0].label)))
    verb, form = ("Heal", heal_form) if heals else ("Hurt", hurt_form)
    present = [each for each in in_order(fight) if each.status not in NO_TARGET]
    choices = [
        *(
            _target(fight.rules, each, form, amount)
            for each in present
            if (each.side == actor.side) == heals
        ),
        Choice("someone else", _targets(fight, verb, form, amount), key="o"),
        Choice("several", _area_form(fight, amount), key="b"),
    ]
    return Choice(verb, Menu(f"{entry.text}. {verb} whom by {amount}?", choices.copy), by=RULING)


def _defences(game: Game, fighter: Fighter) -> str:
    """What a GM looks up between the attack's roll and its damage."""
    shown = [(name, field.column) for name, field in game.fields.items() if field.column]
    figures = [f"{column} {getattr(fighter, name)}" for name, column in shown]
    return " · ".join([pools.standing(game, fighter, game.health), *figures])


def _amount_blanks(game: Game, fighter: Fighter, title: str, amount: str) -> list[Blank]:
    about = f"{ABOUT_AMOUNT} {fighter.name} has {pools.standing(game, fighter, game.health)}."
    which = Blank("Pool", game.health, options=list(game.pools))
    return [Blank(title, amount, about), *([which] if len(game.pools) > 1 else [])]


def hurt_form(game: Game, fighter: Fighter, amount: str) -> CommandForm:
    blanks = _amount_blanks(game, fighter, "Damage", amount)
    return CommandForm(f"Hurt {fighter.name}", f"hurt {quote(fighter.name)}", blanks)


def heal_form(game: Game, fighter: Fighter, amount: str) -> CommandForm:
    blanks = _amount_blanks(game, fighter, "Points", amount)
    if any(pool.temporary for pool in game.pools.values()):
        about = "Temporary points are lost first, and do not add up."
        blanks.append(Blank("Temporary", "off", about, SWITCH, "temporary"))
    return CommandForm(f"Heal {fighter.name}", f"heal {quote(fighter.name)}", blanks)


def wound_choices(fight: PlainFight, fighter: Fighter) -> list[Choice]:
    game = fight.rules
    is_whole = all(fighter.number(pool) == pools.most(fighter, pool) for pool in game.pools)
    refusal = f"{fighter.name} is unhurt" if is_whole else pools.why_not_heal(fighter)
    return [
        Choice("hurt", hurt_form(game, fighter, "1")),
        Choice("heal", heal_form(game, fighter, "1"), refusal=refusal),
    ]


def _area_form(fight: PlainFight, amount: str = "") -> CommandForm:
    options = [NONE, *pools.SHARES, pools.HEAL]
    about = "f for full, h for half, d for double. h again heals, and n is none."
    caught = [
        Blank(each.name, NONE, about, options, quote(each.name), is_optional=True)
        for each in in_order(fight)
        if each.status not in ("dead", "escaped")
    ]
    how = f"{ABOUT_AMOUNT} Then go down the list, to say who takes it."
    first = Blank("How much?", amount, how)
    return CommandForm("One roll for several", "area", [first, *caught])


def _actions(fighter: Fighter) -> list[Choice]:
    return [
        Choice(name, f"act {quote(name)}", shorten(text, LONGEST_DETAIL))
        for name, text in actions_of(fighter).items()
    ]


def _spending(fight: PlainFight, fighter: Fighter) -> list[Choice]:
    game, name = fight.rules, quote(fighter.name)
    own = [pool for pool in game.pools if pool != game.health and pools.most(fighter, pool)]
    spending = [
        Choice(
            f"{game.pools[pool].title}: spend 1",
            f"spend {name} {pool}",
            pools.standing(game, fighter, pool),
            pools.why_not_spend(game, fighter, pool),
        )
        for pool in own
    ]
    which = Blank("Pool", (own or [game.health])[0], options=list(game.pools))
    amount = Blank("Points", "2")
    more = CommandForm(f"{fighter.name} spends", f"spend {name}", [which, amount])
    back = CommandForm(f"{fighter.name} regains", f"heal {name}", [amount, which])
    return [*spending, Choice("spend more…", more), Choice("regain…", back, by=RULING)]


def _allies(fight: PlainFight) -> list[Choice]:
    active, order = fight.actor(), fight.state.order
    waiting = map(fight.find, order[order.index(active.id) + 1 :])
    return [
        Choice(each.name, f"reorder {quote(each.name)} before {quote(active.name)}", about=each.id)
        for each in waiting
        if each and each.takes_turns and each.side == active.side
    ]


def _rows_for_initiative(fight: PlainFight) -> dict[str, list[Fighter]]:
    """By the name that `init` takes: each side, or else the players, the rest and each kind."""
    standing = [each for each in fight.fighters if each.takes_turns]
    rows: dict[str, list[Fighter]] = {}
    names = {each.name for each in fight.fighters}
    kinds = {
        each.id: kind
        for kind, copies in copies_by_kind(standing).items()
        if kind not in names and len({each.count for each in copies}) == 1
        for each in copies
    }
    for fighter in sorted(standing, key=lambda each: not each.player):
        name = fighter.side if fight.rules.clock == "sides" else kinds.get(fighter.id, fighter.name)
        rows.setdefault(name, []).append(fighter)
    return rows


def initiative_form(fight: PlainFight) -> CommandForm:
    game, blanks = fight.rules, []
    rows = _rows_for_initiative(fight)
    for name, (first, *others) in rows.items():
        title = f"{name} ×{len(others) + 1}" if others else name
        dice = own_dice(game, first)
        if first.count is None:
            text, about = "", f"Type the total, or leave it empty for {dice}. Enter takes them all."
        else:
            text, about = figure(first.count), f"Type the total, or roll for {dice} again."
        blanks.append(Blank(title, text, about, key=quote(name), is_optional=True))
    has_copies = any(len(row) > 1 and row[0].count is None for row in rows.values())
    if has_copies and game.clock != "sides":
        about, now = "Otherwise each copy rolls its own.", "on" if game.together else "off"
        blanks.append(Blank("One roll a kind", now, about, SWITCH, "together"))
    return CommandForm("Initiative", "init", blanks)


def _move(fight: PlainFight, fighter: Fighter) -> Choice:
    if fight.system.views.has_map(fight):
        return walking.move_choice(fight, fighter)
    return Choice("move", "rule map on", "brings out a map first", key="m", by=RULING)


def _more(fight: PlainFight, fighter: Fighter) -> list[Choice]:
    again = [Choice(each.name, f"init {quote(each.name)}") for each in in_order(fight)]
    found = [
        *order_choices(fight)[1:],
        Choice("roll initiative again", Menu("For whom?", again.copy), by=RULING),
        *ways_out(fighter),
        Choice("leave the fight", f"set {quote(fighter.name)}.status escaped", by=RULING),
    ]
    if fight.rules.map and not fight.state.terrain:
        found.append(Choice("put the map away", "rule map off", by=RULING))
    return found
