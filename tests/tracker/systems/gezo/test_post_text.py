"""A post gives the working that line 28 obliges, and nothing that is concealed."""

import pytest

from tests.support.gm import GameMaster
from tracker.table import Table

DUEL = """
    system gezo
    rule posts on
    add Rin side=leaf speed=30 attack_speed=43 strength=31 at=0,0
    add Goro side=sand player=yes reflex=40 attack_speed=30 actions=1 at=1,0
    start
"""


def posts(home, secret=""):
    """Rin's post, and Goro's answer to it."""
    gm = GameMaster(Table(home))
    gm.do(f"{DUEL}\n{secret}\nattack goro\nend")
    first = gm.attempt("post").value
    gm.do("answer graze")
    return first, gm.attempt("post").value


def test_the_attackers_post_has_the_working_and_the_options(home):
    first, _ = posts(home)
    assert (
        "- Rin's blow at Goro's torso\n    - Attack Speed 43\n    - Damage 31 (Strength)\n"
    ) in first
    assert "Band: Near Miss +3" in first
    assert "Options: parry, graze, block, trade, clash, take" in first
    assert "giving up the turn's attacks: dodge, step" in first


def test_the_defenders_post_works_the_damage_out(home):
    _, second = posts(home)
    # A quarter of 21 is 5.25 (line 157).
    assert "Damage 5 = 31 (Strength) - 10 (Durability) - 15.75 (graze) - 0.25 (rounded)" in second
    assert "comes at" not in second


@pytest.mark.parametrize(
    "secret",
    [
        "condition rin cursed secret",
        "technique goro Ward tags=trap power=9\nnote Goro will lose",
        "add Lurker side=sand hidden=on joins_in=0 at=40,40",
    ],
)
def test_a_secret_changes_no_post(home, secret):
    assert posts(home, secret) == posts(home)


@pytest.mark.parametrize(
    ("who", "change"), [("rin", "attack_speed 44"), ("rin", "strength 30"), ("goro", "reflex 41")]
)
def test_concealed_numbers_change_no_post(home, who, change):
    concealed = f"condition {who} concealed"
    assert posts(home, f"{concealed}\nset {who}.{change}") == posts(home, concealed)


def test_a_secret_cause_goes_unnamed_though_the_total_is_true(home):
    text = "".join(posts(home, "set rin.attack_speed 50\ncondition rin underwater secret"))
    assert "Attack Speed 45" in text
    assert "underwater" not in text


def test_an_alias_stands_in_the_working_too(gm):
    gm.do(DUEL.replace("add Rin", "add Rin alias=Mask") + "attack goro\nend")
    text = gm.attempt("post").value
    gm.do("answer parry")
    text += gm.attempt("post").value
    assert text.count("Mask's parry score") == 2
    assert "Rin" not in text


def test_at_a_table_the_gms_numbers_stay_secret(home):
    gm = GameMaster(Table(home))
    gm.do(f"{DUEL}\nrule posts off\nattack goro")
    text = gm.attempt("post").value
    gm.do("answer graze")
    text += gm.attempt("post").value
    assert "Options: parry" in text
    assert "43" not in text
    assert "Strength" not in text
