"""Who acts before whom: initiative typed or rolled, for one, for a kind or for a side."""

from collections.abc import Hashable, Mapping, Sequence

from tracker.facade import (
    FIGHTERS,
    TEXT,
    Commands,
    Kind,
    Refusal,
    Rule,
    Word,
    copies_by_kind,
    figure,
    find_fighters,
    flag,
    fold,
    listing,
    optional,
    pairs,
    read_number,
    roll_formula,
)
from tracker.systems.plain.fighter import Fighter
from tracker.systems.plain.formulas import formula_of, has_dice
from tracker.systems.plain.rules import Game, PlainFight
from tracker.systems.plain.sheet import numbers_of

COMMANDS = Commands()

ROLL = "roll"


def own_dice(game: Game, fighter: Fighter) -> str:
    return game.initiative if fighter.init == "" else str(fighter.init)


def ranked(fight: PlainFight, fighters: list[Fighter]) -> Rule[list[Fighter]]:
    """Whoever has no count yet gets one. Ties go as added, and by sides a side stays together."""
    yield from _give_counts(fight, fighters, fight.rules.together)
    sign = 1 if fight.rules.lowest_first else -1
    if fight.rules.clock == "sides":
        # Someone hidden must not settle a tie between the sides that players see.
        sides = [each.side for each in sorted(fighters, key=lambda each: each.hidden)]
        fighters = sorted(fighters, key=lambda each: sides.index(each.side))
    return sorted(fighters, key=lambda each: sign * (each.count or 0))


def _give_counts(fight: PlainFight, fighters: Sequence[Fighter], together: bool) -> Rule[None]:
    """A newcomer to a group takes the count that it has."""
    for group in _groups(fight.rules, fighters, together):
        counts = [each.count for each in group if each.count is not None]
        if not counts:
            yield from _roll_for(fight, group, ROLL)
        for fighter in group:
            if fighter.count is None:
                fighter.count = counts[0]


def _groups(game: Game, fighters: Sequence[Fighter], together: bool) -> list[list[Fighter]]:
    """Those who share one roll."""
    copies = copies_by_kind(fighters) if together else {}
    kinds = {each.id: kind for kind, members in copies.items() for each in members}
    groups: dict[Hashable, list[Fighter]] = {}
    for fighter in fighters:
        shared: Hashable = fighter.id
        if game.clock == "sides":
            shared = fighter.side
        elif fighter.id in kinds:
            shared = kinds[fighter.id], fighter.side, fighter.init
        groups.setdefault(shared, []).append(fighter)
    return list(groups.values())


def _roll_for(fight: PlainFight, group: Sequence[Fighter], dice: str) -> Rule[None]:
    """Whoever has an `init` rolls for the group, and then whoever has real dice."""
    roller = min(group, key=lambda each: (each.hidden, each.init == "", each.dice != "table"))
    text = own_dice(fight.rules, roller) if dice == ROLL else dice
    if _is_number(text):
        count = read_number(text)
    else:
        formula = formula_of(text, numbers_of(fight.rules, roller))
        total = yield from roll_formula(formula, "initiative", roller, "for initiative")
        count = total.total
        if has_dice(total):
            told = f"Initiative for {_name_of(fight, group)}: {figure(count)}"
            is_open = len(group) == 1 and roller.shows_numbers
            fight.log(f"{told} ({formula.text})", public=is_open and told, sums=[total])
    for fighter in group:
        fighter.count = count


def _is_number(text: str) -> bool:
    return text.lstrip("+-").replace(".", "", 1).isdecimal()


def _name_of(fight: PlainFight, group: Sequence[Fighter]) -> str:
    if fight.rules.clock == "sides":
        return group[0].side
    if len(group) > 3:
        return f"{group[0].name} and {len(group) - 1} others"
    return listing(each.name for each in group)


def note_change(fight: PlainFight, fighters: Sequence[Fighter]) -> None:
    """Their places in the order are found once the command is over."""
    if fight.state.phase == "fighting":
        fight.state.moved += [each.id for each in fighters if each.id in fight.state.order]


def with_allies(fight: PlainFight, fighters: Sequence[Fighter]) -> list[Fighter]:
    """Where turns go by sides, one's initiative is the whole side's."""
    if fight.rules.clock != "sides":
        return list(fighters)
    sides = {each.side for each in fighters}
    return [each for each in fight.fighters if each.side in sides]


def _read_group(fight: PlainFight, word: Word) -> tuple[str, ...]:
    """The ids of a fighter, of those whom a pattern matches, of a kind's copies or of a side."""
    wanted, everyone = fold(word.text), fight.fighters
    kinds = {fold(kind): copies for kind, copies in copies_by_kind(everyone).items()}
    named = [each for each in everyone if fold(each.name) == wanted]
    side = [each for each in everyone if fold(each.side) == wanted]
    likeliest = side if fight.rules.clock == "sides" else []
    group = likeliest or named or kinds.get(wanted) or side or find_fighters(fight, word)
    return tuple(each.id for each in group)


GROUP = Kind(_read_group, FIGHTERS.offer)


@COMMANDS.declare(
    "init",
    optional("group", GROUP, "NAME"),
    flag("together"),
    optional("value", TEXT, "N|DICE"),
    pairs("values", GROUP)._replace(shown="NAME=N..."),
)
def init(
    fight: PlainFight,
    group: tuple[str, ...] = (),
    together: bool = False,
    value: str = "",
    values: Mapping[tuple[str, ...], str] | None = None,
) -> Rule[None]:
    """Type in or roll this fight's initiative, for a fighter, a kind, a side or a pattern.
    `init ada=17 goblin=12` gives several. `init goblin` rolls for each, and with `together`
    once for all. With no name, it rolls for whoever has none."""
    if value and not group:
        _read_group(fight, Word(value))  # It says what is wrong with the name.
    given = dict(values or {})
    if group and (value or together):
        given[group] = value or ROLL
    elif group:
        chosen = with_allies(fight, [fight.state.combatants[each] for each in group])
        groups = _groups(fight.rules, chosen, together=False)
        given |= {tuple(each.id for each in members): ROLL for members in groups}
    for ids, text in given.items():
        yield from _set_count(fight, [fight.state.combatants[each] for each in ids], text)
    if not group:
        standing = [each for each in fight.fighters if each.takes_turns]
        if not standing:
            raise Refusal("There is nobody to roll for; add someone first")
        yield from _give_counts(fight, standing, together)


def _set_count(fight: PlainFight, fighters: Sequence[Fighter], text: str) -> Rule[None]:
    group = with_allies(fight, fighters)
    before = [each.count for each in group]
    yield from _roll_for(fight, group, text.casefold())
    changed = [each for each, count in zip(group, before, strict=True) if each.count != count]
    if changed and _is_number(text):
        told = f"Initiative for {_name_of(fight, group)}: {text}"
        fight.log(told, public=len(group) == 1 and group[0].shows_numbers)
    note_change(fight, changed)
