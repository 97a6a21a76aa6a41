"""The keys for what no rule covers: any action, and any wound."""

from functools import partial

from screens.fight.keys.gm import pick_fighter
from screens.fight.screen_type import FightScreen
from screens.toolkit.keys import Keys
from screens.toolkit.modes.form import Field, Form, Texts, fields_of
from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote
from tracker.engine.numbers import figure
from tracker.engine.state import Combatant
from tracker.engine.views.choices import Choice, Menu
from tracker.engine.views.forms import NONE, Blank, CommandForm

IMPROVISING_KEYS = Keys(group="Your own say")


@IMPROVISING_KEYS.on("do", "p", label="improvise")
def improvise(screen: FightScreen) -> None:
    """Do something that no rule covers, such as drinking a potion, at a price that you name."""
    fight = screen.table.fight
    if (actor := fight.decider) is None:
        raise Refusal("It is nobody's turn")
    game = fight.system.improvisation
    blanks = [Blank("Action", about=f"It reads on from the name: {actor.name} kicks the table.")]
    if carried := list(dict.fromkeys(game.carried(actor))):
        about = "Something carried, which is then gone."
        blanks.append(Blank("Uses up", NONE, about, [NONE, *carried], "using", is_optional=True))
    for key, price in game.prices.items():
        blanks.append(Blank(price.title, figure(price.usual), price.about, key=key))
    form = CommandForm(f"{actor.name} improvises", "do", blanks)
    fields = fields_of(form)
    if game.check_keys:
        fields += [
            Field("check", "Check", NONE, "What it tests, if anything.", [NONE, *game.check_keys]),
            Field("difficulty", "Difficulty", str(game.usual_difficulty), game.about_difficulty),
        ]

    def submit(texts: Texts) -> None:
        command = form.command(texts)
        if texts.get("check", NONE) != NONE:
            command += f" check={quote(texts['check'] + ':' + texts['difficulty'])}"
        screen.run(command)

    screen.open(Form(screen, form.title, fields, submit))


@IMPROVISING_KEYS.on("hurt_or_heal", "J")
def hurt_or_heal(screen: FightScreen) -> None:
    """Injure someone, or heal a wound, before, during or after the fight."""
    pick_fighter(screen, "Hurt or heal", partial(_pick_wound, screen))


def _pick_wound(screen: FightScreen, fighter: Combatant) -> None:
    fight = screen.table.fight
    choices = fight.system.improvisation.wound_choices(fight, fighter)
    if not choices:
        raise Refusal(f"{fight.system.title} has no wounds to pick from")
    if len(choices) == 1 and isinstance(choices[0].does, Menu):
        screen.choose(choices[0])
    else:
        screen.choose(Choice(fighter.name, Menu(fighter.name, choices.copy)))
