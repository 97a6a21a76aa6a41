import json
from random import Random

import pytest

from tests.support.gm import GameMaster
from tracker import systems
from tracker.engine.errors import Refusal
from tracker.engine.space.geometry import Point
from tracker.store import maps
from tracker.store.importing import import_file
from tracker.table import Table

MAPPED = [name for name in systems.names() if systems.load(name).views.unit]
SIGNS = {"wall": "#", "door": "+", "doorway": "'", "secret door": "S", "water": "~", "stairs": "/"}


def xy(x, y, **more):
    return {"x": x, "y": y, **more}


WATABOU = {
    "title": "Old Crypt",
    "rects": [xy(-2, 0, w=2, h=2), xy(0, 0, w=1, h=1), xy(1, 0, w=2, h=2), xy(-3, 1, w=1, h=1)],
    "doors": [xy(0, 0, type=6), xy(-3, 1, type=3)],
    "water": [xy(2, 1), xy(3, 1)],
    "notes": [{"text": "A brass\nkey.", "ref": "1", "pos": xy(2, 1)}],
}
ROOM_1, CORRIDOR, LOCKED, UP = 2 + 64, 4, 1 << 18, 1 << 23
DONJON = {
    "settings": {"name": "Old Crypt"},
    "cells": [[0] * 5, [16, ROOM_1, CORRIDOR + LOCKED, CORRIDOR + UP, 0], [0] * 5],
    "rooms": [None, {"id": "1", "contents": {"summary": "2 x Ogre"}}],
    "wandering_monsters": {"1": "Rats"},
}
VTT = {
    "resolution": {"map_origin": xy(2, 1)},
    "line_of_sight": [[xy(3, 2), xy(5, 4), xy(5, 6)]],
    "portals": [
        {"bounds": [xy(5, 6), xy(5, 7)], "closed": True},
        {"bounds": [xy(5, 7), xy(5, 8)], "closed": False},
    ],
    "lights": [{}],
    "image": "AAAA",
}
ROGUELIKE = "-----\n|.<.+##\n|{}.| #\n--S-- #\n  #####\n"
FILES = {"a Watabou dungeon": WATABOU, "a donjon map": DONJON, "a Universal VTT map": VTT}


@pytest.fixture
def gm(home):
    gm = GameMaster(Table(home))
    gm.do("system wojac")
    return gm


@pytest.fixture
def saved(tmp_path):
    def save(content, name="my map.json"):
        path = tmp_path / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    return save


def drawn(gm, columns, rows, size=1):
    def sign(x, y):
        names = [patch.name for patch in gm.fight.terrain_at(Point(x * size, y * size))]
        return "".join(SIGNS[name] for name in names) or "."

    return ["".join(sign(x, y) for x in columns) for y in rows]


def test_a_watabou_dungeon_keeps_its_coordinates_notes_and_entrance(gm, saved):
    reply = gm.do(f'map from "{saved(WATABOU)}"')
    picture = ["########", "##..S..#", "#/..#.~#", "########"]
    assert drawn(gm, range(-4, 4), range(-1, 3), 1.5) == picture
    assert reply.value["taken"] == [
        "10 floor squares",
        "2 doors (1 secret, 1 with stairs)",
        "2 water squares",
        "1 note",
    ]
    assert gm.fight.state.entrance == (-4.5, 1.5)
    assert gm.do("map notes").value == [{"label": "1", "at": [2.25, 0.75], "text": "A brass key."}]


def test_a_rotunda_loses_its_corners_and_a_column_stands_between_squares(gm, saved):
    dungeon = {"rects": [xy(0, 0, w=5, h=5, rotunda=True)], "columns": [xy(2, 2)]}
    gm.do(f'map from "{saved(dungeon)}" size=1')
    assert drawn(gm, range(5), range(3)) == ["#...#", ".....", "....."]
    assert gm.fight.terrain_at(Point(1.5, 1.5))


def test_a_donjon_square_is_ten_feet(gm, saved):
    reply = gm.do(f'map from "{saved(DONJON)}"')
    assert drawn(gm, range(5), range(3), 3.048) == ["#####", "#.+/#", "#####"]
    assert gm.fight.state.entrance == (9.144, 3.048)
    assert gm.do("map notes").lines == ["*1 at 3.048,3.048: 2 x Ogre"]
    assert reply.value["left_out"] == ["wandering monsters"]


def test_a_universal_vtt_point_is_multiplied_by_the_size(gm, saved):
    reply = gm.do(f'map from "{saved(VTT, "a.dd2vtt")}" size=2 at=100,0')
    assert [(patch.kind, *patch.shape) for patch in gm.fight.state.terrain] == [
        ("wall", (106, 4), (110, 8)),
        ("wall", (110, 8), (110, 12)),
        ("door", (110, 12), (110, 14)),
        ("doorway", (110, 14), (110, 16)),
    ]
    assert reply.value["left_out"] == ["the image", "1 light"]


def test_only_the_image_may_be_large(gm, saved, monkeypatch):
    monkeypatch.setattr(maps, "LARGEST_WITHOUT_IMAGE", 1)
    monkeypatch.setattr(maps, "LARGEST_MEGABYTES", 3)
    gm.do(f'map from "{saved(VTT | {"image": "A" * 2_000_000})}"')
    for more, limit in (({"image": "A" * 4_000_000}, "3 MB"), ({"x": "A" * 2_000_000}, "1 MB")):
        assert limit in gm.refused(f'map from "{saved(VTT | more)}"').message
    vast = {"rects": [xy(0, 0, w=1, h=1), xy(90_000, 90_000, w=1, h=1)]}
    assert "1,000,000" in gm.refused(f'map from "{saved(vast)}"').message


def test_a_roguelike_map_has_corridors_through_rock(gm, saved):
    reply = gm.do(f'map from "{saved(ROGUELIKE)}"')
    picture = ["#######.", "#./.+..#", "#.~.##.#", "##S###.#", "##.....#", "..######"]
    assert drawn(gm, range(8), range(6)) == picture
    assert (gm.fight.state.entrance, reply.value["left_out"]) == ((2, 1), ["1 fountain"])


def test_a_plus_is_a_door_in_a_straight_wall_of_a_file_and_a_corner_when_typed(gm, saved):
    rows = ["+-+-+", "|   |", "+---+"]
    path = saved("\n".join(rows))
    assert "Read + as a wall's corner in 4 places" in gm.do(f'map from "{path}"').lines
    assert drawn(gm, range(5), range(2)) == ["##+##", "#...#"]
    reply = gm.do("map " + " ".join(f'"{row}"' for row in rows))
    assert drawn(gm, range(5), range(2)) == ["#####", "#...#"]
    assert "corner in 5 places" in reply.log[-1].text


def test_a_text_map_places_fighters_and_says_what_it_did_not_understand(gm, saved):
    path = saved("A small hall\n\n######\n#Ag~?#\n######\ng = Guard\n")
    reply = gm.do(f'add Ada\nmap from "{path}"')
    assert gm.get("*.at") == {"Ada": [1, 1], "Guard": [2, 1]}
    assert drawn(gm, range(6), [1]) == ["#..~.#"]
    assert reply.value["left_out"] == ["1 line of words", "unexplained marks: ?"]


def test_the_step_never_needs_the_file_again(home, saved):
    gm, path = GameMaster(Table.open(home, "Crypt", create=True)), saved(WATABOU)
    gm.do(f'system wojac\nadd Ada at=-3,0\nmap from "{path}"')
    terrain = gm.fight.state.terrain
    path.unlink()
    gm = GameMaster(Table.open(home, "Crypt"))
    gm.do("undo")
    assert not (gm.fight.state.terrain or gm.fight.state.map_notes or gm.fight.state.entrance)
    assert gm.do("redo\namend 2 add Bran at=-3,0").value == {"applied": 1, "left": 0}
    assert gm.fight.state.terrain == terrain
    gm.do(f'amend 3 map from "{path}" size=2')
    assert gm.fight.state.entrance == (-6, 2)


@pytest.mark.parametrize("system", MAPPED)
def test_every_game_with_a_map_takes_one_and_opens_it_again(home, saved, system):
    gm = GameMaster(Table.open(home, "Crypt", create=True))
    gm.do(f'system {system}\nmap from "{saved(WATABOU)}" size=1')
    terrain = Table.open(home, "Crypt").fight.state.terrain
    assert terrain.only("wall").at(Point(0, 1)) and not terrain.only("wall").at(Point(0, 0))
    assert [patch.kind for patch in terrain.as_it_seems.at(Point(0, 0))] == ["wall"]


@pytest.mark.parametrize(("kind", "content"), [*FILES.items(), ("a text map", ROGUELIKE)])
def test_a_map_is_never_taken_for_sheets(home, saved, kind, content):
    with pytest.raises(Refusal, match=f"my map.json is {kind}, and holds no sheets"):
        import_file(home, saved(content))


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.csv", "name,hp\nAda,3\n", "if it holds sheets"),
        ("a.json", "%PDF-1.7", "is a PDF"),
        ("a.json", {"walls": [{"c": [0, 0, 1, 1]}]}, "is a Foundry scene"),
        ("a.txt", "", "is empty"),
        ("a.uvtt", "\n", "is empty"),
        ("a.uvtt", {"portals": [1]}, "portals cannot have"),
        ("a.json", {"rects": []}, "has no floor"),
        ("a.json", {"rects": [xy(0, 0, w=1)]}, "rects (item 1): h is missing"),
    ],
)
def test_what_is_no_map_is_named(gm, saved, name, content, said):
    assert said in gm.refused(f'map from "{saved(content, name)}"').message


@pytest.mark.parametrize("seed", range(5))
def test_any_floor_comes_out_the_same_from_every_format(gm, saved, seed):
    random = Random(seed)
    inside = ["".join(random.choices("#..+", k=7)) for _ in range(5)]
    rows = ["#" * 9, "#.......#", *(f"#{row}#" for row in inside), "#.......#", "#" * 9]
    squares = [(x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row)]
    bits = {"#": 0, ".": CORRIDOR, "+": CORRIDOR + LOCKED}
    watabou = {
        "rects": [xy(x, y, w=1, h=1) for x, y, mark in squares if mark != "#"],
        "doors": [xy(x, y, type=1) for x, y, mark in squares if mark == "+"],
    }
    donjon = {"cells": [[bits[mark] for mark in row] for row in rows]}
    for content in (watabou, donjon, "\r\n".join(rows)):
        gm.do(f'map from "{saved(content)}" size=2')
        assert drawn(gm, range(9), range(9), 2) == rows
        gm.do("undo")


def damaged(value, random):
    if isinstance(value, dict | list) and value and random.random() < 0.8:
        copy = value.copy()
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy[key] = damaged(value[key], random)
        return copy
    return random.choice([None, -1, 0, 0.5, 1e300, 10**30, "", "\x1b[2J", [], {}, [[]], True])


@pytest.mark.parametrize("content", FILES.values(), ids=FILES)
def test_a_damaged_file_is_read_or_refused_in_printable_words(gm, saved, content):
    random, refused = Random(1), 0
    for _ in range(60):
        reply = gm.attempt(f'map from "{saved(damaged(content, random))}"')
        said = [reply.refusal.message] if reply.refusal else reply.lines
        assert said and all(line.isprintable() for line in said)
        refused += bool(reply.refusal)
    assert 0 < refused < 60


TWO_ROOMS = "###########\n#....#....#\n#....+..<.#\n#....#....#\n###########\n"


def test_a_first_map_puts_the_party_at_the_entrance_and_foes_in_another_room(gm, saved):
    gm.do("add Rat x2 side=foes\nadd Ada player=yes side=party\nadd Bran player=yes side=party")
    gm.do(f'map from "{saved(TWO_ROOMS, "two.txt")}" fighters=move')
    places = {each.name: each.at for each in gm.fight.fighters}
    assert places["Ada"] == (8, 2) and len(set(places.values())) == 4
    assert [5 < at.x < 10 for at in places.values()] == [False, False, True, True]
    assert all(0 < at.x < 10 and 0 < at.y < 4 for at in places.values())


def test_a_later_map_moves_only_those_in_its_walls(gm, saved):
    gm.do("terrain wall 20,0 20,5\nadd Ada player=yes at=2,2\nadd Bran player=yes at=0,0")
    gm.do(f'map from "{saved(TWO_ROOMS, "two.txt")}" fighters=move')
    assert gm.get("ada.at") == [2, 2] and gm.get("bran.at") != [0, 0]


def test_a_typed_map_can_take_those_whom_it_does_not_mark_out_of_its_walls(gm):
    gm.do("system wojac\nadd Ada player=yes at=0,0\nadd Bo player=yes at=9,9")
    gm.do('map "#####" "#...#" "#..B#" "#####" fighters=move')
    assert gm.get("bo.at") == [3, 2]
    x, y = gm.get("ada.at")
    assert 0.5 < x < 3.5
    assert 0.5 < y < 2.5


@pytest.mark.parametrize("start", ["", "start"])
@pytest.mark.parametrize("top", ["#########", "####.####"])
def test_a_map_of_one_room_leaves_nobody_in_a_wall_even_if_it_is_open(gm, top, start):
    gm.do(f"system mud-d100\nadd Ada player=yes at=0,0\nadd Rat x2 at=8,1\n{start}")
    gm.do(f'map "{top}" "#.......#" "#.......#" "#########" fighters=move')
    places = {each.at for each in gm.fight.fighters}
    assert len(places) == 3
    assert all(1 <= x <= 7 and 1 <= y <= 2 for x, y in places)


@pytest.mark.parametrize(
    ("system", "kinds"),
    [("plain", ["water"]), ("gezo", ["water"]), ("mud-open", ["knee-deep"]), ("mud-d100", [])],
)
def test_a_tilde_is_water_in_every_game(gm, saved, system, kinds):
    gm.do(f"system {system}")
    path = saved("#####\n#.~.#\n#####\n", "pool.txt")
    for command in (f'map from "{path}"', 'map "#####" "#.~.#" "#####"'):
        assert "unexplained" not in "".join(gm.do(command).lines)
        assert [each.kind for each in gm.fight.terrain_at(Point(2, 1))] == kinds


def test_a_room_that_is_listed_again_has_one_note(gm, saved):
    room_one = 2 + (1 << 6)
    rooms = [{"id": 1, "contents": {"summary": "Bats"}}] * 3
    gm.do(f'map from "{saved({"cells": [[room_one] * 3] * 3, "rooms": rooms})}"')
    assert [note["text"] for note in gm.do("map notes").value] == ["Bats"]
