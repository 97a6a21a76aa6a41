"""What a viewer is offered: menus, the suggestion, completions and the question.

The GM has all that the game gives. A seat has what its own fighters can do, without the odds.
"""

from collections.abc import Sequence
from functools import partial

from tracker.engine.actions.questions import Question
from tracker.engine.fight import AnyFight
from tracker.engine.language.completion import Completion, complete
from tracker.engine.views.choices import ANYONE, Choice, Menu, Suggestion
from tracker.engine.views.known_fight import as_known
from tracker.engine.views.suggestions import next_suggestion
from tracker.engine.views.viewer import Viewer


def choices_for(fight: AnyFight, viewer: Viewer) -> list[Choice]:
    """The game's own keys, each with its id."""
    known = as_known(fight, viewer)
    ids = {key: id_ for id_, key in fight.system.keys.items()}
    choices = _open_to(viewer, known.system.choices(known), _decider_id(known))
    return [each._replace(id=ids.get(each.key, each.label)) for each in choices]


def opening_for(fight: AnyFight, viewer: Viewer) -> Choice | None:
    known = as_known(fight, viewer)
    opening = known.system.opening(known)
    return next(iter(_open_to(viewer, [opening] if opening else [], _decider_id(known))), None)


def suggestion_for(fight: AnyFight, viewer: Viewer) -> Suggestion | None:
    known = as_known(fight, viewer)
    if viewer.gm:
        return next_suggestion(fight)
    suggestion = known.system.suggest(known) if _decider_id(known) in viewer.own else None
    return suggestion._replace(odds="") if suggestion else None


def open_commands(fight: AnyFight) -> list[str]:
    """The names of those that a seat is offered."""
    return [each.name for each in fight.system.vocabulary if each.open_to]


def players_completion(fight: AnyFight, line: str, viewer: Viewer) -> Completion:
    scope = fight.system.vocabulary, as_known(fight, viewer)
    return complete(line, [scope], only=open_commands(fight) if viewer.own else [])


def question_for(fight: AnyFight, question: Question, viewer: Viewer) -> Question | None:
    """Its options are for whoever is asked. Anyone else has its public wording, if it has one."""
    if viewer.gm:
        return question
    asked = fight.find(question.who_id)
    text = question.public
    if asked and viewer.plays(asked):
        # The autopilot's ranking and its pick come of the foe's numbers, as the details do.
        options = [each._replace(detail="") for each in question.options]
        options.sort(key=lambda each: each.word)
        text = text or f"{asked.name} must {'roll' if question.throw else 'choose'}"
        shown = {"text": text, "public": text, "options": options, "default": ""}
        return question.model_copy(update=shown | {"who_id": None, "is_routine": False})
    if text is None:
        return None
    if asked and question.throw and asked.shows_numbers and not viewer.knows(asked):
        text = f"{asked.public_name} rolls dice"
    who = asked.public_name if asked else question.who
    return Question(key="", who=who, who_id=None, text=text, public=text, options=[], default="")


def _decider_id(fight: AnyFight) -> str | None:
    return decider.id if (decider := fight.decider) else None


def _open_to(viewer: Viewer, choices: Sequence[Choice], opened_by: str | None) -> list[Choice]:
    if viewer.gm:
        return list(choices)
    offered = []
    for choice in choices:
        by, does = choice.by or opened_by, choice.does
        if isinstance(does, Menu):
            does = Menu(does.title, partial(_menu_open_to, viewer, does, by))
        if by in viewer.own or (by == ANYONE and isinstance(does, Menu) and does.choices()):
            offered.append(choice._replace(does=does, odds=""))
    return offered


def _menu_open_to(viewer: Viewer, menu: Menu, opened_by: str | None) -> list[Choice]:
    return _open_to(viewer, menu.choices(), opened_by)
