"""Random legal play, through the same choices that the screen offers."""

from tracker.engine.language.words import quote
from tracker.engine.space.geometry import Point
from tracker.engine.views.choices import Aim, Menu
from tracker.engine.views.forms import CommandForm


def random_command(table, random):
    """A command that must succeed, or None when nobody can act."""
    fight = table.fight
    if table.question:
        return random_answer(table.question, random)
    suggestion = fight.system.suggest(fight)
    if suggestion is None:
        return None
    luck = random.random()
    if luck < 0.45:
        # Without an autopilot, the suggestion only ends the turn.
        chosen = (
            None
            if fight.system.has_autopilot
            else random_choice(fight.system.choices(fight), random)
        )
        return chosen or suggestion.command
    if luck < 0.5:
        return random.choice(
            ["end", "auto" if fight.system.has_autopilot else "onward", "advance 1"]
        )
    if luck < 0.53:
        return random_meddling(fight, random)
    return random_choice(fight.system.choices(fight), random) or suggestion.command


def random_answer(question, random):
    if question.throw and random.random() < 0.5:
        return f"answer {random.randint(1, question.throw.sides)}"
    legal = [option.word for option in question.options if option.refusal is None]
    return f"answer {random.choice(legal)}"


def random_choice(choices, random):
    legal = [choice for choice in choices if choice.refusal is None]
    does = random.choice(legal).does if legal else None
    if isinstance(does, Menu):
        return random_choice(does.choices(), random)
    if isinstance(does, Aim):
        x, y = random.choice(does.stops()).at
        if random.random() < 0.5:
            x, y = x + random.randint(-6, 6) / 2, y + random.randint(-6, 6) / 2
        preview = does.preview(Point(x, y))
        return None if preview.refusal else preview.command
    if isinstance(does, CommandForm) and does.start.startswith(("hurt ", "heal ")):
        amount = does.blanks[0]
        return None if amount.text else does.command({amount.title: "1d8"})
    return does if isinstance(does, str) else None


def random_meddling(fight, random):
    """What a GM may do to anyone at any time."""
    fighter = random.choice(fight.fighters)
    name = quote(fighter.name)
    commands = [
        f"set {name}.status {random.choice(['active', 'active', 'fleeing', 'unconscious'])}",
        f"set {name}.dice {random.choice(['auto', 'table'])}",
        f"condition {name} {quote(random.choice([*fight.system.conditions, 'dazzled']))} for=2r",
        f"add Recruit x1 side={quote(fighter.side)}",
    ]
    if fight.system.has_autopilot:
        commands.append(f"order {name} {random.choice(['hold', 'none'])}")
        if foes := fight.foes_of(fighter):
            commands.append(f"order {name} attack {quote(random.choice(foes).name)}")
    if len(fight.fighters) > 2:
        commands.append(f"remove {name}")
    return random.choice(commands)
