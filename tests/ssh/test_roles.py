"""What each kind of seat may do, at a table with no screen."""

import subprocess
import sys
from contextlib import closing

import pytest

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.store.save import Save
from encounter_tui.table.table import Table
from tests.playing import Game


@pytest.fixture
def gm():
    return Game("well")


def test_a_player_takes_their_own_heros_turn_and_spends_momentum(gm):
    ana, ben = gm.seat("ana", "Amra"), gm.seat("ben", "yasme")
    assert ben.refused("turn Amra").code == "not-yours"
    ana("turn Amra; move Yard; attack guard1")
    for line in ("buy 1 momentum", "roll 1 1", "cancel", "done", "end", "undo"):
        assert ben.refused(line).code in ("not-yours", "action-open"), line
    ana("buy 1 momentum; roll 1 1 20")
    assert gm["momentum"] == 1
    assert ana.question.lines[-1].startswith("Waiting for the GM.")
    gm("continue")
    ana("damage 1 1 1 3 3 3; spend bonus-damage; done")
    gm("done")  # the 20 is a Complication
    assert gm["Guard 1.vigor"] == 8 - (3 + 1 - 1)


def test_the_attacked_heros_player_reacts_and_rolls_only_their_own_dice(gm):
    ana, ben = gm.seat("ana", "Amra"), gm.seat("ben", "Yasmé")
    gm("place Amra Yard; interrupt Captain; attack Amra")
    assert "defend" in ana.choices and "defend" not in ben.choices
    assert ben.refused("defend").code == "not-yours"
    ana("defend")
    assert ana.question.default.label == "Roll"
    assert ana.refused("roll 20 20 vs 1 1").code == "not-yours"
    ana("roll 1 2")
    gm("roll 20 19; done")
    assert gm["Amra.vigor"] == 12


def test_a_helpers_player_types_their_own_die(gm):
    ben = gm.seat("ben", "Yasmé")
    gm("test Amra athletics D1; assist Yasme melee")
    ben("roll 7")
    assert "18 + 7" in gm("roll 3 18")


def test_at_sea_a_player_acts_for_their_heros_station_and_the_commander_for_the_nameless():
    gm = Game("sea-fight.toml")
    gm("create Amra side=heroes; station lookout Amra; create Odo side=heroes; station commander Odo")
    gm('turn "Promise of Ishtar"')
    ana = gm.seat("ana", "Amra")
    assert [choice.line for choice in ana.table.guide().offers() if not choice.asks] == ["heading"]
    for line in ("coordinate", "assign 1 from reserve to Lookout", "sail Shallows"):
        assert ana.refused(line).code == "not-yours", line
    assert gm.seat("ben", "Nobody").refused("heading").code == "not-yours"
    ana("heading; cancel; heading; roll 3s; done")
    assert gm["momentum"] == 3 + 2
    assert "Commander has yet to act" in ana.refused("end").message
    cy = gm.seat("cy", "Odo")
    cy("sail Shallows; roll 3s; done")
    assert gm["Promise of Ishtar.zone"] == "Shallows"
    cy("coordinate; roll 1s; done")
    ana("end")  # the nameless Marines have not acted, and hold nobody up
    assert gm["turn"] is None


def test_a_player_undoes_their_own_latest_step_but_never_a_roll(gm):
    ana = gm.seat("ana", "Amra")
    ana("turn Amra; move Yard; undo")
    assert gm["Amra.zone"] == "Gate"
    assert ana.refused("redo").code == "not-yours"
    gm("note Dust")
    assert "only your own latest" in ana.refused("undo").message
    ana("move Yard; attack guard1")
    for roll in ("roll", "roll 20 20", "roll 0s", "roll 1d6"):
        ana(roll)
        for line in ("undo", "undo action"):
            assert ana.refused(line).message == "Only the GM can undo a roll."
        gm("undo")


def test_rulings_are_the_gms_and_a_spectator_changes_nothing(gm):
    ana, kit = gm.seat("ana", "Amra"), gm.seat("kit", "Amra", role="spectator")
    for line in ("force turn Amra", "set Amra vigor 99", "doom -1", "add qq", "scene", "secret x", "correct 2 nothing"):
        assert ana.refused(line).message.endswith("is for the GM."), line
    for name, command in gm.table.system.commands.items():
        if not command.looks:
            assert kit.refused(f"{name} next").message == "This seat only watches.", name


def test_a_gm_who_reads_the_players_view_may_still_look_and_is_told_nothing(gm):
    shown = Game(table=Table(gm.table.save, players_view=True))
    shown("turn Amra; move Yard; attack Captain")
    assert [shown(line) for line in ("why", "odds", "history", "force why")] == ["", "", "", ""]
    assert shown("sheet Captain").startswith("Captain: Side foes")
    assert "11" not in shown("sheet Captain")


def test_a_seat_follows_its_hero_through_a_new_name_and_knows_one_by_a_word(gm):
    gm('rename Amra "Conan the Bold"; create "Conan of Kush" side=heroes')
    state = gm.table.state

    def played(name):
        return [state.combatants[id].name for id in Seat(role="player", plays=(name,)).heroes(state)]

    assert played("amra") == played("Bold") == played("conan the bold") == ["Conan the Bold"]
    assert played("Conan") == played("Am") == played("Captain") == []


def test_an_undo_is_refused_if_another_seat_has_acted_unseen(tmp_path):
    one = Game("well", path=tmp_path / "game.save")
    with closing(one.table), closing(Table(Save.open(tmp_path / "game.save"))) as other:
        one("turn Amra")
        moment = one.table.moment
        other.submit("note Meanwhile")
        with pytest.raises(Refusal, match="moved on"):
            one.table.submit("undo", moment)
        assert one.table.refresh()
        assert one.table.submit("undo", moment).log == ("Undid `note Meanwhile`.",)
        assert one.table.submit("undo", moment).log == ("Undid `turn Amra`.",)


def test_a_seat_is_listed_to_the_gm_and_rung_at_each_step_until_it_is_killed(tmp_path):
    gm = Game("well", path=tmp_path / "game.save")
    sits = (
        "import pathlib, signal, sys, time; from encounter_tui.table.company import seated\n"
        "from encounter_tui.machine import BELL\n"
        "signal.signal(BELL, lambda *_: print('rung', flush=True))\n"
        "with seated(pathlib.Path(sys.argv[1]), 'Zoé'):\n"
        "    print(flush=True)\n"
        "    for _ in range(3000): time.sleep(0.01)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with closing(gm.table), subprocess.Popen([sys.executable, "-c", sits, gm.table.save.path], **pipes) as seat:
        seat.stdout.readline()
        assert (gm.table.company(), gm.seat("ana", "Amra").table.company()) == (["Zoé"], [])
        gm("note Hark")
        assert seat.stdout.readline() == b"rung\n"
        seat.kill()
        seat.wait()
        assert gm.table.company() == []
