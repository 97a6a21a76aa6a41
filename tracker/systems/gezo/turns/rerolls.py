"""Screw The Dice!, the Fate Rejection that is offered after a roll (line 302)."""

from tracker.engine.actions.questions import Ask, Rule
from tracker.engine.log.entries import Boosted
from tracker.systems.gezo.questions import react, yes_or_no
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight


def screws_the_dice(fight: GezoFight, fighter: Fighter, result: str) -> Rule[bool]:
    """Whether the fighter spends Fate to have this result rolled again."""

    def question() -> Ask | None:
        text = f"{result}. Does {fighter.name} reject fate for a reroll?"
        options = yes_or_no("Screw The Dice!", "let it stand")
        public = text if fighter.shows_numbers else None
        return Ask("reroll", fighter, text, options, "no", public) if fighter.fate else None

    if (yield from react(fighter, question)) != "yes":
        return False
    fighter.fate -= 1
    text = f"{fighter.name} rejects fate: Screw The Dice!"
    fight.log(text, public=True, event=Boosted(who=fighter.id))
    return True
