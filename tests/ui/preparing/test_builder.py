"""Preparing a fight in the app, by keys, at 80x24."""

import re
import shutil
import sys
import time
from pathlib import Path

import pytest
import tomli

from encounter_tui import systems
from encounter_tui.prep.draft import Draft
from encounter_tui.store import encounters, library, parties
from encounter_tui.ui.builder import forecast
from encounter_tui.ui.builder.actions import build
from tests.playing import CASES, Game
from tests.ui.sitting import Sitting

PARTY = '[[combatants]]\nname = "Amra"\nvigor = 12\n\n[[combatants]]\nname = "Zula"\nvigor = 9\n'
BEASTS = """\
[[combatants]]
name = "Quagga"
vigor = 7
armor = 1
tags = ["striped"]
skills = { melee = "9/1", parry = "8/1" }

[[ships]]
name = "Xebec"
structure = 8
breaks = 3
crew = 6
stations = [{ role = "commander", support = 1 }, { role = "helmsman", support = 2 }]
"""
NEW_CONAN = "build<enter>1"
FILES = "edit<enter>"


@pytest.fixture
def at(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, name, text in ((parties.own_folder(), "friday", PARTY), (library.own_folder(), "beasts", BEASTS)):
        folder.mkdir(parents=True)
        (folder / f"{name}.toml").write_text(text)
    with Sitting(None) as sitting:
        yield sitting


@pytest.fixture
def editor(tmp_path, monkeypatch):
    """An editor that saves the given texts, one for each time that it is opened, and notes its arguments."""

    def install(*texts):
        script = tmp_path / "bin" / "vim"
        script.parent.mkdir()
        script.write_text(
            f"#!{sys.executable}\nimport sys\nlog = open('calls', 'a+')\nlog.seek(0)\n"
            f"open(sys.argv[-1], 'w').write({texts!r}[len(log.readlines())])\nprint(*sys.argv[1:-1], file=log)\n"
        )
        script.chmod(0o755)
        monkeypatch.setenv("VISUAL", str(script))

    return install


def tables(at):
    return tomli.loads(at.page.draft.text)


def test_a_fight_from_nothing_to_its_first_round(at):
    assert "Amra and Zula" in at(NEW_CONAN)
    at("1zGate, Yard, Well<enter>")
    assert "Quagga" in at("astriped")
    screen = at("<enter>3<enter>+t<ctrl+u>Stampede<enter>")
    assert "4 × Quagga" in screen
    assert "not saved yet" in screen
    assert "Round 1" in at("g<enter>")
    assert Path("stampede.toml").read_text() == (
        'title = "Stampede"\nsystem = "conan"\nparty = "friday"\n\n'
        '[[zones]]\nname = "Gate"\n\n[[zones]]\nname = "Yard"\nadjacent = ["Gate"]\n\n'
        '[[zones]]\nname = "Well"\nadjacent = ["Yard"]\n\n'
        '[[combatants]]\nfrom = "Quagga"\ncount = 4\nzone = "Well"\n'
    )
    assert [who.zone for who in at.page.table.state.present()] == ["Gate"] * 2 + ["Well"] * 4


def test_only_what_is_changed_is_written(at):
    at(NEW_CONAN + "1aquagga<enter>1<enter>vigor<enter>")
    assert "vigor must be at least 1" in at("0<enter>")
    at("<backspace>9<enter>skills<enter>parry<enter>11/2<enter><escape><escape>v")
    assert tables(at)["combatants"] == [{"from": "Quagga", "vigor": 9, "skills": {"parry": "11/2"}, "hidden": True}]
    at("<enter>vigor<ctrl+x><escape>")
    assert "Vigor 7" in at.screen


def test_a_member_of_the_party_is_amended_or_absent_and_the_party_file_is_untouched(at):
    at(NEW_CONAN + "1zGate, Roof<enter><home>p2<down>x")
    assert (tables(at)["combatants"], tables(at)["absent"]) == ([{"name": "Amra", "zone": "Roof"}], ["Zula"])
    assert (parties.own_folder() / "friday.toml").read_text() == PARTY


def test_a_ship_is_crewed_and_a_hero_who_leaves_gives_up_the_station(at):
    at(NEW_CONAN + "1axebec<enter>21c2amra<enter>else<enter>2support<enter>9<enter>")
    assert "stations take 11 hands" in at.words
    at("<enter>2<enter><escape>add<enter>lookout<enter><escape><escape>")
    amra, _, ship = at.page.draft.scene().present()
    assert ship.side == "heroes"
    assert [(each.role, each.leader, each.support) for each in ship.stations] == [
        *(("commander", None, 1), ("helmsman", amra.id, 2), ("lookout", None, 0))
    ]
    at("<home>x")
    assert at.page.draft.scene().present()[-1].stations[1].leader is None


def test_zones_are_joined_renamed_and_removed_with_all_that_names_them(at):
    at(NEW_CONAN + "<escape>zA, B, C<enter>j1aquagga<enter>1<enter><end><enter>name<enter><ctrl+u>Cave<enter><escape>")
    scene = at.page.draft.scene()
    assert (set(scene.zones["Cave"].adjacent), scene.present()[0].zone) == ({"A", "B"}, "Cave")
    at("x")
    assert {name: zone.adjacent for name, zone in at.page.draft.scene().zones.items()} == {"A": ("B",), "B": ("A",)}
    assert "Cave" in at("u")
    assert "beside A, Cave" not in at("y")


def test_pools_options_and_triggers_are_set_from_lists(at):
    at(NEW_CONAN + "1odoom<enter>9<enter>options<enter>crew<enter><escape>")
    at("triggers<enter><enter>note Hark<enter>when<enter>round-start<enter>")
    assert (tables(at)["doom"], tables(at)["options"]) == (9, {"crew_losses": True})
    assert tables(at)["triggers"] == [{"do": ["note Hark"], "when": "round-start"}]
    assert not at.page.draft.problems


@pytest.mark.parametrize("name", systems.NAMES)
def test_every_game_can_be_built_and_every_list_opened(at, name):
    page = build(at.app.stage, Draft.new(systems.load(name)))
    at("hcopy<enter>1zHall<enter>mOrc [/]<enter><enter>a<enter>2")
    assert "Orc [/]" in at.screen
    assert not page.draft.problems
    assert {who.side for who in page.scene.present()} >= {"heroes", "foes"}
    for opener in ("<home><enter>", "<end><enter>", "o"):
        at(opener)
        for row in range(len(page.dialog.items)):
            page.dialog.cursor = row
            page.press("enter")
            assert len(page.draw(80, 24)) == 24
            del page.dialogs[1:]
        at("<escape>")


def test_the_forecast_shows_what_one_more_guard_does(at, monkeypatch):
    def chances():
        deadline = time.monotonic() + 60
        while not re.search(r"Heroes win .*[^…]$", said := at.page.forecast.summary()):
            assert time.monotonic() < deadline, said
            time.sleep(0.02)
            at.page.poll()
        return [int(figure) for figure in re.findall(r"(?:win|was) ([0-9]+)%", at("<right>"))]

    monkeypatch.setattr(forecast, "FIGHTS", 20)
    build(at.app.stage, Draft.of(CASES / "well.toml"))
    at("f<escape><down><down><down>")
    (before,) = chances()
    at("++++++++")
    at.page.poll()
    after, was = chances()
    assert after < was == before
    at("t<ctrl+u>Renamed<enter>")
    at.page.poll()
    assert chances() == [after, was]
    assert "Renamed: 20 fights" in at("f")


def test_a_fight_that_cannot_be_forecast_says_why(at):
    at(NEW_CONAN + "1f")
    assert "✗" in at.screen
    assert at.page.forecast is None


@pytest.mark.parametrize("size", [(1, 1), (12, 5), (40, 10), (200, 60)])
def test_any_window_is_filled_and_never_overflows(at, size):
    at(NEW_CONAN + "1z門, a|b, <b>, # x<enter>aquagga<enter>9<enter>")
    at.resize(*size)
    for keys in ("<home>", "<enter>", "<escape>i", "<escape>?", "<escape>a"):
        at(keys)
        assert len(at.page.draw(*size)) == len(at.lines) == size[1]


def test_nothing_is_lost_or_written_over_unasked(at):
    Path("well.toml").write_text(before := "# My own words\n" + (CASES / "well.toml").read_text())
    at(FILES + "1well<enter>")
    assert "not saved" in at("+q")
    assert "comments and layout would be lost" in (at("1") and at.words)
    assert "already there" in at("1<ctrl+u>well<enter>")
    at("1<ctrl+u>copy<enter>")
    assert Path("well.toml").read_text() == before
    assert len(encounters.load(Path("copy.toml")).present()) == 6


def test_a_party_beside_the_draft_is_still_found_from_where_it_is_saved(at):
    Path("local.toml").write_text('heroes = ["Odo"]')
    Path("act2").mkdir()
    at(NEW_CONAN + "local<enter>s<ctrl+u>act2/fight<enter>")
    assert [who.name for who in encounters.load(Path("act2/fight.toml")).present()] == ["Odo"]


def test_a_file_is_checked_on_return_and_opens_again_at_the_problem(at, editor):
    Path("mine.toml").write_text('title = "Mine"')
    editor('title = "Mine"\n\nheros = ["Odo"]', 'title = "Mine"\nheroes = ["Odo"]')
    assert 'Line 3  Unknown key "heros". Did you mean "heroes"?' in at(FILES + "2<enter>")
    assert "mine.toml is fine (1 combatant, 0 zones)" in at("<enter>")
    assert Path("calls").read_text() == "\n+3\n"
    assert "Odo" in at("<enter>")


def test_the_builder_takes_up_what_was_done_in_the_editor(at, editor):
    editor('# mine\ntitle = "Edited"\nheroes = ["Odo"]')
    assert "Odo" in at(NEW_CONAN + "1e<enter>")
    assert "comments and layout would be lost" in (at("+s") and at.words)


def test_an_editor_that_is_not_there(at, monkeypatch):
    monkeypatch.setenv("VISUAL", "./no-such-editor --wait")
    at(FILES + "31<enter>")
    assert "./no-such-editor could not be started" in at.words
    assert encounters.load(Path("new-conan.toml")).system == "conan"


def test_actors_are_imported_into_the_library(at):
    shutil.copy(CASES.parent / "prep" / "foundry" / "other.json", "other.json")
    assert "Imported 2 actors" in at(FILES + "5<enter>1<enter>")
    assert "Watch captain" in library.Library("conan").entries("combatants")


def test_the_party_is_written_out_from_a_game():
    game = Game("well")
    game("hurt Amra 4")
    with Sitting(game.table) as at:
        at(":party<enter>1<enter>")
        assert 'party = "party"' in at.words
    assert Game('party = "party"')["Amra.vigor"] == 9


def test_the_heroes_first_ship_is_crewed_as_it_comes(at):
    at(NEW_CONAN + "1zBay, Reef<enter>axebec<enter>12<enter><enter><enter><enter>")
    amra, zula, ship = at.page.draft.scene().present()
    assert (ship.side, [each.leader for each in ship.stations]) == ("heroes", [amra.id, zula.id])
    assert [row.where for row in at.page.rows[:3]] == ["Reef"] * 3
    at("1zula<enter><escape>")
    assert [each.leader for each in at.page.draft.scene().present()[-1].stations] == [zula.id, None]
    at("axebec<enter>1<enter>")
    assert at.page.draft.scene().present()[-1].side == "foes"


def test_the_librarys_heroes_are_offered_as_a_party(at):
    at(NEW_CONAN + "ready<enter>")
    assert tables(at)["combatants"] == [{"from": name} for name in ("Brenna", "Ishkel", "Odo")]
    assert "Ready-made" not in at("h")
    at("seasoned<enter>")
    assert tables(at)["combatants"][3:] == [{"from": name} for name in ("Kestrin", "Ulmar", "Yavra")]


def test_a_file_that_the_editor_left_broken_is_not_shown_as_if_it_were_fine(at, editor):
    editor("heroes = [Amra]\n", 'heroes = ["Bran"]\n')
    at(NEW_CONAN + "1e<enter><escape>")
    assert "still has problems" in at.words
    assert "still has problems" in (at("g") and at.words)
    at("e")
    assert [row.name for row in at.page.rows] == ["Bran"]
    assert "still has problems" not in (at("<down>") and at.words)
