"""The price, checks and wounds of what no rule covers."""

from collections.abc import Mapping
from functools import partial

from tracker.engine.actions.questions import Rule, nothing
from tracker.engine.improvisation import Attempt, Improvisation, Price
from tracker.engine.numbers import figure
from tracker.engine.views.choices import Choice, Menu
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import stat
from tracker.systems.gezo.turns.actions import spend_action, why_no_action
from tracker.systems.gezo.views.rulings import healings, hurts
from tracker.systems.gezo.words import STATS


class GezoImprovisation(Improvisation[GezoFight, Fighter]):
    prices: Mapping[str, Price] = {
        "ap": Price("Actions", "How many of this turn's it takes.", 1, 10, is_whole=True)
    }
    check_keys = STATS
    usual_difficulty = 10
    about_difficulty = "No die is rolled: the stat must be this or more."
    about_order = "turn NAME lets a teammate go first"

    def attempt(self, fight: GezoFight, actor: Fighter, attempt: Attempt) -> Rule[bool | None]:
        if actions := int(attempt.ap):
            fight.forbid(why_no_action(actor, actions))
            spend_action(actor, actions)
        return (yield from self.resolve(fight, actor, attempt))

    def check(self, fight: GezoFight, fighter: Fighter, key: str, difficulty: int) -> Rule[bool]:
        yield from nothing()
        score = stat(fight, fighter, next(each for each in STATS if each == key))
        passed = score.total >= difficulty
        told = f"{fighter.name} {'has' if passed else 'lacks'} the {score.label} for it"
        fight.log(f"{told} ({figure(score.total)}, needed {difficulty})", public=told, sums=[score])
        return passed

    def carried(self, fighter: Fighter) -> list[str]:
        return fighter.carries

    def wound_choices(self, fight: GezoFight, fighter: Fighter) -> list[Choice]:
        choices = [
            Choice("hurt…", Menu(f"Hurt {fighter.name} where?", partial(hurts, fight, fighter)))
        ]
        for region in dict.fromkeys(wound.region for wound in fighter.wounds):
            menu = Menu(f"Heal {fighter.name}'s {region}", partial(healings, fighter, region))
            points = sum(wound.points for wound in fighter.wounds if wound.region == region)
            choices.append(Choice(f"heal the {region}…", menu, f"{figure(points)} damage"))
        return choices
