from tracker.engine.log.entries import Attacked, Entry, Fell, Moved, Wounded
from tracker.engine.log.story import causes_of, fold_moves, weightiest
from tracker.engine.space.geometry import Point

NAMES = {"a": "Ada", "b": "Bran"}


def walk(who, x, y=0, when="R1"):
    event = Moved(who=who, path=[Point(0, 0), Point(x, y)])
    return Entry(when=when, text=f"{NAMES[who]} walks to {x},{y}", event=event)


def attack(text, who="a", target="b", hit=True):
    return Entry(when="R1", text=text, event=Attacked(who=who, target=target, chance=0.5, hit=hit))


HIT, MISS = attack("hit"), attack("miss", hit=False)
WOUND = Entry(when="R1", text="wound", event=Wounded(who="b"))
FALL = Entry(when="R1", text="fall", event=Fell(who="b", status="dead"))
DETAIL = Entry(when="R1", text="detail")


def folded(*entries, unit="metres"):
    return [entry.text for entry in fold_moves(entries, NAMES, unit)]


def test_each_fighters_run_is_one_line_where_it_ended():
    lines = folded(walk("a", 3, 4), walk("b", 2), MISS, walk("a", 0.5), DETAIL)
    assert lines == ["Bran walks to 2,0", "miss", "Ada moves 5.5 m", "detail"]


def test_a_shuffle_is_left_out_but_shuffles_add_up():
    assert folded(walk("a", 0.05), walk("b", 0.6), walk("b", 0.6)) == ["Bran moves 1.2 m"]


def test_a_hit_or_a_new_round_ends_a_run():
    lines = folded(walk("b", 2), HIT, walk("b", 3), walk("b", 4, when="R2"))
    assert lines == ["Bran walks to 2,0", "hit", "Bran walks to 3,0", "Bran walks to 4,0"]


def test_a_diagonal_neighbour_is_one_tile():
    assert folded(*[walk("a", 1, 1)] * 3, unit="tiles") == ["Ada moves 3 tiles"]


def test_the_weightiest_keep_their_order():
    entries = [HIT, WOUND, FALL, MISS, walk("a", 9), DETAIL]
    assert weightiest(entries, 2) == [WOUND, FALL]
    assert weightiest(entries, 5) == [HIT, WOUND, FALL, MISS, DETAIL]
    assert weightiest(entries, 0) == []


def test_a_fall_is_traced_to_the_hit_on_its_victim():
    entries = [attack("earlier"), HIT, attack("riposte", "b", "a"), MISS, WOUND, DETAIL, FALL]
    assert causes_of(entries, 6) == [HIT, WOUND]
    assert causes_of([DETAIL, FALL], 1) == []


def test_a_knockback_is_not_folded_into_the_walk_back():
    lines = folded(HIT, WOUND, walk("b", 3), walk("b", 1), walk("b", 1))
    assert lines == ["hit", "wound", "Bran walks to 3,0", "Bran moves 2 m"]
