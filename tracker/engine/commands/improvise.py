"""An action that no rule covers."""

from collections.abc import Mapping

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.improvisation import Attempt, Check, Price
from tracker.engine.language.arguments import keyword, many
from tracker.engine.language.commands import Commands, Result
from tracker.engine.language.kinds import TEXT, Kind, number, whole
from tracker.engine.language.words import Word, quote
from tracker.engine.numbers import figure
from tracker.engine.state import Combatant
from tracker.engine.text import exactly, listing, pick

COMMANDS = Commands()

HARDEST = 100_000


def _read_check(fight: AnyFight, word: Word) -> Check:
    game = fight.system.improvisation
    if not game.check_keys:
        raise Refusal(f"{fight.system.title} has no checks; roll makes any roll")
    key, _, difficulty = word.text.partition(":")
    key = exactly("key for a check", key, game.check_keys, "value")
    if not difficulty:
        example = f"check={key}:{game.usual_difficulty}"
        raise Refusal(f"A check needs its difficulty, as in {example}", "syntax")
    return Check(key=key, difficulty=whole(-HARDEST, HARDEST).read(fight, Word(quote(difficulty))))


CHECK = Kind(
    _read_check, lambda fight: (f"{key}:" for key in fight.system.improvisation.check_keys)
)


def improviser(fight: AnyFight) -> Combatant:
    """Whoever the fight is waiting for, who is the one to act even in a game without turns."""
    fighter: Combatant = fight.decider or fight.actor()
    return fighter


@COMMANDS.declare(
    "do",
    many("words", TEXT, "TEXT"),
    keyword("ap", number(0)),
    keyword("mp", number(0)),
    keyword("check", CHECK, "KEY:N"),
    keyword("using", TEXT, "ITEM"),
    in_fight=True,
)
def do(
    fight: AnyFight,
    words: list[str],
    ap: float | None = None,
    mp: float | None = None,
    check: Check | None = None,
    using: str = "",
) -> Rule[Result]:
    """Do what no rule covers, at a price in the game's own currency. It may need a check, and
    may use up something carried. The value is true if the check is passed."""
    actor, game = improviser(fight), fight.system.improvisation
    if not (text := " ".join(words).strip()):
        raise Refusal(f'Say what {actor.name} does, as in: do "drinks a potion"', "syntax")
    if using and not game.carried(actor):
        raise Refusal(f"{actor.name} carries nothing to use up")
    named = {key: amount for key, amount in (("ap", ap), ("mp", mp)) if amount is not None}
    price = _price(fight, named)
    attempt = Attempt(
        text=text,
        ap=price.get("ap", 0),
        mp=price.get("mp", 0),
        check=check,
        using=pick("thing carried", using, game.carried(actor)) if using else "",
    )
    return Result((yield from game.attempt(fight, actor, attempt)))


def _price(fight: AnyFight, named: Mapping[str, float]) -> Mapping[str, float]:
    prices: Mapping[str, Price] = fight.system.improvisation.prices
    for key, amount in named.items():
        if (price := prices.get(key)) is None:
            known = listing([f"{each}= ({prices[each].title})" for each in prices], "or")
            raise Refusal(f"{fight.system.title} has no {key}; a price is {known}", "value")
        if amount > price.most or (price.is_whole and not amount.is_integer()):
            kind = "a whole number" if price.is_whole else "a number"
            raise Refusal(f"{price.title} must be {kind} from 0 to {figure(price.most)}", "value")
    return named or {key: price.usual for key, price in prices.items()}
