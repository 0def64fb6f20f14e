"""The GM's own library, `from`, and `encounter check`."""

import pytest
from click.testing import CliRunner

from encounter_tui import systems
from encounter_tui.cli import encounter
from encounter_tui.store import checking, encounters, folders, library
from encounter_tui.store.library import Library
from encounter_tui.store.text import toml
from tests.playing import Game, problems_in, scene_of

GHOUL = """\
[[combatants]]
name = "Tomb thing"
tier = "toughened"
vigor = 9
armor = 1
skills = { melee = "10/1", parry = "8/1" }
attacks = [{ name = "Claws", reach = 1, damage = 4 }]
"""


def shelve(text, name="mine.toml"):
    path = library.own_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def run(*words):
    return CliRunner().invoke(encounter, [str(word) for word in words])


def test_an_entry_is_drawn_on_by_name_with_overrides():
    shelve(GHOUL)
    table = '{ name = "Elder", from = "TOMB-THING", Vigour = 12, skills = { melee = "12/2" } }'
    (elder,) = scene_of(f"combatants = [{table}]").present()
    assert (elder.name, elder.body.full, elder.armor, elder.attacks[0].name) == ("Elder", 12, 1, "Claws")
    assert {name: str(skill) for name, skill in elder.skills.items()} == {"melee": "12/2", "parry": "8/1"}


def test_two_handfuls_of_one_creature_share_its_numbers():
    shelve(GHOUL)
    handfuls = '{ from = "Tomb thing", count = 2 }, { from = "Tomb thing", zone = "Pit" }'
    scene = scene_of(f'zones = ["Door", "Pit"]\ncombatants = [{handfuls}]')
    assert [(who.name[-1], who.zone) for who in scene.present()] == [("1", "Door"), ("2", "Door"), ("3", "Pit")]


def test_the_library_is_there_in_mid_fight():
    shelve(GHOUL, "crypts/undead.TOML")
    game = Game("well")
    game("turn Amra; add tomb thing 2")
    assert game["Tomb thing 2.vigor"] == 9


def test_an_entry_of_the_gms_replaces_a_bundled_one_or_amends_it():
    name, bundled = next(iter(Library("conan").entries("combatants").items()))
    shelve(f'[[combatants]]\nname = "{name}"\nvigor = 29')
    assert Library("conan").entries("combatants")[name] == {"name": name, "vigor": 29}
    shelve(f'[[combatants]]\nname = "{name}"\nfrom = "{name}"\nvigor = 29')
    assert Library("conan").entries("combatants")[name] == {**bundled, "vigor": 29}


def test_a_file_serves_the_game_that_it_or_its_folder_names():
    shelve('[[combatants]]\nname = "By folder"\ndice = 4', "crom/a.toml")
    shelve('system = "CROM"\n[[combatants]]\nname = "By key"\ndice = 4', "b.toml")
    shelve('system = "crom"\n[[combatants]]\nname = "Backup"\ndice = 4', ".b.toml")
    assert {"By folder", "By key", "Backup"} & Library("crom").entries("combatants").keys() == {"By folder", "By key"}
    assert "By key" not in Library("conan").entries("combatants")


def test_an_encounters_own_gear_lies_over_the_library():
    text = 'system = "basic"\nweapons = [{ name = "Star iron", damage = "2d8" }]\n'
    (smith,) = scene_of(text + 'combatants = [{ name = "Smith", hp = 9, weapons = "star iron" }]').present()
    assert smith.weapons[0].damage == "2d8"


def test_a_missing_entry_offers_the_nearest():
    shelve(GHOUL)
    assert problems_in('title = "T"\n[[combatants]]\nfrom = "Tomb thign"') == [
        'test.toml:3: There is no library entry "Tomb thign". Did you mean "Tomb thing"?'
    ]


def test_a_circle_is_spelled_out():
    path = shelve('[[combatants]]\nname = "Ka"\nfrom = "Ba"\n[[combatants]]\nname = "Ba"\nfrom = "Ka"')
    assert "circle: Ka → Ba → Ka" in problems_in('combatants = [{ from = "Ka" }]')[0]
    assert f"{path}:3: These library entries draw on each other in a circle" in run("check", "--library").stderr


def test_a_broken_library_file_stops_nothing_else_and_is_named_when_it_is_missed():
    shelve(GHOUL)
    broken = shelve("[[combatants]]\nname = “Wight”", "broken.toml")
    assert scene_of('combatants = [{ from = "Tomb thing" }]').present()
    missing, cause = problems_in('combatants = [{ from = "Zzwight" }]')
    assert "no library entry" in missing
    assert cause.startswith(f"{broken}:2: This line has curly quotes")


def test_a_fault_in_an_entry_is_blamed_on_the_entry():
    path = shelve(GHOUL.replace("armor", "armr"))
    (problem,) = problems_in('[[combatants]]\nfrom = "Tomb thing"')
    assert problem.startswith('test.toml:2: In the library\'s "Tomb thing": Unknown key "armr"')
    result = run("check", "--library")
    assert (result.exit_code, result.stderr) == (1, f'{path}:5: Unknown key "armr". Did you mean "armor"?\n')


def test_check_finds_what_the_library_would_pass_over(tmp_path):
    path = tmp_path / "draft.toml"
    path.write_text(f'[[combatents]]\nname = "X"\n{GHOUL}{GHOUL}[[combatants]]\nvigor = 2\n')
    said = run("check", "--as", "library", path).stderr
    assert f'{path}:1: Unknown key "combatents". Did you mean "combatants"?' in said
    assert f'{path}:11: "Tomb thing" is in this file twice' in said
    assert f"{path}:17: A library entry needs a name" in said


def test_check_takes_a_folder_and_goes_on_after_a_bad_file(tmp_path):
    (tmp_path / "a.toml").write_text("title = ")
    (tmp_path / "b.toml").write_text(GHOUL)
    result = run("check", tmp_path)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{tmp_path}/a.toml:1: ")
    assert result.stdout == f"{tmp_path}/b.toml: fine (1 combatant, 0 zones)\n"


def test_the_bundled_library_has_no_problem():
    paths = library.files_in(folders.bundled("encounters") / "library")
    assert {path.parent.name for path in paths} >= set(systems.NAMES)
    for path in paths:
        assert checking.check(path).startswith("library, ")


@pytest.mark.parametrize("words", [("list",), ("list", "--library", "conan")])
def test_lists_put_the_name_first(words):
    shelve(GHOUL)
    lines = run(*words).stdout.splitlines()
    assert any(line.startswith("Tomb thing  " if len(words) > 1 else "first-fight  ") for line in lines)


def test_the_library_is_listed_with_its_figures():
    shelve('system = "basic"\nweapons = [{ name = "Maul", damage = "2d8", parries = false }]')
    rows = [" ".join(line.split()) for line in run("list", "--library", "basic").stdout.splitlines()]
    assert 'Maul weapons damage = "2d8", parries = false' in rows
    assert "mail armors protection = 7, penalty = 5" in rows


def test_a_missing_entry_is_blamed_on_the_entry_that_names_it():
    (folder := library.own_folder()).mkdir(parents=True, exist_ok=True)
    (folder / "lost.toml").write_text('[[combatants]]\nname = "Stray"\nfrom = "Nonesuch"\n')
    with pytest.raises(toml.BadFile, match=r'"Stray" draws on another\. There is no library entry "Nonesuch"'):
        scene_of('[[combatants]]\nfrom = "Stray"\n')


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_library_and_a_party_are_read_as_any_editor_saves_them(tmp_path, encoding):
    shelve("").write_bytes(GHOUL.replace("Tomb thing", "Goulé").replace("\n", "\r").encode(encoding))
    (tmp_path / "us.toml").write_bytes('[[Combatants]]\rName = "Yasmé"\rVigor = 11\r'.encode(encoding))
    (tmp_path / "fight.toml").write_bytes('party = "us.toml"\r[[combatants]]\rfrom = "Goulé"\r'.encode(encoding))
    scene = encounters.load(tmp_path / "fight.toml")
    assert {who.name: who.body.full for who in scene.present()} == {"Yasmé": 11, "Goulé": 9}
