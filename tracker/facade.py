"""All that a rule system imports from Lunge. It is provisional: see docs/adding-a-system.md."""

from tracker.engine import limits, walking
from tracker.engine.actions.each_fighter import EACH_FIGHTER
from tracker.engine.actions.formula_rolls import roll_formula
from tracker.engine.actions.questions import Ask, Option, Rule, ask, nothing, roll
from tracker.engine.commands.clock import finish
from tracker.engine.dice.notation import Formula, read_formula
from tracker.engine.dice.rolls import Pool, Rolled
from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.durations import DURATION, time_at_rest
from tracker.engine.errors import Refusal
from tracker.engine.fight import Fight
from tracker.engine.fighters.aftermath import regroup_winners
from tracker.engine.fighters.copies import copies_by_kind
from tracker.engine.fighters.names import FIGHTER, FIGHTERS, find_fighters
from tracker.engine.improvisation import Attempt, Improvisation, Price
from tracker.engine.language.arguments import flag, keyword, many, optional, pairs, required, ruling
from tracker.engine.language.commands import ACTOR, Commands, Result
from tracker.engine.language.kinds import (
    POINT,
    TEXT,
    Kind,
    named,
    number,
    one_of,
    read_label,
    read_number,
    whole,
)
from tracker.engine.language.words import Word, quote
from tracker.engine.log.entries import Attacked, Entry, Wounded
from tracker.engine.numbers import duration, figure, percent, quantise, round_up, signed
from tracker.engine.rule_numbers.renames import Renames
from tracker.engine.rule_numbers.rules import Rules, book, house
from tracker.engine.rule_numbers.terms import added, source_of, taken_off
from tracker.engine.severity import Severity, severity_by_share
from tracker.engine.space.geometry import Point
from tracker.engine.state import IN_THE_FIGHT, Combatant, Model, State, Status, key
from tracker.engine.system import WALL, Published, Reading, System, Terrain
from tracker.engine.text import counted, fold, listing, shorten, unknown
from tracker.engine.turn_by_turn import TurnByTurn, why_not_delay
from tracker.engine.views.choices import (
    ANYONE,
    RULING,
    Aim,
    Choice,
    Menu,
    Preview,
    Stop,
    Suggestion,
)
from tracker.engine.views.common_choices import for_anyone, ways_out, yielding
from tracker.engine.views.elements import Column, Gauge, Line, Link, Marker, Ring, Span, Tone, line
from tracker.engine.views.forms import NONE, SWITCH, Blank, CommandForm
from tracker.engine.views.game_views import Views, as_if
from tracker.engine.views.order_choices import order_choices
from tracker.engine.views.timeline_marks import WOUNDED, wounded_at
from tracker.engine.views.viewer import Viewer
