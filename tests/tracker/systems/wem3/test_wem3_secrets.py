"""Whatever Ada declares, everything on show until the reveal is the same."""

import pytest

from tests.support.gm import GameMaster
from tests.support.pairs import assert_alike
from tracker.engine.views.board import LiveView
from tracker.engine.views.choices import Menu
from tracker.engine.views.viewer import GM, PLAYERS
from tracker.table import Table

SETUP = """
    system wem3
    add Ada side=blue player=on physical=4 edged=4 firearm=2 evade=3 avert=3 escape=3
    add Bran side=red blunt=4 evade=6 escape=2
    add Cole side=red hand=3
    start
"""
DECLARATIONS = ["edged bran", "firearm cole", "evade", "avert bran", "escape", "pass"]


def after(home, script):
    """The GM, and all that the script's commands said."""
    gm = GameMaster(Table(home, seed=1))
    gm.do(SETUP)
    return gm, [gm.do(command) for command in script]


def menus(choices):
    return [
        choice._replace(does=menus(choice.does.choices()))
        if isinstance(choice.does, Menu)
        else choice
        for choice in choices
    ]


def on_show(gm):
    fight, system = gm.fight, gm.fight.system
    shown = [system.suggest(fight), menus(system.choices(fight))]
    shown += [gm.do(line) for line in ("get *", "get *.now", "odds ada")]
    for viewer in (GM, PLAYERS):
        view = LiveView(fight, viewer)
        shown += [view.board, view.heading(30)]
        for each in view.fighters:
            shown += [view.row(each, 30), view.detail(each)]
            shown += [view.relation(each, other) for other in view.fighters]
    return shown


@pytest.mark.parametrize("then", [[], ["declare bran", "declare cole"], ["remove cole"]])
def test_nothing_on_show_depends_on_a_declaration(home, then):
    seen = []
    for declaration in DECLARATIONS:
        gm, replies = after(home, [f"declare ada {declaration}", *then])
        seen.append((replies, on_show(gm)))
    assert all(each == seen[0] for each in seen)


@pytest.mark.parametrize("declaration", DECLARATIONS[1:])
def test_no_feed_or_export_depends_on_a_declaration(home, declaration):
    scripts = ([f"declare ada {each}", "declare bran"] for each in (DECLARATIONS[0], declaration))
    assert_alike(*(after(home, script)[0] for script in scripts))


def test_force_undo_and_redo_do_not_repeat_a_declaration(home):
    seen = [
        after(home, [f"force declare ada {declaration}", "undo", "redo"])[1]
        for declaration in ("blunt bran", "hand_defence")
    ]
    assert seen[0] == seen[1]


def test_the_autopilot_does_not_peek(home):
    chosen = []
    for declaration in DECLARATIONS:
        gm, _ = after(home, [f"declare ada {declaration}", "declare bran", "end"])
        chosen.append([fighter.declared for fighter in gm.fight.fighters[1:]])
    assert all(each == chosen[0] for each in chosen)


def test_the_suggestion_is_the_same_whatever_it_would_declare(home):
    suggestions, skills = set(), set()
    for order in ("order ada hold", "order ada attack cole", "set ada.status fleeing"):
        gm, _ = after(home, [order])
        suggestions.add(suggestion := gm.fight.system.suggest(gm.fight))
        gm.do(suggestion.command)
        skills.add(gm.fight.fighters[0].declared.skill)
    assert (len(suggestions), len(skills)) == (1, 3)


def test_the_reveal_tells_all_but_the_numbers_of_non_players(home):
    script = ["declare ada edged bran", "declare bran blunt ada", "declare cole pass"]
    gm, replies = after(home, [*script, "dice 4 4 4 4 3 3 3 3", "reveal"])
    assert [entry.public for entry in replies[-1].log] == [
        "Ada attacks Bran (edged)",
        "Bran attacks Ada (blunt)",
        "Cole does nothing",
        "Ada gets the better of Bran",
        "Bran's attack loses to Ada's",
        "Bran takes a significant wound",
    ]
    links = LiveView(gm.fight, PLAYERS).board.links
    assert [(link.source, link.target) for link in links] == [("p1", "p2"), ("p2", "p1")]


def test_the_question_does_not_give_away_a_non_players_dice(home):
    script = ["set bran.dice table", "declare bran blunt ada", "declare ada pass", "force reveal"]
    (plain, _), (stronger, _) = after(home, script), after(home, ["set bran.blunt 5", *script])
    assert (plain.question.who, stronger.question.who) == ("Bran", "Bran")
    assert plain.question.text != stronger.question.text
    assert_alike(plain, stronger)
