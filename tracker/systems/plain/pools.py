"""Damage, healing, and whatever else is spent and regained."""

from collections.abc import Collection, Mapping

from tracker.facade import (
    FIGHTER,
    FIGHTERS,
    Commands,
    Formula,
    Kind,
    Refusal,
    Rule,
    Status,
    Word,
    find_fighters,
    flag,
    one_of,
    optional,
    pairs,
    read_formula,
    required,
    roll_formula,
    unknown,
    whole,
)
from tracker.systems.plain.fighter import Fighter
from tracker.systems.plain.formulas import has_dice
from tracker.systems.plain.rules import MOST, Game, PlainFight

COMMANDS = Commands()

SHARES = {"full": 1, "half": 0.5, "double": 2}
HEAL = "heal"


def most(fighter: Fighter, pool: str) -> int:
    return fighter.number(f"max_{pool}")


def temporary(game: Game, fighter: Fighter, pool: str) -> int:
    return fighter.number(f"temp_{pool}") if game.pools[pool].temporary else 0


def standing(game: Game, fighter: Fighter, pool: str) -> str:
    """'12/20', or '12/20+5' with temporary points."""
    extra = temporary(game, fighter, pool)
    return f"{fighter.number(pool)}/{most(fighter, pool)}" + (f"+{extra}" if extra else "")


def reading(game: Game, fighter: Fighter, pool: str) -> str:
    """'HP 12/20'."""
    return f"{game.pools[pool].column or game.pools[pool].title} {standing(game, fighter, pool)}"


def is_empty(fighter: Fighter, pool: str) -> bool:
    """A pool of no size is one that the fighter does not have."""
    return fighter.number(pool) == 0 < most(fighter, pool)


def status_due(game: Game, fighter: Fighter) -> Status | None:
    at_zero = game.players_at_zero if fighter.player else game.at_zero
    if fighter.number(game.health) == 0 and at_zero != "active":
        return at_zero
    knocking = (name for name, pool in game.pools.items() if pool.knocks_out)
    return "unconscious" if any(is_empty(fighter, name) for name in knocking) else None


def follow_pools(fight: PlainFight, fighter: Fighter) -> None:
    """Only what the pools did is undone by them. A status that the GM gave stands."""
    due, was = status_due(fight.rules, fighter), fighter.felled
    fighter.felled = due
    if due == was:
        return
    if due and (fighter.status == was or fighter.status not in ("dead", "escaped")):
        fight.set_status(fighter, due)
    elif not due and fighter.status == was:
        fight.set_status(fighter, "active")


def follow_keys(fight: PlainFight, fighter: Fighter, keys: Collection[str]) -> None:
    """The first figure that is given for a pool is both its size and what is in it."""
    for pool in fight.rules.pools:
        has_level, has_size = pool in keys, f"max_{pool}" in keys
        if pool not in fighter.sized and (has_level or has_size):
            fighter.sized.append(pool)
            if not has_level:
                setattr(fighter, pool, most(fighter, pool))
            elif not has_size and (fighter.number(pool) or pool != fight.rules.health):
                setattr(fighter, f"max_{pool}", fighter.number(pool))
        elif has_level and not has_size and fighter.number(pool) > most(fighter, pool):
            setattr(fighter, f"max_{pool}", fighter.number(pool))
        setattr(fighter, pool, min(fighter.number(pool), most(fighter, pool)))
    if "status" in keys:
        fighter.felled = status_due(fight.rules, fighter)
    else:
        follow_pools(fight, fighter)


def refill(fight: PlainFight, fighter: Fighter, occasions: Collection[str]) -> None:
    if fighter.status == "dead":
        return
    for name, pool in fight.rules.pools.items():
        lacking = most(fighter, name) - fighter.number(name)
        if pool.refills not in occasions:
            continue
        if pool.refills in ("turn", "round"):
            setattr(fighter, name, most(fighter, name))
            follow_pools(fight, fighter)
        elif lacking:
            _regain(fight, fighter, name, lacking)
        if pool.temporary:
            setattr(fighter, f"temp_{name}", 0)


def _change(fighter: Fighter, pool: str, by: int) -> None:
    setattr(fighter, pool, max(0, min(most(fighter, pool), fighter.number(pool) + by)))
    if pool not in fighter.sized:
        fighter.sized.append(pool)


def _lose(fight: PlainFight, fighter: Fighter, pool: str, amount: int) -> None:
    game = fight.rules
    if soaked := min(amount, temporary(game, fighter, pool)):
        setattr(fighter, f"temp_{pool}", temporary(game, fighter, pool) - soaked)
    _change(fighter, pool, soaked - amount)
    left = reading(game, fighter, pool)
    if pool != game.health:
        text = f"{fighter.name} loses {amount}: {left}"
        fight.log(text, public=fighter.shows_numbers)
    elif amount:
        text = f"{fighter.name} takes {amount} damage: {left}"
        public = fighter.shows_numbers or f"{fighter.name} is wounded"
        fight.log_wound(fighter, text, public=public)
    else:
        fight.log(f"{fighter.name} takes no damage", public=True)
    follow_pools(fight, fighter)


def _regain(fight: PlainFight, fighter: Fighter, pool: str, amount: int) -> None:
    game, before = fight.rules, fighter.number(pool)
    _change(fighter, pool, amount)
    text = f"{fighter.name} regains {fighter.number(pool) - before}: {reading(game, fighter, pool)}"
    if pool == game.health:
        public = fighter.shows_numbers or f"{fighter.name} is healed"
        fight.log_healing(fighter, text, public=public)
    else:
        fight.log(text, public=fighter.shows_numbers)
    follow_pools(fight, fighter)


def _read_amount(_: PlainFight, word: Word) -> Formula:
    if word.text.startswith("-"):
        raise Refusal("An amount cannot be negative", "value")
    return read_formula(word.text)


AMOUNT = Kind(_read_amount)
POOL = one_of("pool", lambda fight: fight.rules.pools)


def _rolled(fight: PlainFight, amount: Formula) -> Rule[int]:
    """Dice are rolled once, for however many they touch."""
    total = yield from roll_formula(amount, "amount")
    if total.total > MOST:
        raise Refusal(f"An amount is at most {MOST:,}", "value")
    points = max(0, int(total.total))
    if has_dice(total):
        fight.log(f"The GM rolls {amount.text}: {points}", sums=[total])
    return points


@COMMANDS.declare(
    "hurt",
    required("fighters", FIGHTERS, "NAME"),
    required("amount", AMOUNT),
    optional("pool", POOL),
)
def hurt(fight: PlainFight, fighters: list[Fighter], amount: Formula, pool: str = "") -> Rule[None]:
    """Deal damage, as a number or as dice. Temporary points go first. `hurt rat* 2d6` rolls
    once for all the rats."""
    points = yield from _rolled(fight, amount)
    for fighter in fighters:
        _lose(fight, fighter, pool or fight.rules.health, points)


def why_not_heal(fighter: Fighter) -> str | None:
    """Whoever the pools alone have killed gets up again, since the GM may have miscounted."""
    is_beyond_it = fighter.status == "dead" and fighter.felled != "dead"
    return f"{fighter.name} is dead" if is_beyond_it else None


@COMMANDS.declare(
    "heal",
    required("fighters", FIGHTERS, "NAME"),
    required("amount", AMOUNT),
    optional("pool", POOL),
    flag("temporary"),
)
def heal(
    fight: PlainFight,
    fighters: list[Fighter],
    amount: Formula,
    pool: str = "",
    temporary: bool = False,
) -> Rule[None]:
    """Give points back, up to the most. A pattern passes over the dead. With `temporary` they
    are temporary points, of which the greater amount stands."""
    pool = pool or fight.rules.health
    if temporary and not fight.rules.pools[pool].temporary:
        raise Refusal(f"In this game, {pool} has no temporary points", "value")
    patients = [each for each in fighters if each.status != "dead"] or fighters
    for patient in patients:
        fight.forbid(why_not_heal(patient))
    points = yield from _rolled(fight, amount)
    for patient in patients:
        if temporary:
            _shield(fight, patient, pool, points)
        else:
            _regain(fight, patient, pool, points)


def _shield(fight: PlainFight, fighter: Fighter, pool: str, amount: int) -> None:
    points = max(amount, temporary(fight.rules, fighter, pool))
    setattr(fighter, f"temp_{pool}", points)
    text = f"{fighter.name} has {points} temporary {fight.rules.pools[pool].title.lower()}"
    fight.log(text, public=fighter.shows_numbers)


def _read_ids(fight: PlainFight, word: Word) -> tuple[str, ...]:
    return tuple(each.id for each in find_fighters(fight, word))


@COMMANDS.declare(
    "area",
    required("amount", AMOUNT),
    pairs("shares", Kind(_read_ids, FIGHTERS.offer))._replace(shown="NAME=SHARE..."),
)
def area(
    fight: PlainFight, amount: Formula, shares: Mapping[tuple[str, ...], str] | None = None
) -> Rule[None]:
    """One roll for several, each of whom takes it `full`, `half` or `double`, or has it `heal`
    them: `area 8d6 rat*=full rat2=half`. Halves round down."""
    by_id = {each: share.casefold() for ids, share in (shares or {}).items() for each in ids}
    if not by_id:
        raise Refusal("Say who takes it: full, half, double or heal for at least one")
    for share in by_id.values():
        if share not in (*SHARES, HEAL):
            raise unknown("share", share, [*SHARES, HEAL], "value")
    points = yield from _rolled(fight, amount)
    for fighter_id, share in by_id.items():
        fighter = fight.state.combatants[fighter_id]
        if share == HEAL:
            fight.forbid(why_not_heal(fighter))
            _regain(fight, fighter, fight.rules.health, points)
        else:
            _lose(fight, fighter, fight.rules.health, int(points * SHARES[share]))


def why_not_spend(game: Game, fighter: Fighter, pool: str, amount: int = 1) -> str | None:
    if fighter.number(pool) >= amount:
        return None
    return f"{fighter.name} has too little left: {reading(game, fighter, pool)}"


@COMMANDS.declare(
    "spend",
    required("fighter", FIGHTER, "NAME"),
    required("pool", POOL),
    optional("amount", whole(1, MOST), "N"),
    open_to="fighter",
    wording="spend[ {amount}] {pool}",
)
def spend(fight: PlainFight, fighter: Fighter, pool: str, amount: int = 1) -> None:
    """Spend points of a pool, one unless told. It is refused if there are too few."""
    game = fight.rules
    fight.forbid(why_not_spend(game, fighter, pool, amount))
    _change(fighter, pool, -amount)
    text = f"{fighter.name} spends {amount}: {reading(game, fighter, pool)}"
    fight.log(text, public=fighter.shows_numbers)
    follow_pools(fight, fighter)
