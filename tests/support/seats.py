"""All that a player at a seat could be sent, in a form that two fights can be compared in."""

from tracker.engine.views.board import LiveView
from tracker.engine.views.choices import Aim, Menu
from tracker.engine.views.choices_by_viewer import (
    choices_for,
    open_commands,
    opening_for,
    question_for,
    suggestion_for,
)
from tracker.engine.views.viewer import seat_of


def seat(gm, *names):
    return seat_of([each for each in gm.fight.fighters if each.name in names])


def every_choice(choices, depth=3):
    for choice in choices:
        yield choice
        if isinstance(choice.does, Menu) and depth > 1 and not choice.refusal:
            yield from every_choice(choice.does.choices(), depth - 1)


def _as_shown(fight, choice):
    does = choice.does
    if isinstance(does, Aim):
        stops = [] if choice.refusal else does.stops()
        does = does.title, stops, [does.preview(each.at) for each in stops]
    elif isinstance(does, Menu):
        does = does.title
    about = fight.find(choice.about)
    return choice._replace(does=does, about=about and about.name, by=None)


def question_put_to(gm, name):
    return repr(gm.question and question_for(gm.fight, gm.question, seat(gm, name)))


def all_that_a_seat_gets(gm, name):
    fight, viewer = gm.fight, seat(gm, name)
    view, opening = LiveView(fight, viewer), opening_for(fight, viewer)
    choices = every_choice([*choices_for(fight, viewer), *filter(None, [opening])])
    lines = ["", *(f"{each} " for each in open_commands(fight))]
    parts = {
        "view": (view.board, [(view.row(each, 30), view.detail(each)) for each in view.fighters]),
        "menus": [_as_shown(fight, each) for each in choices],
        "suggestion": suggestion_for(fight, viewer),
        "completions": [gm.table.complete(line, viewer) for line in lines],
    }
    return {"question": question_put_to(gm, name)} | {key: repr(parts[key]) for key in parts}
