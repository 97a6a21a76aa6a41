"""Two fights that differ only in a secret, played in step with the same dice."""

import re
from contextlib import suppress
from random import Random
from typing import NamedTuple

from screens.watch.plain_text import feed_as_text
from tests.support.gm import GameMaster
from tests.support.random_play import random_choice
from tracker.analysis.export import FORMATS, ExportSource
from tracker.engine.actions.responses import dice_in
from tracker.engine.errors import Refusal
from tracker.engine.fighters.sheets import read_sheet, write_key
from tracker.engine.language.words import quote
from tracker.engine.posts.contents import next_post
from tracker.store.sharing.feed import FeedView, make_feed
from tracker.table import Table


def feed_of(gm):
    return make_feed(gm.table.encounter, "Fight").decode()


def all_that_players_get(gm, formats=tuple(FORMATS)):
    feed, source = feed_of(gm), ExportSource("Fight", gm.table.encounter, players=True)
    exports = {name: FORMATS[name].write(source) for name in formats}
    watch, post = feed_as_text(FeedView(feed.encode())), repr(next_post(gm.table.encounter))
    return {"feed": feed, "watch": watch, "post": post, **exports}


def assert_same(one, other, what):
    """Pytest's own comparison of two long texts takes minutes."""
    if one != other:
        at = next((at for at, letter in enumerate(one) if other[at : at + 1] != letter), len(one))
        near = slice(max(0, at - 200), at + 200)
        raise AssertionError(f"{what} tells the two apart:\n{one[near]}\n{other[near]}")


def assert_alike(one, other, formats=tuple(FORMATS)):
    theirs = all_that_players_get(other, formats)
    for name, text in all_that_players_get(one, formats).items():
        assert_same(text, theirs[name], name)


def in_the_open(fight):
    """How things stand for anyone at the table. It is read from the state, not from a view."""
    seen = {each.id: each for each in fight.fighters if not each.unseen}
    return (
        (fight.system.stamp(fight), fight.state.seconds, fight.decided),
        fight.anyone_left,  # Nobody is told that all are down while someone hidden stands.
        fight.decider and fight.decider.name,
        [seen[each].name for each in fight.state.order if each in seen],
        [(each.name, each.status, each.at, getattr(each, "altitude", 0)) for each in seen.values()],
        [_travel(fight, each) for each in seen.values()],
        [[own.label for own in each.conditions if not own.secret] for each in seen.values()],
        [read_sheet(each, ["pool"]) | {"conditions": []} for each in seen.values() if each.player],
    )


def _travel(fight, fighter):
    """In WOJAC, whether someone has set off yet, and whether they keep pace with another."""
    walk = getattr(fighter, "walk", None)
    has_set_off = walk is not None and fight.state.count <= walk.resumes
    return has_set_off, getattr(fighter, "following", None) is not None


def places_by_eye(fight):
    """How far someone has walked is an outcome even halfway through an action."""
    return [(round(each.x, 2), round(each.y, 2)) for each in fight.fighters if not each.unseen]


def flashed(command, entries):
    """Gezo's `flash` is the GM showing players a sheet, so its numbers are then an outcome."""
    return [each.text for each in entries] if command.startswith("flash ") else []


def without_numbers(entries):
    """The GM's story of an action."""
    return [(each.when, re.sub(r"[-+]?[0-9.]+", "#", each.text)) for each in entries]


def blows_and_falls(entries):
    kinds = "attack", "wound", "fall"
    events = [each.event for each in entries if each.event]
    return [(each.kind, getattr(each, "hit", None)) for each in events if each.kind in kinds]


def wounds_to_players(fight, entries):
    """Their size is an outcome, even where it is more than was left to lose."""
    wounds = [each for each in entries if each.event and each.event.kind == "wound"]
    return [each.text for each in wounds if fight.find(each.event.who).player]


class Numbers(NamedTuple):
    """Values by fighter id and key, to be set in one step, where `set` would take dozens."""

    values: dict

    def write(self, encounter):
        fight = encounter.snapshots.fight_from(encounter.history.state)
        for (fighter_id, key), value in self.values.items():
            with suppress(Refusal):  # It was at its limit.
                write_key(fight.find(fighter_id), [key], value)
        encounter.commit("note other numbers", fight)


class Pair:
    """`plain` leads. `twin` holds the secret, and follows for as long as the outcomes agree."""

    def __init__(self, home, script, twins_script=None, story=without_numbers, seed=1):
        self.plain, self.twin = (GameMaster(Table(home, seed=seed)) for _ in range(2))
        self.story = story
        # Functions of a fight. One gives further outcomes that the table would see; the other,
        # what it would not see yet but which would part the two fights later.
        self.effects = self.lasting = lambda fight: None
        self.random = Random(seed)
        self.plain.do(script)
        self.twin.do(twins_script or script)
        self.command = ""
        self._answers, self._feeds, self._places, self._step = [], [], [], None

    def lead(self, command=None):
        """Play one action to its end in the plain fight: mostly the one suggested."""
        gm = self.plain
        # In the plain system the suggestion only ends the turn, and few choices roll any dice.
        chance = 0.9 if gm.fight.system.name == "plain" else 0.2
        if command is None and self.random.random() < chance:
            command = random_choice(gm.fight.system.choices(gm.fight), self.random)
        self.command = command or gm.fight.system.suggest(gm.fight).command
        gm.do(self.command)
        self._answers, self._feeds, self._places = [], [], []
        while question := gm.question:
            self._feeds.append((question.key, question.who, feed_of(gm)))
            self._places.append(places_by_eye(gm.fight))
            self._answers.append(question.default)
            gm.do(f"answer {question.default}")
        history = gm.table.encounter.history
        self._step = history.step(history.place.head)

    def follow(self, before=(), after=(), nudge=None):
        """Play it in the twin, between some secret commands, and compare the feeds.

        `nudge` changes the dice of non-players. If the table would see another outcome, this
        takes everything back and gives False.
        """
        encounter = self.twin.table.encounter
        memento = encounter.memento()
        feeds = self._play(before, after, nudge)
        if feeds is None:
            encounter.restore(memento)
            return False
        for (_, _, plain), (_, _, twin) in zip(self._feeds, feeds, strict=True):
            assert_same(plain, twin, f"During {self.command}, the feed")
        assert_same(feed_of(self.plain), feed_of(self.twin), f"After {self.command}, the feed")
        if self.lasting(self.twin.fight) != self.lasting(self.plain.fight):
            encounter.restore(memento)
            return False
        return True

    def play(self, actions, attempts=lambda: ()):
        """Give how many actions were compared with each attempt, by its name."""
        compared = []
        for _ in range(actions):
            if self.plain.fight.decided:
                break
            encounter = self.plain.table.encounter
            memento, tried = encounter.memento(), [*attempts(), ("", {})]
            self.lead()
            agreed = next((name for name, secret in tried if self.follow(**secret)), None)
            if agreed is None:
                encounter.restore(memento)
            else:
                compared.append(agreed)
        return compared

    def _play(self, before, after, nudge):
        """The twin's feed at each question, or None if the outcomes differ."""
        if not self._secretly(before):
            return None
        gm, command, dice = self.twin, self.command, self._dice(nudge)
        plain, entries, feeds = self.plain.fight, [], []
        try:
            while command:
                entries += gm.table.encounter.act(command, spare=dice).log
                while question := gm.question:
                    entries += self._answer(question, feeds)
                history = gm.table.encounter.history
                used = history.step(history.place.head).responses
                dice = [each for each in dice if not any(each is other for other in used)]
                command = self._passing()
        except Refusal:
            return None
        agrees = (
            len(feeds) == len(self._feeds)
            and self.story(entries) == self.story(self._step.log)
            and flashed(self.command, entries) == flashed(self.command, self._step.log)
            and wounds_to_players(gm.fight, entries) == wounds_to_players(plain, self._step.log)
            and in_the_open(gm.fight) == in_the_open(plain)
        )
        if agrees and self._secretly(after) and self.effects(gm.fight) == self.effects(plain):
            return feeds
        return None

    def _answer(self, question, feeds):
        answer, asked = question.default, self.twin.fight.find(question.who_id)
        if not (asked and asked.unseen):
            put = [each[:2] for each in self._feeds[len(feeds) :]]
            if put[:1] != [(question.key, question.who)]:
                raise Refusal("The plain fight asked something else")
            if places_by_eye(self.twin.fight) != self._places[len(feeds)]:
                raise Refusal("Someone stands elsewhere in the plain fight")
            answer = self._answers[len(feeds)]
            feeds.append((question.key, question.who, feed_of(self.twin)))
        reply = self.twin.attempt(f"answer {answer}")
        if reply.refusal:
            raise reply.refusal
        return reply.log

    def _passing(self):
        """The command by which someone unseen does nothing, if the fight waits for them."""
        fight = self.twin.fight
        if not (fight.decider and fight.decider.unseen):
            return None
        return "end" if fight.active else f"declare {quote(fight.decider.name)} pass"

    def _secretly(self, commands):
        """False if one is refused, or has an outcome that anyone would see."""
        was = in_the_open(self.twin.fight)
        for command in commands:
            if isinstance(command, Numbers):
                command.write(self.twin.table.encounter)
                continue
            reply = self.twin.attempt(command)
            if reply.refusal or self.twin.question or blows_and_falls(reply.log):
                return False
        return in_the_open(self.twin.fight) == was

    def _dice(self, nudge):
        """The plain fight's, under the ids that the same fighters have in the twin."""
        twins = {each.name: each for each in self.twin.fight.fighters}
        dice = []
        for response in dice_in(self._step.responses):
            if fighter := self.plain.fight.find(response.who):
                text = nudge(response.text) if nudge and not fighter.player else response.text
                response = response.model_copy(update={"who": twins[fighter.name].id, "text": text})
            dice.append(response)
        return dice
