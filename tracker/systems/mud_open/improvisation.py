"""Checks and wounds for what no rule covers."""

from tracker.engine.actions.questions import Rule, roll
from tracker.engine.language.words import quote
from tracker.engine.views.choices import Choice
from tracker.engine.views.forms import Blank, CommandForm
from tracker.engine.walking.improvisation import WalkerImprovisation
from tracker.systems.mud_open.odds import open_die
from tracker.systems.mud_open.state import Fighter, OpenFight


def hit_point_form(verb: str, fighter: Fighter) -> CommandForm:
    blank = Blank("Hit points", "5", f"{fighter.name} has {fighter.hp} of {fighter.max_hp}.")
    title = f"{verb.capitalize()} {fighter.name}"
    return CommandForm(title, f"{verb} {quote(fighter.name)}", [blank])


class OpenImprovisation(WalkerImprovisation[OpenFight, Fighter]):
    check_keys = ("agility", "ob", "db")
    usual_difficulty = 50
    about_difficulty = "The open roll and the bonus must come to more than this."

    def check(self, fight: OpenFight, fighter: Fighter, key: str, difficulty: int) -> Rule[bool]:
        def need() -> int:
            return difficulty + 1 - int(getattr(fighter, key))

        die = open_die(fight)
        rolled = yield from roll("check", fighter, die, f"for {key}", lambda: f"{need()} or more")
        passed = rolled.total >= need()
        told = f"{fighter.name} {'passes' if passed else 'fails'} the {key} check"
        fight.log(f"{told} (rolled {rolled.total}, needed {need()})", public=told)
        return passed

    def wound_choices(self, fight: OpenFight, fighter: Fighter) -> list[Choice]:
        unhurt = f"{fighter.name} is unhurt" if fighter.hp == fighter.max_hp else None
        left = f"{fighter.hp} of {fighter.max_hp}"
        return [
            Choice("hurt…", hit_point_form("hurt", fighter), left),
            Choice("heal…", hit_point_form("heal", fighter), left, unhurt),
        ]
