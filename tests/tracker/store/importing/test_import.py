import datetime
import io
import json
import zipfile

import pytest

from tests.support.sheets import kept, workbook
from tracker.engine.errors import Refusal
from tracker.store.roster.roster import Roster

CLEAN = 'name,player,strength,virtues,rested\nZoë,yes,-1,"hero, dumb",1250.5\nBran,no,2,,\n'
ZOE = {"player": True, "strength": -1, "virtues": ["hero", "dumb"], "rested": 1250.5}
PARTY = {"Zoë": ZOE, "Bran": {"player": False, "strength": 2}}
ROWS = [
    ["Name", "Player", "Strength", "Virtues", "Rested"],
    ["Zoë", True, -1, "hero, dumb", 1250.5],
    ["Bran", False, "2"],
]
LISTED = [{"name": name, **keys} for name, keys in PARTY.items()]


def zipped(name, content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


SAME = {
    "clean.csv": CLEAN,
    "mark.csv": CLEAN.encode("utf-8-sig"),
    "windows.csv": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "wide.txt": CLEAN.encode("utf-16"),
    "wide unmarked.csv": CLEAN.encode("utf-16-be"),
    "old mac.csv": CLEAN.replace("\n", "\r"),
    "decomposed.csv": CLEAN.replace("ë", "e\u0308"),
    "german.csv": "Name;Player;Strength;Virtues;Rested\nZoë;WAHR;−1;hero, dumb;1.250,5\n"
    "Bran;FALSCH;2,0;;\n",
    "declared.csv": "sep=|\nname|pc|str|virtues|rested\nZoë|x|-1|hero; dumb|1 250,5\nBran|0|+2|-\n",
    "tabs.tsv": "NAME\tPlayer character\tSTRENGTH \tVirtues and flaws\tRested (s)\n"
    " Zoë \tTRUE\t(1)\tHero,Dumb\t1,250.5\nBran\tFALSE\t2\n",
    "title and notes.csv": f"My party, 2nd try\n,,\n\n{CLEAN},,,,\nTotal,,1,,\nSource: Sam\n",
    "indented.csv": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "repeated.csv": CLEAN + CLEAN,
    "on its side.csv": "Name,Zoë,Bran\nPC,y,n\nStrength,-1,2\nVirtues,hero;dumb\nRested,1250.5",
    "pasted.csv": f"```csv\n{CLEAN.replace('2', '２')}```\n",
    "pasted.json": f"```json\n{json.dumps(LISTED)}\n```",
    "book.xlsx": workbook(Spells=[["Name", "Cost"], ["Zap", 1]], Party=[["Us"], [], *ROWS]),
    "a sheet each.xlsx": workbook(Zoe=ROWS[:2], Bran=[ROWS[0], ROWS[2]]),
    "misnamed.csv": workbook(Party=ROWS),
    "list.json": json.dumps(LISTED),
    "by name.json": json.dumps(PARTY).encode("utf-16"),
    "wrapped.json": json.dumps({"name": "Us", "version": 2, "members": LISTED}),
    "lines.jsonl": "\n".join(map(json.dumps, LISTED)),
    "lax.json": "// us\n" + json.dumps(LISTED).replace("}", ",}"),
    "by name.toml": '["Zoë"]\nPlayer = true\nvirtues = "hero, dumb"\nrested = 1250.5\n'
    '["Zoë".stats]\nStrength = -1\n[Bran]\nplayer = "no"\nstrength = "2"',
}


@pytest.mark.parametrize("name", SAME)
def test_it_gives_the_same_as_a_clean_file(bring, roster, name):
    bring(SAME[name], name.rpartition(".")[2])
    assert kept(roster) == PARTY


FAULTS = [
    ("csv", "name,will\nAda,1\n\nBran,high", r"row 4, column B \(will\): .*whole number.*high"),
    ("csv", "name,will\nAda,1\nBran,1.5", "row 3, column B .*whole number"),
    ("csv", "name,will,armour\nAda,1,1\n,2,1", r"row 3, column A \(name\): there is no name"),
    ("csv", "name,will\nAda,1\n,2", "row 3, column A .*no name"),
    ("csv", "name,will\nAda,1\nada,2", "row 3: ada is also at row 2"),
    ("csv", "name,will,Will\nAda,1,2", "row 2, column C .*already given"),
    ("csv", "name,rested\nAda,1,5", 'row 2: "5" lies beyond the last heading'),
    ("csv", "name;rested\nAda;1.250", "two ways; write 1250 or 1.2500"),
    ("csv", 'name,rested\nAda,"1,5"\nBran,2.5\nCole,"1,250"', "row 4, .*two ways"),
    ("csv", 'name,side\nAda,"red\nBran,blue\n', "row 2: a quote is never closed"),
    ("csv", 'name,notes\nAda,"tall\nBran,\nCole,"short"\n', "row 2: a quote is never closed"),
    ("csv", "name,side\nAda,#REF!", "row 2, column B .*#REF!"),
    ("csv", "name\nA\x1b[2Jda", "row 2, column A .*control character"),
    ("csv", "name,rested\nAda,1e99", "row 2, column B .*within"),
    ("csv", "name,system\nAda,jannus", 'row 2, column B .*did you mean "janus"'),
    ("csv", "Name,Ada,Bran\nWill,1,x", r"column C, row 2 \(Will\)"),
    ("csv", "name,will\n", "nobody"),
    ("csv", "who,will\nAda,1", 'No row has a "name" heading'),
    ("csv", " \n", "empty"),
    ("csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is a picture. Sheets are read from"),
    ("csv", b"\1\2\0\0\0\3\4\5\0\6", "not a text file"),
    ("csv", "name\n" + "".join(f"n{n}\n" for n in range(2001)), "at most 2,000"),
    ("csv", b"x" * (5 << 20), "limit of 4 MB"),
    ("xls", b"\xd0\xcf\x11\xe0", "save it as .xlsx"),
    ("xlsx", zipped("content.xml", ""), "not a workbook"),
    ("xlsx", zipped("sheet.xml", bytes(17 << 20)), "limit of 16 MB"),
    ("xlsx", workbook(Us=[["name", "will"], ["Ada", "=1+1"]]), '"Us", row 2, column B .*formula'),
    ("xlsx", workbook(Us=[["name", "will"], ["Ada", datetime.date(2020, 1, 2)]]), "a date"),
    ("json", '[{"name": "Ada"}, {"name": "Bran", "will": true}]', 'item 2, "will": .*number'),
    ("json", '[{"name": "Ada", "will": NaN}]', 'item 1, "will"'),
    ("json", '[{"name": "Ada"}, {"will": 1}]', "item 2: there is no name"),
    ("json", '{"Ada": {"will": 1}, "Ada": {"will": 2}}', "twice"),
    ("json", '[{"name": "Ada"}\n{', "line 2, column 1"),
    ("json", "[" + "{}," * 30_000 + "]", "more than 20,000"),
    ("json", "[]", "nobody"),
    ("json", "{}", "There is nobody"),
    ("json", '{"lunge_feed": 1, "name": "Gate"}', "is a Lunge players' feed"),
    ("toml", 'title = "Mice"\n[pools]\ngrit = 6\n[fields]\nwill = 1', "is a game's file"),
    ("json", "[" * 99_999, "nested"),
    ("toml", "[Ada]\nweapon = axe", "line 2.*put words in quotes"),
    ("toml", "[Ada]\nside = [1]", '"Ada", "side": .*one value'),
]


@pytest.mark.parametrize(("suffix", "content", "cause"), FAULTS, ids=[each[2] for each in FAULTS])
def test_a_fault_is_placed_and_nothing_is_imported(bring, roster, suffix, content, cause):
    with pytest.raises(Refusal, match=f"^party.{suffix}.*{cause}"):
        bring(content, suffix)
    assert not roster.file.path.exists()


def test_a_files_own_numbers_settle_its_decimal_mark(bring, roster):
    bring("name;rested\nAda;1.250\nBran;2,5\nCole;1,250")
    assert [keys["rested"] for keys in kept(roster).values()] == [1250, 2.5, 1.25]


def test_a_cell_merged_over_rows_counts_for_each(bring, roster):
    rows = [
        ["Name", "Stats", None, "Side"],
        [None, "Will", "Armour"],
        ["Ada", 1, 2, "blue"],
        ["Bran"],
    ]
    bring(workbook(["A1:A2", "B1:C1", "D1:D2", "D3:D4"], Us=rows), "xlsx")
    assert kept(roster) == {
        "Ada": {"will": 1, "armour": 2, "side": "blue"},
        "Bran": {"side": "blue"},
    }


@pytest.mark.parametrize("rule", ["|---|--:|", "| :-: | --- |", "+----+----+", "|----+----|"])
def test_a_tables_ruled_lines_are_not_worth_a_word(bring, rule):
    imported = bring(f"| Name | Will |\n{rule}\n| Ada | 2 |\n{rule}\n")
    assert (imported.added, imported.ignored) == (["Ada"], [])


def test_it_says_what_it_took_and_what_it_ignored(bring):
    assert bring("Our party\nCharacter,Dex,Strenght,Hair\nAda,1,2,red\n").lines() == [
        "Read 1 sheet for janus",
        "Added: Ada",
        'Took: "Character" as name, "Dex" as dexterity',
        'Ignored: row 1 ("Our party"); "Strenght" (did you mean strength?); "Hair"',
    ]


def test_importing_again_updates_and_keeps_what_the_file_does_not_mention(bring, roster):
    bring(CLEAN)
    assert bring(CLEAN).unchanged == ["Zoë", "Bran"]
    roster.save("janus", "Bran", {"wounds": 2, "rested": 9, "strength": 2}, replacing="Bran")
    imported = bring(CLEAN.replace("no,2", "no,1") + "Cole\n")
    assert imported[:3] == (["Cole"], ["Bran"], ["Zoë"])
    assert kept(roster)["Bran"] == {"player": False, "strength": 1, "wounds": 2}


def test_a_party_is_marked_and_the_games_limits_only_warn(bring, roster):
    imported = bring("name,strength,player\nAda,9,\nMule,0,no", party=True)
    assert [keys["player"] for keys in kept(roster).values()] == [True, False]
    assert imported.warnings[0].startswith("Ada: ")


def test_a_file_for_another_game_is_remarked_on(bring):
    assert (
        "--system janus"
        in bring("name,stamina,studious,quickness\nAda,1,0,0", system="wem3").warnings[-2]
    )


def test_a_wojac_sheet_needs_no_system_and_may_use_the_books_words(bring, roster):
    bring("Name;Motor Control;Strength;Wields\nAda;72,0;80;Sword, Shield", system=None)
    assert roster.get("wojac", "Ada").keys == {
        "motor": 72,
        "strength": 80,
        "wields": ["sword", "shield"],
    }
    with pytest.raises(Refusal, match=r"row 2, column C \(wields\).*sword"):
        bring("name,strength,wields\nBran,70,swrod", system=None)


def test_a_player_column_of_peoples_names_marks_player_characters(home, bring):
    imported = bring(
        "Name,Player,Weapon\nAda,Sam,spear\nBran,Jo Li,\nGuard,,sword\n", system="wojac"
    )
    assert {each.name: each.keys for each in Roster(home).own()} == {
        "Ada": {"player": True, "wields": ["spear"]},
        "Bran": {"player": True},
        "Guard": {"wields": ["sword"]},
    }
    assert "holds names" in imported.warnings[0]


@pytest.mark.parametrize("cells", [["maybe"], ["yes", "mabye"], ["Sam", "NPC"]])
def test_a_stray_word_in_the_player_column_is_a_fault(bring, cells):
    rows = [f"Fighter {number},{cell}" for number, cell in enumerate(cells)]
    with pytest.raises(Refusal, match="player must be on or off"):
        bring("\n".join(["Name,Player", *rows]))


def test_every_fault_is_told_at_once(bring):
    with pytest.raises(Refusal) as refused:
        bring("name,wields,armour\nAda,short bow,chain mail\nBran,sword,silk", system="wojac")
    said = refused.value.message
    assert 'did you mean "bow"' in said and 'did you mean "mail"' in said
    assert 'row 3, column C (armour): Unknown armour "silk"' in said


def test_a_long_list_of_faults_ends_with_a_count(bring):
    with pytest.raises(Refusal, match=r"row 10, [^.]*\. Also 11 more faults\. Nothing"):
        bring("name,will\n" + "".join(f"n{number},x\n" for number in range(20)))


@pytest.mark.parametrize(("party", "stays"), [(None, True), (False, False)])
def test_importing_again_as_foes_takes_them_out_of_the_party(bring, roster, party, stays):
    bring("name,will\nRat,1", party=True)
    bring("name,will\nRat,1", party=party)
    assert kept(roster)["Rat"].get("player", False) is stays
