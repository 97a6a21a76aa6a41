"""Sheets as GMs keep them: on their side, under headings of their own, in older encodings."""

import pytest

from tests.support.sheets import kept, workbook
from tracker.engine.errors import Refusal

PAIR = {"Ada": {"strength": 1, "will": 2}, "Bran": {"strength": 2, "will": 0}}
SIDEWAYS = "{},Ada,Bran\nStrength,1,2\nWill,2,0\n"
UPRIGHT = "{},Strength,Will\nAda,1,2\nBran,2,0\n"


@pytest.mark.parametrize(
    "text",
    [
        *map(SIDEWAYS.format, ["", "Stat", "Our heroes", "Player", "Str", "Monster", "7"]),
        "The party\n\n" + SIDEWAYS.format(""),
        ",The party\n" + SIDEWAYS.format(""),
        "Played by,Sam,Jo\n" + SIDEWAYS.format(""),
        *map(UPRIGHT.format, ["", "Monster", "Character Name", "NPC name", "Enemies", "Nom"]),
        "Monster,Strength,Will\nAda,1,2\nMonster,Strength,Will\nBran,2,0\n",
        "Monster,Monster name,Strength,Will\norc,Ada,1,2\norc,Bran,2,0\n",
        "Monster,Character,Strength,Will\norc,Ada,1,2\norc,Bran,2,0\n",
        '[{"Monster":"Ada","strength":1,"will":2},{"Monster":"Bran","strength":2,"will":0}]',
    ],
)
def test_the_names_are_found(bring, roster, text):
    bring(text)
    assert kept(roster) == PAIR


@pytest.mark.parametrize("text", [",Fighter,Bran\nWill,1,2", "Monster,Will\nFighter,1\nBran,2"])
def test_someone_called_fighter_is_no_heading(bring, roster, text):
    bring(text)
    assert kept(roster) == {"Fighter": {"will": 1}, "Bran": {"will": 2}}


@pytest.mark.parametrize("text", ["Side,red,blue\nWill,1,2", "Player,yes,no\nWill,1,2\nStr,0,0"])
def test_values_are_not_taken_for_names(bring, text):
    with pytest.raises(Refusal, match='No row has a "name" heading'):
        bring(text)


def test_a_doubtful_name_column_is_asked_for(bring, roster):
    text = "Class,Who,Strength,Will\nthief,Ada,1,2\nmonk,Bran,2,0\n"
    with pytest.raises(Refusal, match='under "Class" or "Who", say so with --name-column'):
        bring(text)
    with pytest.raises(Refusal, match='No heading is "Handle"'):
        bring(text, name_column="Handle")
    assert '"Who" as name' in bring(text.replace("Class", "Name"), name_column="who").taken
    assert kept(roster) == PAIR


def test_a_value_merged_across_counts_for_each_but_a_banner_does_not(bring, roster):
    rows = [["The party"], [None, "Ada", "Bran", "Cole"], ["Virtues"], ["Will", 2], ["Str", 0, 1]]
    bring(workbook(["A1:D1", "A3:D3", "B4:D4", "C5:D5"], Us=rows), "xlsx")
    rows = [["Name", "Will", "Strength"], ["Dara", 2]]
    bring(workbook(["B2:C2"], Us=rows), "xlsx")
    strengths = {"Ada": 0, "Bran": 1, "Cole": 1, "Dara": 2}
    assert kept(roster) == {name: {"will": 2, "strength": each} for name, each in strengths.items()}


def test_a_table_of_rules_beside_the_party_is_passed_over(bring, roster):
    rules = [[None, "Meaning"], ["Strength", "Lifting"], ["Will", "Daring"]]
    party, foes = [["Name", "Will"], ["Ada", 1]], [["Monster", "Will"], ["Orc", 2]]
    imported = bring(workbook(Us=party, Them=foes, Rules=rules), "xlsx")
    assert (imported.added, imported.ignored) == (["Ada", "Orc"], ['sheet "Rules"'])


def test_excels_carriage_return_is_undone(bring, roster):
    rows = [["Name_x000D_\n", "Virtues"], ["Ada_x000D_\n", "hero,_x000D_\ndumb"]]
    bring(workbook(Us=rows), "xlsx")
    assert kept(roster) == {"Ada": {"virtues": ["hero", "dumb"]}}


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("windows-1251", "Жанна"),
        ("windows-1251", "Олексій Їжак Ганна"),
        ("koi8-r", "Жанна Борис Иван"),
        ("windows-1253", "Αχιλλέας Οδυσσέας"),
        ("windows-1250", "Łukasz Małgorzata Żaneta"),
        ("cp932", "さくら 田中太郎"),
        ("windows-1252", "François Hélène Maël"),
        ("windows-1252", "Þórr Æsa Guðrún Niño João O’Brien þú"),
    ],
)
def test_an_older_encoding_is_detected_and_named(bring, encoding, names):
    imported = bring("\r\n".join(["name", *names.split()]).encode(encoding))
    assert imported.added == names.split()
    assert any(line.startswith(f"Assumed: {encoding} ") for line in imported.lines())


def test_the_encoding_can_be_given(bring):
    content = "name\nJiří".encode("cp1250")
    for wrong in ("klingon", "hex", "a\0"):
        with pytest.raises(Refusal, match="There is no encoding"):
            bring(content, encoding=wrong)
    with pytest.raises(Refusal, match="Line 2 is not utf-8 text"):
        bring(content, encoding="utf-8")
    imported = bring(content, encoding="windows-1250")
    assert (imported.added, imported.assumed) == (["Jiří"], "")


def test_it_warns_once_of_a_hidden_fighter_and_of_names_without_figures(bring):
    text = "Monster,HP\nguard,7\nOwlbear,59\n"
    assert bring(text, system="wojac", party=True).warnings == [
        "no figures were taken for guard, Owlbear, so the game's defaults stand",
        "this hides the ready-made guard; rename yours to have both",
    ]
    assert bring(text, system="wojac").warnings == []


def test_a_long_import_is_summed_up(bring):
    rows = [f"Orc {number},{5 + number % 20}" for number in range(60)]
    lines = bring("\n".join(["name,strength", *rows]), party=True).lines()
    assert lines[0] == "Read 60 sheets for janus" and len(lines) <= 7
    assert "the roster shows each sheet's own" in lines[-1]
