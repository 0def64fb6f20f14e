import re
import shutil

import pytest
from click.testing import CliRunner

from encounter_tui import systems
from encounter_tui.cli import check
from encounter_tui.store import folders
from encounter_tui.table.opening import open_game
from encounter_tui.table.table import Table
from tests.playing import Game

ZONES = 'zones = [{ name = "Near", adjacent = ["Far"] }, { name = "Far" }]\n'
THREE = """
[[scenes]]
file = "one"
after = ["note They rest."]

[[scenes]]
file = "two.toml"
if = ["alarm"]

[[scenes]]
file = "three"
carry = [{ who = "Chief", zone = "Far" }]
before = ["each heroes condition wet"]
"""


@pytest.fixture
def write(tmp_path):
    """Writes a campaign and three scenes, any of which may be given anew."""

    def written(system="crom", scenes=THREE, top='heroes = ["Amra", "Bêlit"]\nflags = ["alarm"]', **files):
        stats = ", dice = 6" if system == "crom" else ""
        foe = f'combatants = [{{ name = "Chief", side = "foes"{stats} }}, {{ name = "Thug", side = "foes"{stats} }}]'
        for name, text in {"one": ZONES + foe, "two": "", "three": ZONES, **files}.items():
            (tmp_path / f"{name}.toml").write_text(f'title = "Scene {name}"\n{text}', encoding="utf-8")
        path = tmp_path / "tale.toml"
        path.write_text(f'title = "The Tale"\nsystem = "{system}"\n{top}\n{scenes}', encoding="utf-8")
        return path

    return written


def chapters(game):
    return re.findall("^##? (.*)", game.table.markdown(), re.MULTILINE)


def problems(path):
    result = CliRunner().invoke(check.command, [str(path)])
    assert result.exit_code == 1
    return [line.removeprefix(f"{path.parent}/") for line in result.stderr.splitlines()]


@pytest.mark.parametrize("system", systems.NAMES)
def test_in_every_game_the_party_and_whom_the_file_says_are_carried_on(write, system):
    game = Game(write(system))
    assert list(game["combatants"]) == ["Amra", "Bêlit", "Chief", "Thug"]
    assert "They rest." in game("condition amra cursed; condition amra dazed for the scene; place amra far; scene")
    assert list(game["combatants"]) == ["Amra", "Bêlit", "Chief"]
    game.expect("round=1, Amra.zone=Near, Chief.zone=Far")
    assert game["Amra.conditions"] == ["cursed", "wet"]
    assert chapters(game) == ["The Tale", "Scene one", "Scene three"]


def test_a_scene_depends_on_what_happened_and_undo_crosses_scenes(write):
    game = Game(write())
    first = game.state
    game("scene; undo")
    assert (game.state, chapters(game)) == (first, ["The Tale", "Scene one"])
    game("flag alarm; scene")
    assert (game["title"], game["flags"]) == ("Scene two", ["alarm"])
    game("scene; undo; undo; redo")
    assert chapters(game) == ["The Tale", "Scene one", "Scene two"]


def test_the_facts_are_those_of_the_scene_that_ends(write):
    path = write(scenes='scenes = ["one", { file = "two", if = ["Chief is standing", "any heroes in Far"] }, "three"]')
    for commands, title in (("place amra far", "two"), ("place amra far; hurt chief 6", "three"), ("note x", "three")):
        game = Game(path)
        game(commands, "scene")
        assert game["title"] == f"Scene {title}"


def test_the_dead_and_the_removed_stay_behind_for_good(write):
    game = Game(write(top='heroes = ["Amra", "Bêlit", "Conan"]\nflags = ["alarm"]'))
    game("hurt amra 10; remove conan; hurt chief 6; rename belit Queen; flag alarm")
    for _ in range(2):
        game("scene")
        assert list(game["combatants"]) == ["Queen"]


def test_a_hero_who_joins_comes_along_and_one_left_out_of_a_scene_is_back_after_it(write):
    game = Game(write(two='absent = ["Amra"]\nheroes = ["Zula"]'))
    game("hurt amra 3; flag alarm; scene")
    game.expect("Amra.away=true, Zula.away=false")
    game("scene")
    game.expect("Amra.away=false, Amra.dice=7, Zula.zone=Near")


def test_the_campaigns_options_and_items_hold_unless_a_scene_has_its_own(write):
    top = 'heroes = ["Amra"]\noptions = { simple = 9, difficult = 15 }\nitems = [{ name = "Charm", dice = 2 }]'
    game = Game(write(top=top, scenes='scenes = ["one", "two"]', two="options = { simple = 3 }"))
    assert "6 against 9" in game("turn amra; test simple 1; roll 6")
    said = game("scene; grant amra charm; turn amra; test simple 1; roll 6; test difficult 1; roll 6")
    assert ("6 against 3" in said, "6 against 15" in said, game["Amra.lost"]) == (True, True, 0)


def test_the_party_may_be_a_file_of_its_own(write, tmp_path):
    (tmp_path / "band.toml").write_text('system = "crom"\ncombatants = [{ name = "Zula", dice = 9 }]')
    game = Game(write(top='party = "band"', scenes='scenes = ["one", "two"]'))
    game("hurt zula 2; scene")
    game.expect("Zula.dice=7, Zula.side=heroes")


def test_the_gm_can_jump_to_any_scene_or_leave_the_road_and_come_back(write):
    game = Game(write())
    game("scene snake-cult-raid")
    assert (game["title"], "Amra" in game["combatants"]) == ("Raid on the Snake Cult", True)
    game("scene")
    assert game["title"] == "Scene three"
    game("scene 2")
    assert game["title"] == "Scene two"
    game("scene scene one")
    assert game["title"] == "Scene one"


def test_after_its_last_scene_a_campaign_ends(write):
    game = Game(write())
    assert "Here ends The Tale." in game("scene; scene")
    assert game.table.markdown().count("### Who stands") == 2
    game("scene")
    assert (game["title"], game["campaign"]["over"]) == ("Scene 3", True)


def test_a_save_needs_neither_the_files_nor_the_library(write, tmp_path_factory):
    library = folders.config() / "library"
    library.mkdir(parents=True)
    (library / "mine.toml").write_text(
        'system = "crom"\ncombatants = [{ name = "Imp", dice = 3 }]\nitems = [{ name = "Charm", dice = 2 }]'
    )
    path = write(
        three='[[triggers]]\nwhen = "scene-start"\ndo = ["add Imp 2", "grant Amra Charm"]\n[[zones]]\nname = "Far"'
    )
    save = tmp_path_factory.mktemp("saves") / "tale.save"
    open_game(str(path), save=save).close()
    shutil.rmtree(path.parent)
    shutil.rmtree(library)
    game = Game(table=Table(open_game(str(save))))
    game("scene")
    game.expect("title=Scene three, Imp 2.dice=3, Amra.items has Charm")


def test_players_learn_nothing_of_the_scenes_to_come(write):
    game = Game(write())
    game("flag alarm; conclude")
    player = game.seat("one", "Amra")
    guide = player.table.guide()
    seen = str(
        (
            guide.seen,
            player.state,
            player.table.board(),
            guide.offers(),
            guide.complete("scene "),
            player.table.markdown(),
        )
    )
    assert not re.search("Scene two|Scene three|alarm", seen)
    assert player.refused("scene").code == "not-yours"


def test_check_follows_a_campaign_into_its_scenes(write):
    path = write(two='\nzones = [{ name = "A", adjacent = ["Bee"] }]', three='system = "basic"')
    first, second = problems(path)
    assert first.startswith("tale.toml:15: ")
    assert "is for BaSIC" in first
    assert second.startswith('two.toml:3: Zone "Bee" is not in this file.')


@pytest.mark.parametrize(
    ("scenes", "words"),
    [
        ('scenes = ["one", "for"]', 'no file or bundled encounter "for"'),
        ('scenes = ["one", "tale"]', "itself a campaign"),
        ("scenes = []", "from 1 to 100 scenes"),
        ('scenes = ["one", { file = "two", if = ["alrm"] }]', 'No earlier scene raises the flag "alrm"'),
        ('scenes = ["one", { file = "two", if = ["Cheif is out"] }]', 'Did you mean "Chief"'),
        ('scenes = ["one", { file = "two", carry = ["Thugs"] }]', 'Did you mean "Thug"'),
        ('scenes = ["one", { file = "three", carry = [{ who = "foes", zone = "Fra" }] }]', 'Did you mean "Far"'),
        ('scenes = [{ file = "one", if = ["alarm"] }]', "No scene comes before the first"),
        ('scenes = [{ file = "one", after = ["export x"] }]', 'no command "export"'),
        ('scenes = [{ file = "one", afterr = [] }]', 'Did you mean "after"'),
        ('scenes = ["one"]\nzones = ["Yard"]', '"zones" belongs in a scene'),
        ('scenes = ["one"]\noptions = { simpel = 3 }', 'Did you mean "simple"'),
        ('scenes = ["one"]\ncombatants = [{ name = "Zula", dice = 0 }]', "at least 1"),
    ],
)
def test_a_bad_campaign_is_told_where_and_how_to_mend_it(write, scenes, words):
    (problem,) = problems(write(scenes=scenes))
    assert re.match(r"tale\.toml:[56]: ", problem)
    assert words in problem


def test_in_conan_stress_returns_harm_stays_and_momentum_drops_by_one():
    game = Game("ash-road")
    assert game["doom"] == 9
    full = game["Odo.vigor"]
    game("set odo vigor 1; set odo wounds 1; momentum 3; doom 5; end-round; end-round; end-round; momentum 3; scene")
    # The lookout lit his fire, which is worth 2 Doom in the tower.
    game.expect(f"title=The Toll Tower, Odo.vigor={full}, Odo.wounds=1, momentum=2, doom=7")
    game.expect("Gorm.zone=Upper room, Hill bowman 2.zone=Stair")
    game("scene; end-round; end-round")
    game.expect("title=The Kiln, Odo.wounds=1, Gorm.zone=Ramp, Fired man 3.zone=Sheds")


def test_the_ash_road_goes_otherwise_if_the_heroes_are_quick():
    game = Game("ash-road")
    assert "iron key" in game("set gorm out true; each bandit set out true")
    game("scene")
    assert ("Gorm" in game["combatants"], "Hill bowman 1" in game["combatants"], game["momentum"]) == (False, False, 2)
    game("place ishkel upper room; scene; end-round; end-round")
    assert "Fired man 1" not in game["combatants"]
    game("set uthrak out true; scene")
    assert chapters(game) == ["The Ash Road", "The Ferry", "The Toll Tower", "The Kiln"]
    assert "could not be run" not in game.table.markdown()


def test_a_hero_carried_to_sea_takes_the_station_that_the_file_gives(write):
    helm = 'stations = [{ role = "helmsman", leader = "Amra" }]'
    ship = f'[[ships]]\nname = "Gull"\nfrom = "Coast trader"\nside = "heroes"\n{helm}'
    game = Game(write("conan", 'scenes = ["one", "two", "three"]', two=ship))
    game("set amra wounds 1; scene")
    assert game.table.state.combatants[game["Amra.id"]].aboard == game["Gull.id"]
    game("scene")
    game.expect("Amra.wounds=1, Gull.side=heroes")


def test_the_list_of_scenes_begins_with_what_comes_next(write):
    game = Game(write())
    labels = []
    for _ in range(3):
        first = game.table.guide().prompt("scene").choices[0]
        labels.append(first.label)
        game(first.line)
    assert labels == ["Go on to Scene three", "End The Tale", "An empty scene"]
    assert "has scenes 1 to 3" in game.refused("scene 4").message


def test_check_reads_the_arguments_of_a_campaigns_commands(write):
    (problem,) = problems(write(scenes=THREE.replace("each heroes condition wet", "place Chief Fra")))
    assert problem.startswith("tale.toml:")
    assert 'Did you mean "Far"?' in problem


def test_the_toll_tower_is_not_decided_until_its_prisoner_is_found():
    game = Game("ash-road/toll-tower")
    assert "tower is taken" not in game("each garrison remove")
    assert "tower is taken" in game("place odo upper room")
