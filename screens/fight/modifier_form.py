"""Giving a condition that changes a number, with no need to know the number's key."""

from functools import partial

from screens.fight.screen_type import FightScreen
from screens.toolkit.modes.form import Field, Form, Texts
from screens.toolkit.modes.picker import Item, Picker
from tracker.engine.errors import Refusal
from tracker.engine.fighters.modifiers import modifiable_keys
from tracker.engine.fighters.sheets import SheetKey
from tracker.engine.language.kinds import read_number
from tracker.engine.language.words import quote
from tracker.engine.numbers import figure, signed
from tracker.engine.state import Combatant
from tracker.engine.views.forms import NONE, SWITCH


def pick_number(screen: FightScreen, fighter: Combatant) -> None:
    items = [
        Item(
            key.title,
            partial(_fill_in, screen, fighter, key),
            figure(getattr(fighter, key.name)),
            about=fighter.id,
            note=key.about,
        )
        for key in modifiable_keys(type(fighter)).values()
    ]
    screen.open(Picker(screen, f"A bonus or penalty to {fighter.name}'s", items, searched=True))


def _fill_in(screen: FightScreen, fighter: Combatant, key: SheetKey) -> None:
    others = {each.title: each.name for each in modifiable_keys(type(fighter)).values()}
    del others[key.title]
    now = figure(getattr(fighter, key.name))
    fields = [
        Field("amount", key.title, about=f"Such as +2 or -10. It is {now} now."),
        Field("label", "Condition", about=f"Such as blessed, for: {fighter.name} is blessed."),
        Field("lasts", "Lasts", about="Such as 3s, 2r or 10m. With none, until you end it."),
        Field("secret", "Secret", "off", "Players are not told of a secret one.", SWITCH),
        Field("other", "Also changes", NONE, "A second number, if any.", [NONE, *others]),
        Field("other_amount", "by", about="Such as +2 or -10. With none, by as much as the first."),
    ]

    def submit(texts: Texts) -> None:
        amount = _amount(texts["amount"])
        label = texts["label"] or f"{'hindered' if amount[0] == '-' else 'aided'} in {key.title}"
        words = ["condition", quote(fighter.name), quote(label), f"{key.name}={amount}"]
        if texts["other"] != NONE:
            words.append(f"{others[texts['other']]}={_amount(texts['other_amount'] or amount)}")
        if texts["lasts"]:
            words.append(f"for={quote(texts['lasts'].replace(' ', ''))}")
        if texts["secret"] == "on":
            words.append("secret")
        screen.run(" ".join(words))

    screen.open(Form(screen, f"A bonus or penalty for {fighter.name}", fields, submit))


def _amount(text: str) -> str:
    if not text:
        raise Refusal("Say by how much, such as +2 or -10", "value")
    return signed(read_number(text))
