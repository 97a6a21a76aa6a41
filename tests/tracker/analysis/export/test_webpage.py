"""The exported page, in a real browser: on a laptop, and on a phone upright and sideways."""

import re
from itertools import combinations

import pytest

from tests.support.browser import (
    BOXES,
    FINGER,
    SIZES,
    centre,
    chromium,
    expect,
    holds,
    needs_chromium,
    overlap,
)
from tests.support.gm import GameMaster
from tracker.analysis.export import ExportSource, export_to
from tracker.store.home import Home
from tracker.table import Table

pytestmark = needs_chromium

MARKUP = "</script><img src=x onerror=alert(1)>$title"
LONG_TITLE = "The night on which the whole of the Lantern Quarter went up in flames, " * 3
WINNERS = "the most honourable company of lamplighters"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


class Reader:
    """A tab whose clock moves only when it is told to."""

    def __init__(self, browser, **options):
        self.page = browser.new_page(reduced_motion="reduce", **options)
        self.faults = []
        self.page.on("pageerror", lambda fault: self.faults.append(fault))
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)

    def open(self, path, size, step=""):
        width, height = SIZES[size]
        self.page.set_viewport_size({"width": width, "height": height})
        if (
            self.page.goto(f"{path.as_uri()}#{step}") is None
        ):  # It was open already, and has only moved.
            self.page.evaluate("scrollTo(0, 0)")
            self.page.reload()

    def wait(self, seconds):
        self.page.clock.run_for(round(1000 * seconds))

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def boxes(self, selector):
        return self.page.eval_on_selector_all(selector, BOXES)

    def click(self, selector):
        self.page.locator(selector).first.click(force=True)

    def step(self):
        """The number on screen, which must be the one in the address."""
        self.wait(0.4)
        shown = re.fullmatch(r"Step (\d+) of \d+", *self.texts("#step"))[1]
        assert self.page.evaluate("location.hash") == f"#{shown}"
        return int(shown)

    def places(self):
        return [centre(box) for box in self.boxes(".token .disc")]


@pytest.fixture(scope="module")
def laptop(browser):
    reader = Reader(browser, permissions=["clipboard-read", "clipboard-write"])
    yield reader
    assert not reader.faults


@pytest.fixture(scope="module")
def phone(browser):
    reader = Reader(browser, has_touch=True, is_mobile=True)
    yield reader
    assert not reader.faults


def exported(gm, path, name="Duel", players=False):
    export_to(path, ExportSource(name, gm.table.encounter, gm.table.file, players), "html")
    return path


@pytest.fixture(scope="module")
def brawl(tmp_path_factory):
    """Four on a tile or two, far from an idol. One dies, one yields and one escapes."""
    folder = tmp_path_factory.mktemp("brawl")
    gm = GameMaster(Table(Home.locate(folder), seed=1))
    gm.do(f"""
        system gezo
        add Ada side="{WINNERS}" player=on at=0,0
        add Bran side=red at=1,0
        add Cole side=red at=1,1
        add Dara side=red at=0,1
        object Idol 40,20 20
        start                      # step 7
        note {"and then " * 60}
        set Bran.status dead
        set Cole.status yielded
        set Dara.status escaped    # 11
    """)
    gm.table.save_as("Brawl")
    gm.table.set_bookmark(2, "Ada is early")
    return exported(gm, folder / "brawl.html", LONG_TITLE)


def test_the_page_replays_the_fight_offline_and_names_stay_text(laptop, duel, tmp_path):
    duel.do(f'set ada.name "{MARKUP}"')
    path = exported(duel, tmp_path / "fight.html", MARKUP)
    assert not re.search(r"https?:|<img|<link|@import", path.read_text(encoding="utf-8"))
    laptop.open(path, "laptop", 4)
    assert laptop.texts("#clock, #verdict") == ["Round 1", ""]
    assert sorted(laptop.texts(".token .name")) == ["Ada", "Bran"]
    assert laptop.texts(".gauge") == ["4", "2"]
    assert laptop.texts("#caption .words, #log .now .words") == ["Ada rolls 12"] * 2
    laptop.page.keyboard.press("PageDown")
    assert laptop.texts("#clock, #log .now .words") == ["Round 2", "Bran rolls 3"]
    laptop.click("#play")
    laptop.wait(10)
    assert laptop.texts("#verdict, #play") == ["Victory to blue", "Play"]
    assert laptop.texts("#fighters .name") == [MARKUP, "Bran"]
    assert (laptop.texts("h1"), laptop.texts("img")) == ([MARKUP, MARKUP], [])
    assert laptop.texts("#marks span") == ["†"]


def test_the_address_follows_every_way_of_moving(laptop, duel, tmp_path):
    path, keys = exported(duel, tmp_path / "fight.html"), laptop.page.keyboard
    laptop.open(path, "laptop", 999)
    assert laptop.step() == 9
    for key, step in [("Home", 3), ("t", 4), ("PageDown", 5), ("ArrowRight", 6), ("End", 9)]:
        keys.press(key)
        assert laptop.step() == step
    for selector, step in [("#back", 8), ("#round-back", 5), ("#marks span", 9)]:
        laptop.click(selector)
        assert laptop.step() == step
    for selector, step in [("#log .gm", 6), ("#exits a", 9)]:
        laptop.click(selector)
        assert laptop.step() == step
    laptop.page.fill("#scrub", "1")
    assert laptop.step() == 4
    laptop.click("#play")
    laptop.wait(1.5)
    assert (laptop.step(), laptop.texts("#play")) == (6, ["Pause"])
    laptop.page.goto(f"{path.as_uri()}#7")
    expect(laptop.page.locator("#play")).to_have_text("Play")
    assert laptop.step() == 7
    laptop.click("#copy")
    expect(laptop.page.locator("#copy")).to_have_text("Copied")
    assert laptop.page.evaluate("navigator.clipboard.readText()") == f"{path.as_uri()}#7"


def test_a_roll_opens_to_its_sum_for_the_gm_and_to_its_dice_for_players(laptop, duel, tmp_path):
    duel.do("goto 3\nset Ada.skill 3\ndice 6 6\nattack Bran")
    laptop.open(exported(duel, tmp_path / "gm.html"), "laptop", 5)
    laptop.click("#caption summary")
    working = laptop.page.locator("#caption .working")
    # 2d6 + 3 reaches 7 on all but 3 throws of 36.
    assert " ".join(working.inner_text().split()) == (
        "Its chance of hitting was 92% 3 Bonus +3 skill (book)"
    )
    laptop.open(exported(duel, tmp_path / "players.html", players=True), "laptop", 99)
    laptop.click("#caption summary")
    assert " ".join(working.inner_text().split()) == "12 Ada's roll +6 rolled (book) +6 then (book)"
    assert not re.search("Bonus|92%|0.91", *laptop.texts("#data"))


def test_search_keeps_the_place_and_says_when_it_finds_nothing(phone, brawl):
    phone.open(brawl, "sideways", 8)
    log = phone.page.locator("#log")
    log.evaluate("log => log.scrollTop = 70")
    phone.page.fill("#search", "dragon")
    assert (phone.texts("#found"), phone.boxes("#log .entry")) == (["No line holds “dragon”"], [])
    phone.page.fill("#search", "")
    assert (phone.step(), log.evaluate("log => log.scrollTop")) == (8, 70)
    phone.page.fill("#search", "STATUS OF COLE")
    assert (phone.step(), len(phone.boxes("#log .entry"))) == (8, 1)
    phone.page.keyboard.press("Enter")
    assert phone.step() == 10


def test_play_lingers_on_a_long_step(laptop, brawl):
    laptop.open(brawl, "laptop", 7)
    laptop.click("#play")
    laptop.wait(25)  # Few read 120 words any sooner.
    assert laptop.step() == 8
    assert laptop.page.evaluate("document.getElementById('caption').scrollTop") > 0
    laptop.wait(15)
    assert laptop.step() == 11


def test_marks_and_columns_are_explained_and_only_the_fallen_have_a_dagger(laptop, brawl):
    laptop.open(brawl, "laptop", 11)
    assert laptop.texts("#marks span") == ["◆", "†", "⚐", "»"]
    tokens = dict(zip(laptop.texts(".token > title"), laptop.texts(".token .mark"), strict=True))
    assert tokens == {"Ada": "A", "Bran": "†", "Cole": "⚐", "Dara": "»"}
    key = laptop.texts(".key > span")
    assert {"◆ bookmark", "⚐ yielded", "» escaped", "Par Parry"} <= set(key)
    assert [each for each in key if "†" in each] == ["† dead or unconscious"]
    assert laptop.texts("#log .bookmark") == ["Ada is early"]


def test_the_key_explains_no_map_that_is_absent_and_no_word_by_itself(laptop, gm, tmp_path):
    gm.do("system barrow\nadd Ada\nstart")
    laptop.open(exported(gm, tmp_path / "barrow.html"), "laptop")
    key = [each.strip() for each in laptop.texts(".key > span")]
    assert "Init Initiative" in key and not {"reach", "Hits Hits"} & set(key)


def test_it_tells_who_is_hurt_and_how_each_side_stands(laptop, gm, tmp_path):
    gm.do(
        "system janus\nadd Ada side=blue\nadd Thug x2 side=red\nstart\nhurt thug1 11\nhurt ada 15"
    )
    laptop.open(exported(gm, tmp_path / "hurt.html"), "laptop", 6)
    assert [each.strip() for each in laptop.texts("#tally > div")] == [
        "blue 0 standing, 1 out",
        "red 2 standing (1 badly hurt)",
    ]
    assert sorted(laptop.texts("#fighters .hurt")) == ["", "gravely wounded", "gravely wounded"]


@pytest.mark.parametrize("size", SIZES)
def test_the_map_the_caption_and_the_controls_are_in_view_together(request, brawl, size):
    reader = request.getfixturevalue("laptop" if size == "laptop" else "phone")
    reader.open(brawl, size, 11)
    width, height = SIZES[size]
    screen = {"left": 0, "top": 0, "right": width, "bottom": height}
    parts = reader.boxes("header h1, #verdict, #to-summary, #map, #caption, footer")
    *_, field, caption, _ = parts
    assert len(parts) == 6
    assert all(holds(screen, part) for part in parts)
    assert not any(overlap(*pair) for pair in combinations(parts, 2))
    assert min(field["width"], field["height"]) >= 200
    assert caption["height"] >= 100
    assert reader.page.evaluate("document.documentElement.scrollWidth") == width

    discs, names = reader.boxes(".token .disc"), reader.boxes(".token .name")
    assert "Idol" in reader.texts(".marker title")
    assert all(holds(field, each) for each in [*discs, *names, *reader.boxes(".marker")])
    assert not any(overlap(disc, name) for disc in discs for name in names)
    uncovered = "([x, y]) => document.elementFromPoint(x, y).closest('.token').textContent"
    assert len({reader.page.evaluate(uncovered, place) for place in reader.places()}) == 4
    if size != "laptop":
        targets = reader.boxes("button, select, input, a, #log .entry, #fighters tr:has(td)")
        assert min(min(box["width"], box["height"]) for box in targets) >= FINGER


def test_fingers_pan_zoom_and_pick_on_the_map(phone, brawl):
    phone.open(brawl, "upright", 7)
    touch = phone.page.context.new_cdp_session(phone.page)

    def drag(start, end):
        for kind, places in [("touchStart", start), ("touchMove", end), ("touchEnd", [])]:
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def idol():
        return centre(phone.boxes(".marker text")[0])

    x, y = framed = idol()
    drag([(x, y)], [(x - 100, y - 40)])
    assert idol() == pytest.approx((x - 100, y - 40), abs=1)
    x, y = idol()
    drag([(x - 60, y), (x - 20, y)], [(x - 80, y), (x, y)])
    assert idol() == pytest.approx((x + 40, y), abs=1)
    phone.page.tap("#fit", force=True)
    assert idol() == pytest.approx(framed)
    x, y = max(phone.places())
    phone.page.touchscreen.tap(x + FINGER / 2, y)
    assert phone.texts("#whose") in (["Bran · red"], ["Cole · red"])


def test_the_mouse_pans_and_zooms_the_map(laptop, brawl):
    laptop.open(brawl, "laptop", 7)
    mouse, idol = laptop.page.mouse, ".marker text"
    x, y = centre(laptop.boxes(idol)[0])
    mouse.move(x, y)
    mouse.down()
    mouse.move(x - 200, y - 50)
    mouse.up()
    assert centre(laptop.boxes(idol)[0]) == pytest.approx((x - 200, y - 50), abs=1)
    laptop.click("#fit")
    middle, _ = centre(laptop.boxes("#map")[0])
    laptop.click("#zoom-out")
    assert middle < centre(laptop.boxes(idol)[0])[0] < x - 50
    mouse.move(middle, y)
    mouse.wheel(0, -900)
    expect(laptop.page.locator("#scale")).to_have_text("a square is 1 tile")


def test_without_scripts_it_tells_who_won_and_who_fell_when(browser, brawl):
    page = browser.new_page(java_script_enabled=False)
    page.goto(brawl.as_uri())
    shown = " ".join(page.inner_text("body").split())
    assert shown.startswith(f"{LONG_TITLE}Victory to {WINNERS} in round 1")
    for fate in ("Bran red died", "Cole red yielded", "Dara red escaped"):
        assert f"{fate} in round 1" in shown
    assert "Ada joins" in shown
    assert "Play" not in shown
