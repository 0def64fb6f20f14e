"""Spells that last."""

import pytest
import tomli_w

from encounter_tui.engine.edges.shelf import EmptyShelf
from encounter_tui.prep.party import party_of
from encounter_tui.store.save import Save
from encounter_tui.table.table import Table
from tests.playing import Game
from tests.systems.conan.sorcery.barrow import barrow, begun, lying, next_round, sheet, spell

STRUCK = "hurt bran 4"


def ward(lasts):
    return spell(f"lasts = {lasts}, grants = [{{ armor = 2 }}]", "Ward")


def warded(lasts, **parts):
    game = begun(ward(lasts), **parts)
    game("cast ward on bran; roll 4 15; done")
    return game


def soak(game):
    before = game["Bran.vigor"]
    game(STRUCK)
    taken = before - game["Bran.vigor"]
    game("undo")
    return 4 - taken


def test_a_spell_that_fails_leaves_nothing():
    game = begun(ward(2))
    game("cast ward on bran; roll 15 16; done")
    assert (lying(game), soak(game)) == ([], 0)


def test_it_is_shown_in_a_pane_and_on_the_sheet():
    game = warded(2)
    pane = next(pane for pane in game.table.board().panes if pane.title == "Spells")
    assert [cell.text for cell in pane.rows[0].cells] == ["Ward", "Bran", "round 3"]
    assert sheet(game, "Bran")["Under spells"] == {"Ward": "Until round 3. +2 Armor."}
    assert "Abilities" not in sheet(game, "Bran")


@pytest.mark.parametrize("lasts", ["2", '"2 rounds"'])
def test_rounds_end_as_the_casters_turn_starts(lasts):
    game = warded(lasts)
    next_round(game)
    next_round(game)
    game("turn bran")
    assert soak(game) == 2
    assert "Ward ends on Bran" in game("turn ilvane")
    assert (lying(game), soak(game)) == ([], 0)


def test_rounds_run_out_although_the_caster_has_fallen():
    game = warded(1)
    game("set ilvane wounds 4")
    next_round(game)
    assert soak(game) == 2
    next_round(game)
    assert soak(game) == 0


@pytest.mark.parametrize(
    ("lasts", "next_scene", "next_day"),
    [("9", 0, 0), ('"scene"', 0, 0), ('"a day"', 2, 0), ('"until ended"', 2, 2)],
)
def test_what_outlasts_a_scene_and_a_day(tmp_path, lasts, next_scene, next_day):
    (tmp_path / "one.toml").write_text(barrow(ward(lasts)))
    (tmp_path / "two.toml").write_text('title = "Two"\n[[combatants]]\nname = "Crow"\nvigor = 2')
    game = Game(tmp_path / "one.toml")
    game("turn ilvane; cast ward on bran; roll 4 15; done", f'scene "{tmp_path / "two.toml"}"')
    assert soak(game) == next_scene
    game("day")
    assert soak(game) == next_day
    if next_day:
        assert "Ward ends" in game.seat("Ann", "Ilvane")("dispel ward")


@pytest.mark.parametrize(("lasts", "kept"), [('"scene"', 0), ('"day"', 2)])
def test_a_party_file_keeps_a_spell_that_outlasts_the_scene_and_not_as_an_ability(lasts, kept):
    table = warded(lasts).table
    party = party_of(table.system, table.state, EmptyShelf())
    assert "abilities" not in party["combatants"][1]
    game = Game(tomli_w.dumps({"combatants": party["combatants"]}))
    assert soak(game) == kept
    game("day")
    assert soak(game) == 0


def test_dispel_is_for_the_caster_or_the_gm():
    game = warded('"scene"')
    assert game.seat("Bo", "Bran").refused("dispel ward").code == "not-yours"
    game("force turn ilvane; force cast ward; roll 4 15; done")
    assert game.refused("dispel ward").code == "ambiguous"
    game("dispel ward on bran")
    assert (lying(game), soak(game)) == ([("Ward", "Ilvane")], 0)
    game("undo")
    assert soak(game) == 2


def test_cast_again_it_starts_afresh_and_does_not_add_up():
    game = warded(2)
    next_round(game)
    game("turn ilvane; cast ward on bran; roll 4 15; done")
    assert (game["spells"], soak(game)) == ([{"name": "Ward", "on": "Bran", "ends": 4}], 2)


def test_an_ability_of_the_spells_name_outlives_it():
    game = begun(ward(1), ilvane='abilities = [{ name = "Ward", armor = 1 }]')
    game("cast ward; roll 4 15; done; hurt ilvane 4; dispel ward; hurt ilvane 4")
    assert game["Ilvane.vigor"] == 6  # 1, and then 3


def test_the_conditions_that_it_gave_end_with_it_and_no_others():
    game = begun(spell('lasts = "scene", do = ["condition {target} dazed", "condition {target} hindered"]'))
    game("condition wight poisoned; cast hex on wight; roll 4 15; done")
    game("lift wight hindered; condition wight hindered; dispel hex")
    assert game["Wight.conditions"] == ["poisoned", "hindered"]


def test_a_condition_is_held_when_the_next_command_finishes_the_spell():
    game = begun(spell('lasts = "scene", do = ["condition {target} dazed"]'))
    game("cast hex on wight; roll 4 15; turn bran")
    assert game["Wight.conditions"] == ["dazed"]
    game("dispel hex")
    assert game["Wight.conditions"] == []


def test_a_granted_ability_with_a_cost_is_offered():
    game = begun(spell('lasts = 2, grants = [{ on = "melee", cost = "1 doom", dice = 1 }]'))
    game("cast hex on bran; roll 4 15; turn bran; attack wight; ability hex; roll 4 5 6")
    assert game["doom"] == 7


def test_a_save_holds_a_spell_that_lasts_and_one_half_cast(tmp_path):
    game = Game(barrow(ward(2) + ', "Hide of Bronze"'), path=tmp_path / "game.save")
    game("turn ilvane; cast ward on bran; roll 4 15; done; force cast hide of bronze; consequences; spend thicker")
    game.table.close()
    again = Game(table=Table(Save.open(tmp_path / "game.save")))
    assert again.table.state == game.table.state
    again("roll 15 16; done; hurt ilvane 4")
    assert (soak(again), again["Ilvane.vigor"]) == (2, 9)
    again.table.close()


def test_a_name_with_on_in_it_needs_no_quotes():
    game = begun(spell('lasts = "scene", grants = [{ armor = 1 }]', "Frost on the Skin"))
    game("cast frost on the skin on bran; roll 5 5; done")
    assert lying(game) == [("Frost on the Skin", "Bran")]
    game("dispel frost on the skin")
    assert lying(game) == []
