"""What a viewer is offered: menus, the suggestion, completions and the question.

The GM has all that the game gives. A seat has what its own fighters can do, without the odds
unless the GM has opened them. A caller who has `as_known` of the fight may pass it, to save a copy.
"""

from collections.abc import Collection, Sequence
from functools import partial

from tracker.engine.actions.questions import Option, Question
from tracker.engine.fight import AnyFight
from tracker.engine.language.completion import Completion, complete
from tracker.engine.views.choices import ANYONE, Choice, Menu, Suggestion
from tracker.engine.views.game_views import as_if
from tracker.engine.views.known_fight import as_known
from tracker.engine.views.suggestions import next_suggestion
from tracker.engine.views.viewer import Viewer


def choices_for(fight: AnyFight, viewer: Viewer, known: AnyFight | None = None) -> list[Choice]:
    """The game's own keys, each with its id."""
    known = known or as_known(fight, viewer)
    ids = {key: id_ for id_, key in fight.system.keys.items()}
    choices = _open_to(viewer, known.system.choices(known), _decider_id(known))
    return [each._replace(id=ids.get(each.key, each.label)) for each in choices]


def opening_for(fight: AnyFight, viewer: Viewer, known: AnyFight | None = None) -> Choice | None:
    """A game makes its offer to all the players, so a seat's is made as if it had the only ones."""
    known = known or as_known(fight, viewer)
    if not viewer.gm:
        known = _as_non_players(known, [e.id for e in known.fighters if not viewer.plays(e)])
    opening = known.system.opening(known)
    return next(iter(_open_to(viewer, [opening] if opening else [], _decider_id(known))), None)


def gms_opening(fight: AnyFight, seated: Collection[str]) -> Choice | None:
    """An offer to the players leaves out the fighters to whose seats it is made."""
    opening = fight.system.opening(fight)
    if opening and opening.by == ANYONE and seated:
        return fight.system.opening(_as_non_players(fight, seated))
    return opening


def _as_non_players(fight: AnyFight, fighter_ids: Collection[str]) -> AnyFight:
    everyone = fight.state.combatants
    changed = {each: everyone[each].model_copy(update={"player": False}) for each in fighter_ids}
    return as_if(fight, combatants=everyone | changed)


def suggestion_for(
    fight: AnyFight, viewer: Viewer, known: AnyFight | None = None
) -> Suggestion | None:
    known = known or as_known(fight, viewer)
    if viewer.gm:
        return next_suggestion(fight)
    suggestion = known.system.suggest(known) if _decider_id(known) in viewer.own else None
    return suggestion._replace(odds="") if suggestion and not viewer.open_odds else suggestion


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
        options = list(options_for(fight, question, viewer).values())
        if viewer.open_odds:
            text = _as_seen(fight, question.text, viewer) or text
        needed = "roll" if question.throw else f"choose: {question.key.replace('_', ' ')}"
        text = text or f"{asked.public_name} must {needed}"
        shown = {"text": text, "public": text, "options": options, "default": ""}
        return question.model_copy(
            update=shown | {"who": asked.public_name, "who_id": None, "is_routine": False}
        )
    if text is None:
        return None
    if asked and question.throw and asked.shows_numbers and not viewer.knows(asked):
        text = f"{asked.public_name} rolls dice"
    who = asked.public_name if asked else question.who
    return Question(key="", who=who, who_id=None, text=text, public=text, options=[], default="")


def options_for(fight: AnyFight, question: Question, viewer: Viewer) -> dict[str, Option]:
    """As the seat that is asked has them, by their real words. None names anyone unseen."""
    options = question.options
    if not viewer.open_odds:
        # The autopilot's ranking and its pick come of the foe's numbers, as the details do.
        options = [_without_the_pick(each, options)._replace(detail="") for each in options]
        options = _in_the_usual_order(fight, question, options)
    shown = {}
    for option in options:
        word, label, detail, refusal = (_as_seen(fight, each or "", viewer) for each in option)
        if word and label is not None:
            barred = option.refusal and (refusal or "That cannot be done just now")
            shown[option.word] = Option(word, label, detail or "", barred)
    return shown


def _in_the_usual_order(fight: AnyFight, question: Question, options: list[Option]) -> list[Option]:
    asked = fight.find(question.who_id)
    usual = ["yes", "no", *(fight.system.views.usual_answers(fight, asked) if asked else ())]

    def place(option: Option) -> int:
        words = option.word, option.word.partition(" ")[0]
        return next((usual.index(each) for each in words if each in usual), len(usual))

    return sorted(options, key=lambda each: (place(each), each.word))


def _without_the_pick(option: Option, options: Sequence[Option]) -> Option:
    stands_for_another = any(each.label == option.label for each in options if each is not option)
    is_the_pick = option.word == "yes" and stands_for_another
    return option._replace(label="yes, in the likeliest way") if is_the_pick else option


def _as_seen(fight: AnyFight, text: str, viewer: Viewer) -> str | None:
    """Under the names that players know, or None if it names someone whom the viewer cannot see."""
    names = fight.named_in(text)
    if all(viewer.sees(fight.state.combatants[each]) for each in names):
        return fight.with_aliases(text, names)[0]
    return None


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
            offered.append(choice._replace(does=does, odds=choice.odds if viewer.open_odds else ""))
    return offered


def _menu_open_to(viewer: Viewer, menu: Menu, opened_by: str | None) -> list[Choice]:
    return _open_to(viewer, menu.choices(), opened_by)
