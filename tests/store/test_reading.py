"""Files as people save them read the same as a clean one, or are refused with the cause and the line."""

import codecs

import pytest

from encounter_tui.engine.base import limits
from encounter_tui.store import encounters
from encounter_tui.store.text import toml
from tests.playing import problems_in, scene_of

CLEAN = """\
title = "Ambush at the Café"
system = "conan"

[[zones]]
name = "Old Gate"
adjacent = ["Yard"]

[[zones]]
name = "Yard"

[[combatants]]
name = "Yasmé"
side = "heroes"
zone = "Old Gate"
vigor = 12
armor = 1
hidden = true
notes = ["She said “no” — twice"]
skills = { melee = "14/3", ranged_weapons = "12/1" }
attacks = [{ name = "Axe", reach = 2, damage = 6, qualities = ["Vicious 1"] }]

[[combatants]]
name = "Guard"
count = 2
vigor = 8
"""


@pytest.fixture
def load(tmp_path):
    def load(data):
        (tmp_path / "fight.toml").write_bytes(data)
        return encounters.load(tmp_path / "fight.toml")

    return load


def test_the_clean_file_reads_as_written():
    yasme, *guards = scene_of(CLEAN).present()
    assert (yasme.name, yasme.zone, yasme.body.full, yasme.armor, yasme.hidden) == ("Yasmé", "Old Gate", 12, 1, True)
    assert str(yasme.skills["ranged-weapons"]) == "12/1"
    assert [who.name for who in guards] == ["Guard 1", "Guard 2"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_any_encoding_and_line_end(load, encoding, ending):
    assert load(CLEAN.replace("\n", ending).encode(encoding)) == scene_of(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("title =", "TITLE ="),
        ('"conan"', '"Conan"'),
        ('[[combatants]]\nname = "Guard"', '[[ Combatants ]]\nName = "Guard"'),
        ("ranged_weapons", "Ranged Weapons"),
        ("ranged_weapons", "ranged-weapons"),
        ("ranged_weapons", '"ranged weapons"'),
        ("armor", "armour"),
        ("vigor", "Vigour"),
        ('"14/3"', '"14 / 3"'),
        ("vigor = 12", 'vigor = " 12 "'),
        ("vigor = 12", "vigor = 12.0"),
        ("vigor = 12", "vigor\u00a0=\u00a012"),
        ("count = 2", 'count = "2"'),
        ('["Yard"]', '"yard"'),
        ('["Vicious 1"]', '"vicious 1"'),
        ('zone = "Old Gate"', 'zone = "old_gate"'),
        ('"heroes"', '"Heroes"'),
        ("true", "True"),
        ("true", '"yes"'),
        ('{ melee = "14/3", ', '{\n  melee = "14/3",\n  '),
        ("[{ name", "{ name"),
    ],
)
def test_as_people_type(clean, typed):
    text = CLEAN.replace(clean, typed)
    assert scene_of(text.replace("] }]", "] }") if typed == "{ name" else text) == scene_of(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed", "line", "cause"),
    [
        ('"Guard"', "“Guard”", 23, "curly quotes"),
        ('"Guard"', "‘Guard’", 23, "curly quotes"),
        ('"Guard"', '"Guard”', 23, "curly quotes"),
        ("title", "```toml\ntitle", 1, "Markdown fence"),
        ('"14/3"', "14 or 3", 19, "Text needs quotes"),
        ('"14/3"', '"3/14"', 19, "target number comes first"),
        ("armor = 1", "armor = 1\narmour = 2", 17, "given twice"),
        ("armor = 1", "armor = 1\narmor = 2", 17, "given twice"),
        ('melee = "14/3"', 'melee = "14/3", Melee = "9/1"', 19, "given twice"),
        ("vigor = 8", "vigor = 8.5", 25, "whole number"),
        ("vigor = 8", 'vigor = "1,000"', 25, "whole number"),
        ("vigor = 8", 'vigor = "1.000"', 25, "whole number"),
        ("vigor = 8", "vigor = 08", 25, "starts with 0"),
        ("vigor = 8", "vigor = true", 25, "whole number"),
        ("vigor = 8", "vigro = 8", 25, 'Did you mean "vigor"?'),
        ("vigor = 8", "vigor = 8\ndoom = 6", 26, "belongs at the top of the file"),
        ("vigor = 8", 'vigor = 8\ntags = "undead, slow"', 26, '["undead", "slow"]'),
        ('system = "conan"', 'heroes = "Amra, Zula"', 2, "one name or several"),
        ('["Yard"]', '[\n  "Yrad",\n]', 7, 'Did you mean "Yard"?'),
        ('"Guard"', '"YASME"', 23, "here twice"),
        ('"Guard"', '"Gu\\u001bard"', 23, "control character"),
        ('"Guard"', '"C:\\Users"', 23, "backslash"),
        ('"conan"', '"conman"', 2, 'Did you mean "conan"?'),
    ],
)
def test_what_is_ambiguous_or_wrong_names_its_line_and_cause(clean, typed, line, cause):
    (problem,) = problems_in(CLEAN.replace(clean, typed))
    assert problem.startswith(f"test.toml:{line}: ")
    assert cause in problem


def test_every_problem_is_listed_in_order_of_line():
    text = CLEAN.replace("count = 2", "count = -2").replace('"Yard"]', '"Yrad"]').replace("reach", "raech")
    assert [problem.split(":")[1] for problem in problems_in(text)] == ["6", "20", "24"]


def test_a_lone_table_stands_for_a_list_and_keeps_its_lines():
    text = 'title = "One"\n[combatants]\nname = "Orc"\nvigor = 3\n'
    assert [who.name for who in scene_of(text).present()] == ["Orc"]
    assert problems_in(text.replace("3", "-3"))[0].startswith("test.toml:4: ")


def test_text_inside_strings_and_comments_is_left_alone():
    note = "True love = [Ranged Weapons] # really"
    assert scene_of(f'{CLEAN}notes = """\n{note}"""  # it\'s "so\n').present()[-1].notes == (note,)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        ("# é\n".encode() + 'title = "é"'.encode("cp1252"), ":2: This is not text in any one encoding"),
        (codecs.BOM_UTF16_LE + b"a\0b", "not text in any one encoding"),
        (b"{\\rtf1 title}", "plain text"),
        (b"#" * (limits.FILE_BYTES + 1), "up to 2 MB"),
        (b"\nx = " + b"[" * 21 + b"]" * 21, ":2: Lists and tables may nest up to 20"),
        (b"x = " + b"[" * 100_000, "nest up to 20"),
        (b"x" + b".x" * 100_000 + b" = 1", "nest up to 20"),
        (b"\ndoom = " + b"9" * 100_000, ":2: A number here has far too many digits"),
        (b'x = "' + b'\\"' * 200_000, "not TOML"),
        (b'[[combatants]]\nname = "A"\ncount = 1001', ":3: count must be at most 1000"),
        (b'combatants = [{name = "A", count = 600}, {name = "B", count = 600}]', "up to 1000 combatants"),
        (b"".join(b'[[combatants]]\nname = "A%d"\n' % n for n in range(1001)), ":2001: A scene may have up to 1000"),
        (b"".join(b'[[zones]]\nname = "Z%d"\n' % n for n in range(201)), ":401: A scene may have up to 200 zones"),
        (b'[[combatants]]\nname = "A"\nattacks = [{name = "B", damage = 101}]', "at most 100"),
        (b'title = "%s"' % (b"x" * 81), "up to 80 characters"),
        (b"\nintro = [" + b'"a",' * 5001 + b"]", ":2: A list or table may have up to 5000"),
        (b"heroes = [" + b'"a",' * 1001 + b"]", "up to 1000 combatants"),
        (b"".join(b"key%d = 1\n" % n for n in range(600)), "Only the first 500 problems"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_limits_and_what_is_no_text(load, data, cause):
    with pytest.raises(toml.BadFile) as caught:
        load(data)
    assert cause in caught.value.message
    assert "fight.toml:" in caught.value.message


def test_a_file_at_the_limits_loads(load):
    zones = b"".join(b'[[zones]]\nname = "Z%d"\n' % n for n in range(limits.ZONES))
    scene = load(zones + b'[[combatants]]\nname = "A"\ncount = %d' % limits.COMBATANTS)
    assert (len(scene.zones), len(scene.present())) == (200, 1000)


@pytest.mark.parametrize(
    "line",
    ['heroes = ["Amra”, “Zula"]', 'heroes = ["Amra”, "Zula"]', 'zones = [{ name = "Gate”, notes = “Dark" }]'],
)
def test_curly_quotes_between_straight_ones_do_not_run_two_values_together(line):
    with pytest.raises(toml.BadFile, match="x:2: This line has curly quotes"):
        toml.parse(f'title = "Well"\n{line}\n', "x")


def test_quotations_in_text_and_a_typeset_minus_are_read():
    read = toml.parse('notes = "“Stop”, “go” –1"\nreaction = \u22121\nmorale = –2\n', "x").tables
    assert read == {"notes": "“Stop”, “go” –1", "reaction": -1, "morale": -2}


def test_a_word_processors_apostrophes_do_not_part_a_name_from_its_zone():
    scene = scene_of("""zones = ["Road", "King’s Gate"]\ncombatants = [{ name = "Amra", zone = "King's Gate" }]\n""")
    assert scene.present()[0].zone == "King’s Gate"
