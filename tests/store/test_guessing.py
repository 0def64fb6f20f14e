"""Files in the words that people guess read as the same file in ours, and their faults keep their lines."""

from random import Random

import pytest
import tomli_w
from click.testing import CliRunner

from encounter_tui.cli import encounter
from encounter_tui.prep.draft import Draft
from encounter_tui.store import encounters, library
from encounter_tui.store.library import Library
from encounter_tui.store.text import toml
from tests.playing import CASES, problems_in, scene_of


def conan(block):
    return f'combatants = [{{ name = "A", {block} }}]'


def game(name, block):
    return f'system = "{name}"\n{conan(block)}'


SWORD = 'attacks = [{ name = "Sword", reach = 3, damage = 4, qualities = ["Vicious 1", "Parrying"] }]'
CLUB = game("basic", 'weapons = [{ name = "Maul", chance = 40, damage = "1d6+1" }]')
SAME = [
    ('name = "T"\ndescription = "S"\nnotes = "N"', 'title = "T"\nsummary = "S"\nsecrets = "N"'),
    ('[encounter]\nname = "T"\nrules = "BRP"', 'title = "T"\nsystem = "basic"'),
    ('game = "Conan 2d20"\nstarting_doom = 4', "doom = 4"),
    ('system = "2d20"\nplayers = ["A", "B"]', 'heroes = ["A", "B"]'),
    ('[[players]]\nname = "A"', 'heroes = ["A"]'),
    ('[[party]]\nname = "A"\nhp = 9', conan('side = "heroes", vigor = 9')),
    ('[party]\nmembers = ["A"]', 'heroes = ["A"]'),
    ('[[enemies]]\nname = "A"', conan('side = "foes"')),
    ("[foes.A]\nhp = 5\nquantity = 2", conan("vigor = 5, count = 2")),
    ('foes = ["3 Zorgs"]', 'combatants = [{ name = "Zorgs", count = 3 }]'),
    (
        'combatants = [{ name = "A", vigor = 1 }]\nheroes = [{ name = "B", vigor = 2 }]',
        'combatants = [{ name = "A", vigor = 1 }, { name = "B", vigor = 2, side = "heroes" }]',
    ),
    (
        'rooms = [{ name = "X", exits = "Y", description = "Dark", cover = "2CD" }, "Y"]',
        'zones = [{ name = "X", adjacent = "Y", notes = "Dark", cover = 2 }, "Y"]',
    ),
    (conan('side = "PC", hp = 4, max_hp = 9'), conan('side = "heroes", vigor = 9, now = { vigor = 4 }')),
    (conan('type = "Minion", soak = { armour = 2, courage = 1 }'), conan('tier = "minion", armor = 2, courage = 1')),
    (
        conan("AGI = 9, Combat = 2, stats = { brawn = 8 }"),
        conan("attributes = { agility = 9, brawn = 8 }, fields = { combat = 2 }"),
    ),
    (conan('vigor = 3, homeland = "Kush", age = 31'), conan('vigor = 3, notes = ["Homeland: Kush", "Age: 31"]')),
    (conan('skills = "Melee 12/2, Ranged 9"'), conan('skills = { melee = "12/2", ranged_weapons = "9" }')),
    (conan("skills = { melee = { tn = 12, focus = 2 } }"), conan('melee = "12/2"')),
    (conan('attack = "Sword: Reach 3, 4CD, Vicious 1, Parrying"'), conan(SWORD)),
    (conan('weapons = ["Sword 4 cd (Vicious 1, Parrying), reach 3"]'), conan(SWORD)),
    (conan('weapon = "Sword", reach = 3, damage = "4CD Vicious 1, Parrying"'), conan(SWORD)),
    (
        conan('attacks = "Bow (R): Range M, 3§, Volley"'),
        conan('attacks = { name = "Bow", kind = "ranged", range = "medium", damage = 3, qualities = "Volley" }'),
    ),
    (game("basic", 'attack = "Maul 40% 1d6+1"'), CLUB),
    (game("basic", 'weapon = "Maul", attack = "40%", damage = "1d6+1"'), CLUB),
    (game("basic", 'weapons = { name = "Maul", skill = "40%", dmg = "1d6+1" }'), CLUB),
    (
        game("basic", 'STR = 9, size = 12, dodge = "30%", hit_points = 7'),
        game("basic", "characteristics = { str = 9, siz = 12 }, skills = { dodge = 30 }, hp = 7"),
    ),
    ('system = "Conan: the Game."\n[pools]\ndoom = 2\n[party]\nnames = ["A"]', 'doom = 2\nheroes = ["A"]'),
    ('[[minions]]\nname = "A"\nvigor = 4', conan("minion = true, vigor = 4")),
    (conan('is_player = true, vigor = "4/9"'), conan('side = "heroes", vigor = 9, now = { vigor = 4 }')),
    (conan('armor = "Mail (3)"'), conan('armor = 3, notes = "Armor: Mail (3)"')),
    (game("basic", 'weapon = "Maul", attack = 40%, damage = 1d6+1'), CLUB),
    (conan('special_abilities = ["Fear 1", "Smells"]'), conan('abilities = "Fear 1", talents = "Smells"')),
    (conan('abilities = "Boils: all who see itch"'), conan('talents = "Boils: all who see itch"')),
    (conan('soak = "Armor 1, Courage 4", stress = "Vigor 7"'), conan("armor = 1, courage = 4, vigor = 7")),
    ('[[characters]]\nname = "A"\ntype = "NPC"', conan('side = "foes"')),
    (game("basic", 'armor = "Chain (6)"'), game("basic", 'armor = 6, notes = "Armor: Chain (6)"')),
    (game("crom", "hp = 6"), game("crom", "dice = 6")),
    (game("crom", "hp = 3, dice = 6"), game("crom", "hits = 3, dice = 6")),
    (game("crom", "move = 2, combat = 3"), game("crom", 'dice = "2/3/0"')),
    (
        game("GURPS 4e", 'health = 12, armor = 2, skills = ["Stealth-11"], attack = "Axe-13, 1d+2 cut"'),
        game("gurps", 'ht = 12, dr = 2, skills = { stealth = 11, axe = 13 }, notes = "Axe-13, 1d+2 cut"'),
    ),
]


@pytest.mark.parametrize(("guessed", "ours"), SAME)
def test_a_guess_with_one_meaning_reads_as_ours(guessed, ours):
    assert scene_of(guessed) == scene_of(ours)


@pytest.mark.parametrize("guessed", [pair[0] for pair in SAME])
def test_the_builder_writes_it_back_whole(guessed, tmp_path):
    (path := tmp_path / "fight.toml").write_text(guessed, "utf-8")
    before = encounters.load(path)
    path.write_text(Draft.of(path).text, "utf-8")
    assert encounters.load(path) == before


def test_an_entry_whose_name_holds_a_figure_is_still_that_entry():
    gear = 'armors = [{ name = "Hide 2", protection = 5 }]\nweapons = [{ name = "Bolt 1d6", damage = "2d8" }]\n'
    (who,) = scene_of(gear + game("basic", 'armor = "Hide 2", weapons = "Bolt 1d6"')).present()
    assert (who.armor.protection, who.weapons[0].damage) == (5, "2d8")


def test_a_foe_who_is_only_named_comes_from_the_library():
    name = next(iter(Library("conan").entries("combatants")))
    assert scene_of(f'enemies = ["{name} x2"]') == scene_of(f'combatants = [{{ from = "{name}", count = 2 }}]')


def test_a_party_a_library_and_a_campaigns_scene_are_read_the_same_way(tmp_path):
    library.own_folder().mkdir(parents=True)
    (library.own_folder() / "mine.toml").write_text('game = "BRP"\n[[monsters]]\nname = "Zorg"\nhit_points = 7')
    (tmp_path / "us.toml").write_text('name = "Us"\n[[characters]]\nname = "Mira"\nDEX = 15')
    (tmp_path / "one.toml").write_text('enemies = ["Zorg"]')
    (tmp_path / "all.toml").write_text('rules = "brp"\nparty = "us"\nscenes = ["one"]')
    mira, zorg = encounters.load(tmp_path / "all.toml").present()
    assert (mira.hero, mira.characteristics, zorg.hero, zorg.hp) == (True, {"dex": 15}, False, 7)


def test_what_is_in_our_words_already_is_left_as_it_is():
    for path in (*CASES.glob("*.toml"), *CASES.parent.glob("fixtures/*/*.toml"), *encounters.bundled_paths().values()):
        document = toml.parse(path.read_text("utf-8"), path.name)
        assert encounters.understood(document).tables == document.tables, path


@pytest.mark.parametrize("seed", range(8))
def test_a_guessed_key_with_any_value_gives_a_scene_or_a_refusal(seed):
    random, odd = Random(seed), ("", "x", "4CD", "3/3", 0, -1, 1.5, True, [], [[]], [1, "a"], {}, {"a": {}}, [{}])

    def spoilt(raw):
        if random.random() < 0.15:
            return random.choice(odd)
        if isinstance(raw, dict):
            return {key: spoilt(item) for key, item in raw.items()}
        return [spoilt(item) for item in raw] if isinstance(raw, list) else raw

    for guessed, _ in SAME:
        text = tomli_w.dumps({key: spoilt(item) for key, item in toml.parse(guessed, "").tables.items()})
        try:
            assert scene_of(f"{text}\n# =").system
        except toml.BadFile as refusal:
            assert all(line.startswith("test.toml:") for line in refusal.lines)


FAULTY = """\
name = "T"
[[players]]
name = "A"
hp = "lots"
[[enemies]]
name = "B"
vigor = 3
[[enemies]]
name = "C"
brawn = 99
weapons = [
  "Axe 4CD",
  "Club 3CD, Stunn",
]
hp = 4
vigor = 5
initiative = 3
location = "Moon"
"""


def test_a_fault_keeps_its_line_under_another_name():
    found = {int(line.split(":")[1]): line for line in problems_in(FAULTY)}
    wanted = {4: "whole number", 10: "at most 30", 13: '"Stun"', 15: "Keep one", 17: "order of turns", 18: '"Moon"'}
    assert found.keys() == wanted.keys()
    assert all(words in found[line] for line, words in wanted.items())


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('[[characters]]\nname = "A"', "[[heroes]] or [[foes]]"),
        ('[[enemys]]\nname = "A"', 'Did you mean "enemy"?'),
        ("rules = { flanking = true }", "[options]"),
        ("blues = 1", "Choose from"),
        (conan("STR = 12"), 'system = "basic"'),
        (conan("wounds = 2"), "The tier says"),
        (game("crom", "dice = 5, damage = 3"), "dice are all of this"),
        ('heroes = [{ name = "A", skills = { resistance = "3/3" } }]', "built on brawn"),
        ("title: T\nfoes:\n  - name: A\n", "This is YAML"),
        ('{\n "title": "T"\n}', "This is JSON"),
        ("Three bandits wait by the ford.\nThey want gold.", "This is plain text"),
        ('title = "T"\nsystem: conan', "equals sign"),
    ],
)
def test_the_rest_is_pointed_at_by_its_meaning(text, advice, tmp_path):
    (path := tmp_path / "fight.toml").write_text(text)
    (line,) = CliRunner().invoke(encounter, ["check", str(path)]).stderr.splitlines()
    assert advice in line


@pytest.mark.parametrize(
    ("side", "typed", "read", "vigor"),
    [
        ("heroes", "3/3", "15/3", 15),
        ("heroes", "0/0", "12/0", 12),
        ("heroes", "1/2", "13/2", 13),
        ("heroes", "15/3", "15/3", 15),
        ("heroes", "9/1", "9/1", 9),
        ("heroes", "TN 3/3", "3/3", 3),
        ("foes", "2/2", "14/2", 12),
        ("foes", "5", "5/0", 12),
    ],
)
def test_expertise_and_focus_are_read_as_on_the_sheet(side, typed, read, vigor):
    block = f'side = "{side}", attributes = {{ brawn = 12 }}, skills = {{ resistance = "{typed}" }}'
    (who,) = scene_of(conan(block)).present()
    assert (str(who.skills["resistance"]), who.body.full) == (read, vigor)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (conan("vigor = 3"), "no heroes"),
        (conan('side = "heroes", skills = { resistance = "3/3" }'), "If that is Expertise, add brawn"),
        (conan('side = "heroes"'), ""),
    ],
)
def test_check_warns_and_still_passes(text, warning, tmp_path):
    (path := tmp_path / "fight.toml").write_text(text)
    result = CliRunner().invoke(encounter, ["check", str(path)])
    assert (result.exit_code, bool(result.stderr)) == (0, bool(warning))
    assert warning in result.stderr
