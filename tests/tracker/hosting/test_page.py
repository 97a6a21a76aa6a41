"""A seat's page in a real browser, over plain HTTP on loopback."""

import re
from contextlib import closing
from itertools import combinations
from urllib.parse import urlsplit

import pytest

from tests.support.browser import (
    FINGER,
    SIZES,
    Phone,
    chromium,
    expect,
    holds,
    needs_chromium,
    overlap,
)
from tests.support.hosting import DUEL, VOTE, Hosted, serving
from tracker.hosting.client import SeatClient

pytestmark = needs_chromium

MARKUP = "</script><img src=x onerror=alert(1)>"
# Four tiles lie between the two, and a move of three tiles is well within anyone's Speed.
FIELD = """
system gezo
add Ada from=Duellist player=on side=party at=0,0
add Orc from=Guard at=4,0
start
"""


@pytest.fixture(scope="module")
def one_phone():
    with chromium() as browser:
        yield Phone(browser)


@pytest.fixture
def phone(one_phone):
    yield one_phone
    one_phone.page.unroute_all()
    one_phone.resize("upright")
    assert not one_phone.faults


def caught_up(hosted):
    hosted.gm.table.follow()
    return hosted.gm


def test_a_tap_on_the_ground_moves_and_a_tap_on_a_foe_attacks(phone, home):
    hosted = Hosted.of(home, FIELD)
    with serving(hosted) as links:
        phone.open(links["Ada"])
        assert phone.page.evaluate("isSecureContext") is False
        (left, y), (right, _) = phone.place_of("Ada"), phone.place_of("Orc")
        phone.tap((left + (right - left) * 3 / 4, y))
        phone.shows(".preview", "3 tiles")
        assert phone.boxes(".route")
        assert caught_up(hosted).fight.active.at == (0, 0)
        phone.press("Move here")
        phone.shows("#news", "Ada runs 3 tiles")
        assert caught_up(hosted).fight.active.at == (3, 0)
        phone.tap(phone.place_of("Orc"))
        phone.press("attack: sword")
        phone.shows("#news", "Orc")

        for size, (width, height) in SIZES.items():
            phone.resize(size)
            screen = {"left": 0, "top": 0, "right": width, "bottom": height}
            field, *_ = parts = phone.boxes("#map") + phone.boxes("header, #dock, #tabs, #pools")
            assert all(holds(screen, part) for part in parts)
            assert not any(overlap(*pair) for pair in combinations(parts, 2))
            assert min(field["width"], field["height"]) >= 200
            buttons = phone.boxes("button")
            assert all(holds(screen, each) for each in buttons)
            assert min(min(each["width"], each["height"]) for each in buttons) >= FINGER


def test_a_secret_declaration_and_real_dice(phone, home):
    hosted = Hosted.of(home, VOTE.replace("start", "set Ada.dice table\nstart"))
    with serving(hosted) as links:
        phone.open(links["Ada"])
        phone.page.click("#fighters >> text=Orc")
        phone.press("hand at Orc")
        expect(phone.page.get_by_text("Ada declared: hand at Orc (secret)")).to_be_in_viewport()
        [pane] = phone.boxes("#fighters-pane")
        assert all(each["right"] <= pane["right"] for each in phone.boxes("#fighters td"))
        assert phone.texts("#map-tab") == ["Who faces whom"]
        assert phone.page.title() == "Waiting for Bran (away) · Ada"
        phone.page.wait_for_timeout(1_000)  # What follows at once on an action needs no alert.
        caught_up(hosted).do("declare Bran hand Orc\ndeclare Orc hand Bran\nonward")
        phone.shows("#status", "Your roll")
        assert phone.page.title() == "▶ Your roll · Ada"
        assert phone.page.evaluate("vibrations") == 1
        phone.page.click("#fighters >> text=Orc")
        phone.shows(".barred >> nth=0", "Answer first: Ada rolls")
        phone.press("‹ Back", "6", "2", "⌫")
        expect(phone.page.locator(".agree")).to_be_disabled()
        phone.press("5", "Send")
        phone.shows("#log", re.compile(r"Ada.*\b6\b.*\b5\b"))


def test_what_becomes_of_a_request_is_told_and_text_stays_text(phone, home):
    hosted = Hosted.of(home, DUEL + f'set Orc.name "{MARKUP}"')
    hosted.gm.do("seats approve on")
    approval, words = hosted.window.approval, f'I shout "{MARKUP}"; # loudly'
    with serving(hosted) as links:
        asked = []
        phone.page.route("**", lambda route: (asked.append(route.request.url), route.continue_()))
        phone.open(links["Ada"]).press("attack", MARKUP)
        phone.shows(".notice", "Waiting for the GM: attack")
        assert not phone.is_wanted
        approval.refuse(approval.waiting()[0], MARKUP)
        phone.shows(".notice", re.compile(f"The GM refused: attack .* — “{re.escape(MARKUP)}”"))

        phone.press("propose")
        phone.page.keyboard.insert_text(words)
        hosted.gm.do("end")
        phone.shows("#status", "Waiting for Bran")
        phone.press("Send")
        [proposal] = approval.waiting()
        assert proposal.text == words
        approval.allow(proposal)
        phone.shows(".notice", f"The GM allowed: {words}")
        assert MARKUP in phone.texts("#fighters .name")
        assert phone.texts("img") == []
        assert {urlsplit(each).port for each in asked} == {urlsplit(links["Ada"]).port}


def test_it_shows_feet_and_tells_of_an_undo(phone, home):
    hosted = Hosted.of(home, DUEL)
    hosted.host.feet = True
    hosted.gm.do("move 0,-3")
    with serving(hosted) as links:
        phone.open(links["Ada"]).shows("#news", "9.8 ft")
        phone.shows("#scale", re.compile("f(oo|ee)t"))
        hosted.gm.do("undo")
        phone.shows(".notice", "The GM has taken back a step")


def test_orders_are_given_while_waiting_and_a_tv_sees_where_a_player_points(phone, home):
    hosted = Hosted.of(home, DUEL)
    with serving(hosted) as links:
        phone.open(links["Bran"]).press("orders", "keep attacking…", "Orc")
        phone.shows(".hint", re.compile("Bran's orders: .*Orc"))
        phone.tap(phone.place_of("Orc"))
        phone.press("Point")
        phone.resize("laptop")
        phone.open(links[None])
        phone.shows(".aim", "Bran points")
        assert phone.status == "Waiting for Ada (away)"
        assert not phone.boxes("#dock, #tabs")


def test_it_outlasts_the_host_acts_once_and_stops_when_revoked(phone, home):
    hosted, ids = Hosted.of(home, DUEL), []
    hosted.gm.do("seat Ada Ada Bran")
    before, seen = hosted.steps, hosted.look("Ada")["revision"]

    def lose_the_first_reply(route):
        body = route.request.post_data_json
        ids.append(body["id"])
        if len(ids) > 1:
            return route.continue_()
        assert body["revision"] == seen
        with closing(SeatClient(links["Ada"])) as client:
            assert client.ask("act", **body)["ok"]
        return route.abort()

    with serving(hosted) as links:
        phone.open(links["Ada"])
    phone.shows("#status", "Out of date")
    expect(phone.page.locator(".end")).to_be_disabled()
    hosted.restart()
    with serving(hosted, urlsplit(links["Ada"]).port):
        phone.shows("#status", "Your turn: Ada")
        phone.page.route("**/act", lose_the_first_reply)
        phone.press("End turn")
        phone.shows("#status", "Your turn: Bran")
        caught_up(hosted)
        assert (hosted.steps, ids, phone.texts(".notice.bad")) == (before + 1, [ids[0]] * 2, [])

        phone.page.dblclick(".end", delay=40)
        phone.shows("#status", "Orc's turn")
        assert len(ids) == 3
        hosted.gm.do("seat renew Ada")
        phone.shows("header", "has been revoked")
        phone.page.reload()
        phone.shows("#status", "This seat is closed")
        assert (phone.texts("#fighters .name"), phone.boxes("button")) == ([], [])
