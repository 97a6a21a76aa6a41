"""What a post says. All of it comes from the players' log and the players' view."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from tracker.engine.encounter import Encounter
from tracker.engine.log.story import stamp_numbers
from tracker.engine.numbers import figure
from tracker.engine.views.board import LiveView, Token, hurt_in_words
from tracker.engine.views.choices_by_viewer import question_for
from tracker.engine.views.elements import Bullet, Column, Gauge
from tracker.engine.views.known_fight import as_it_seems
from tracker.engine.views.viewer import PLAYERS

NOTHING_TO_SHOW = "-"
ROW_WIDTH = 10  # The least. Only a row's gauges are read.


class Section(NamedTuple):
    heading: str
    bullets: list[Bullet]


def next_post(encounter: Encounter) -> list[Section]:
    """Straight after a post this is the same one again, so that it can be had in another markup."""
    fight = encounter.fight
    view = LiveView(fight, PLAYERS)
    sections = [
        *_events(encounter),
        Section("Coming", fight.system.views.coming(fight, as_it_seems(fight, PLAYERS))),
        Section("Fighters", [_standing(view, token) for token in view.board.tokens]),
        Section("Next", _next(encounter, view)),
    ]
    return [section for section in sections if section.bullets]


def is_just_posted(encounter: Encounter) -> bool:
    history = encounter.history
    if action := encounter.unfinished:
        is_aside = bool(action.responses) and action.responses[-1].source == "aside"
        return is_aside and action.responses[-1].text.casefold() == "posted"
    return history.depth > 0 and history.step(history.place.head).command.casefold() == "posted"


def _events(encounter: Encounter) -> Iterator[Section]:
    latest = 1 if is_just_posted(encounter) else 0
    entries = list(takewhile(lambda each: each.posts_since <= latest, encounter.public_entries()))
    for rounds, told in groupby(reversed(entries), lambda each: stamp_numbers(each.when)[:1]):
        heading = f"Round {rounds[0]}" if any(rounds) else "Setting up"
        yield Section(heading, [Bullet(each.text, each.working) for each in told])


def _standing(view: LiveView, token: Token) -> Bullet:
    facts: list[str] = [token.status] if token.status != "active" else []
    if view.board.unit and token.status != "escaped":
        facts.append(f"at {token.at}")
    facts += [*(token.wounds or [hurt_in_words(token) or "unhurt"]), *token.conditions]
    if token.status == "dead":
        facts = ["dead"]
    gauges = zip(view.board.columns, view.row(token.id, ROW_WIDTH).gauges, strict=False)
    readings = [
        f"{column.title}: {reading}"
        for column, gauge in gauges
        if (reading := _reading(gauge, column)) and not column.spare
    ]
    details = [" · ".join(readings)] if readings else []
    return Bullet(f"{token.name} ({token.side}): {'; '.join(facts)}", details)


def _reading(gauge: Gauge, column: Column) -> str:
    """A bar or a row of pips is given in figures."""
    if column.shape != "figure" and gauge.most:
        return f"{figure(gauge.value)}/{figure(gauge.most)}"
    return "" if gauge.text.strip() == NOTHING_TO_SHOW else gauge.text.strip()


def _next(encounter: Encounter, view: LiveView) -> list[Bullet]:
    board, question = view.board, encounter.question
    if board.verdict:
        return [Bullet(board.verdict)]
    if question and (asked := question_for(encounter.fight, question, PLAYERS)):
        return [Bullet(f"{asked.who} to answer: {asked.text}")]
    return [Bullet(f"{each.name} to act") for each in board.tokens if each.id == board.turn]
