"""Party files, and writing the party back out."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from encounter_tui import systems
from encounter_tui.cli import encounter
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import conformed
from encounter_tui.engine.files import stock
from encounter_tui.prep.party import party_of, written
from encounter_tui.store import encounters, parties
from encounter_tui.store.text import tidy, toml
from tests.playing import CASES, Game, problems_in, scene_of

FRIDAY = """\
heroes = ["Zula"]

[[combatants]]
name = "Amra"
vigor = 12
skills = { melee = "14/3" }

[[combatants]]
name = "Mule"
side = "neutral"
vigor = 6
"""


@pytest.fixture(autouse=True)
def friday(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("friday.toml").write_text(FRIDAY)


def sides(text):
    return {who.name: who.side for who in scene_of(text).present()}


def run(*words):
    return CliRunner().invoke(encounter, words, catch_exceptions=False)


@pytest.mark.parametrize("named", ['"friday"', '"Friday.toml"', '["./friday.toml"]', "'.\\friday'"])
def test_members_are_heroes_unless_they_say_otherwise(named):
    assert sides(f"party = {named}") == {"Amra": "heroes", "Mule": "neutral", "Zula": "heroes"}


def test_a_party_is_found_in_the_gms_folder_too():
    parties.own_folder().mkdir(parents=True)
    Path("friday.toml").rename(parties.own_folder() / "friday.toml")
    assert "Amra" in sides('party = "friday"')
    assert run("check", "--library").stdout.endswith("friday.toml: fine (a party of 3)\n")


def test_a_namesake_in_the_encounter_amends_a_member():
    amra = '{ name = "Amra", zone = "Roof", now = { vigor = 4 }, skills = { parry = "9/1" } }'
    scene = scene_of(f'party = "friday"\nabsent = "mule"\nzones = ["Gate", "Roof"]\ncombatants = [{amra}]')
    amra, zula = scene.present()
    assert (amra.side, amra.zone, amra.body.stress, amra.body.full) == ("heroes", "Roof", 4, 12)
    assert set(amra.skills) == {"melee", "parry"}
    assert (zula.name, zula.zone, zula.rolls) == ("Zula", "Gate", "table")


def test_a_party_may_build_on_another():
    Path("guests.toml").write_text('party = "friday"\nabsent = ["Zula"]\nheroes = ["Guest"]')
    assert list(sides('party = "guests"')) == ["Amra", "Mule", "Guest"]


@pytest.mark.parametrize(
    ("party", "encounter", "problem"),
    [
        (FRIDAY, 'party = "saturday"', 'test.toml:2: There is no party file "saturday" beside this file or in '),
        (FRIDAY, 'party = "friday"\nabsent = ["Amar"]', 'test.toml:3: There is no member of the party "Amar". Did'),
        (FRIDAY, 'party = ["friday", "friday"]', 'test.toml:2: "Amra" is in the party twice.'),
        (FRIDAY.replace("12", "-1"), 'party = "friday"', "friday.toml:5: vigor must be at least 1"),
        (FRIDAY + 'zone = "Gate"', 'party = "friday"', "friday.toml:12: A party has no zones."),
        ("doom = 3\n" + FRIDAY, 'party = "friday"', "friday.toml:1: A party file holds only its members"),
        ('system = "crom"\nheroes = "A"', 'party = "friday"', "friday.toml:1: This party is for CROM"),
        ('title = "Nobody"', 'party = "friday"', "friday.toml:1: This party has nobody in it."),
        ('party = "friday"', 'party = "friday"', "friday.toml:1: These files name each other in a circle: friday"),
    ],
)
def test_a_problem_is_placed_in_the_file_that_has_it(party, encounter, problem):
    Path("friday.toml").write_text(party)
    (found,) = problems_in(f'title = "T"\n{encounter}')
    assert found.startswith(problem)


def test_a_longer_circle_is_spelled_out():
    Path("friday.toml").write_text('party = "monday"')
    Path("monday.toml").write_text('party = "friday"')
    assert "circle: friday.toml → monday.toml → friday.toml" in problems_in('party = "friday"')[0]


def test_the_party_is_written_as_it_ended_the_fight():
    # 6 damage less Armor 1 is 5, which is a Wound.
    Game("well", path=Path("well.save"))("hurt Amra 6; set Amra fortune 1; condition Amra cursed; hurt Captain 3")
    run("party", "well.save", "-o", "after.toml")
    game = Game('party = "after"')
    assert list(game.state["combatants"]) == ["Amra", "Yasmé"]
    game.expect("Amra.vigor=7, Amra.max_vigor=12, Amra.wounds=1, Amra.fortune=1, Amra.conditions has cursed")
    run("party", "well.save", "--scene-over", "-o", "after.toml", "--overwrite")
    Game('party = "after"').expect("Amra.vigor=12, Amra.wounds=1")


def test_writing_over_the_partys_own_file_keeps_whoever_missed_the_fight():
    Game('party = "friday"\nabsent = "Zula"', path=Path("fight.save"))("hurt Amra 3; rename Amra Lion")
    run("party", "fight.save", "-o", "friday.toml", "--overwrite")
    assert sides('party = "friday"') == {"Lion": "heroes", "Mule": "neutral", "Zula": "heroes"}
    assert Game('party = "friday"')["Lion.vigor"] == 9


def test_gear_and_spells_go_by_name_unless_they_have_changed():
    table = Game(CASES / "basic.toml").table
    state, (cimmerian,) = table.state, (who for who in table.state.present() if who.name == "Cimmerian")
    fighter, priest = party_of(table.system, state, table.shelf)["combatants"]
    assert (fighter["weapons"], priest["spells"]) == (["long sword"], ["Heal", "Fire of Mitra"])
    keen = cimmerian.but(weapons=(cimmerian.weapons[0].but(damage="3d6"),))
    assert written(table.system, state, keen, table.shelf)[1]["weapons"][0]["damage"] == "3d6"


def test_no_file_is_written_over_unasked():
    Game("well", path=Path("well.save"))
    with pytest.raises(Refusal, match="--overwrite"):
        run("party", "well.save", "-o", "friday.toml")
    with pytest.raises(Refusal, match="is a save"):
        run("party", "well.save", "-o", "well.save", "--overwrite")
    assert Path("friday.toml").read_text() == FRIDAY
    assert sorted(path.name for path in Path().iterdir()) == ["friday.toml", "well.save"]


def test_a_ship_keeps_its_damage_and_its_heroes_their_stations():
    ship = 'name = "Gull"\nside = "heroes"\nstructure = 9\nbreaks = 3\ncrew = 4'
    game = Game(f'party = "friday"\n[[ships]]\n{ship}\nstations = [{{ role = "helmsman", leader = "Amra" }}]')
    game("hurt Gull 5")
    Path("after.toml").write_text(tidy.dumps(party_of(game.table.system, game.table.state, game.table.shelf)))
    amra, _, gull = scene_of('party = "after"').present()
    assert (gull.structure, gull.lethal, gull.stations[0].leader) == (4, 1, amra.id)


@pytest.mark.parametrize("name", systems.NAMES)
def test_every_library_entry_is_the_same_after_being_written_out(name):
    system, shelf, empty = systems.load(name), encounters.FileShelf(name), scene_of(f'system = "{name}"')
    entries = [(cast, kind, entry) for cast, kind in system.casts.items() for entry in shelf.entries(cast)]
    assert entries
    for cast, kind, entry in entries:
        who = stock.from_library(entry, cast, kind, shelf)
        key, table = written(system, empty, who, shelf)
        (read,) = toml.parse(tidy.dumps({key: [table]}), "party.toml").tables[cast]
        assert stock.built(conformed(read, kind), shelf) == who


@pytest.mark.parametrize("name", encounters.bundled_paths())
def test_the_heroes_of_every_bundled_encounter_make_a_party(name):
    scene = scene_of(name)
    system, heroes = systems.load(scene.system), [who for who in scene.present() if who.hero]
    if heroes:
        Path("out.toml").write_text(tidy.dumps(party_of(system, scene, encounters.FileShelf(system.name))))
        again = scene_of(f'system = "{system.name}"\nparty = "out"').present()
        assert {who.name: who.numbers() for who in again} == {who.name: who.numbers() for who in heroes}


@pytest.mark.parametrize("rest", ["now = { vigor = 4 }", 'rolls = "table"'])
def test_a_misspelt_amendment_makes_no_stranger(rest):
    text = f'party = "friday"\n[[combatants]]\nname = "Amar"\n{rest}\n'
    with pytest.raises(Refusal, match=r':3: "Amar" is not in the party\. Did you mean "Amra"'):
        scene_of(text)
    assert (
        sides(text + 'side = "heroes"\n')["Amar"] == sides(text.replace("Amar", "Guest") + 'side = "heroes"')["Guest"]
    )
