"""A connected player's reaction, dice and spends wait for that player."""

from contextlib import ExitStack

import pytest

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.table import company
from encounter_tui.table.offers.offering import Offering
from tests.playing import Game
from tests.table.test_onward import STATS, press

HITS = {"conan": "attack amra", "basic": "attack amra; roll 20", "crom": "attack amra 2"}


@pytest.fixture
def sit(tmp_path):
    """Gives the GM's seat, then those of Amra's and Bran's players, who are connected."""
    with ExitStack() as held:

        def sit(system, turn="wolf"):
            people = (("Amra", "heroes"), ("Bran", "heroes"), ("Wolf", "foes"))
            rows = ", ".join(f'{{ name = "{name}", side = "{side}", {STATS[system]} }}' for name, side in people)
            gm = Game(f'system = "{system}"\ncombatants = [{rows}]', path=tmp_path / "game.save")
            held.callback(gm.table.close)
            gm(f"force turn {turn}")
            players = gm.seat("ana", "Amra"), gm.seat("ben", "Bran")
            for each in players:
                held.enter_context(company.seated(gm.table.save.path, each.table.seat, guest=True))
            return gm, *players

        yield sit


def waits(game):
    return {wait.seat.name: wait.what for wait in Offering(game.table).awaiting.waits}


def enter(game):
    press(game, Offering(game.table).default.line)


def held(game, line):
    before = game.table.state
    with pytest.raises(Refusal, match="Waiting for") as caught:
        press(game, line)
    return game.table.state == before and not caught.value.forceable


@pytest.mark.parametrize("system", HITS)
def test_the_gm_waits_for_a_reaction_until_taking_over(sit, system):
    gm, ana, ben = sit(system)
    gm(HITS[system])
    offering = Offering(gm.table)
    assert (offering.default, offering.question.typed) == (None, "")
    assert offering.question.lines[-1] == Offering(ben.table).question.lines[-1] == "Waiting for ana (reaction)."
    assert [Offering(each.table).call for each in (gm, ana, ben)] == ["", "Your reaction", ""]
    assert all(held(gm, line) for line in ("continue", "done", "roll", "next", "force done"))
    assert (offering.choices[0].key, offering.choices[0].line) == ("%", "take-over")
    press(gm, "take-over")
    assert waits(gm) == {} and Offering(gm.table).default
    press(gm, "done")
    assert gm["pending"] is None


def test_no_reaction_lets_the_gm_roll(sit):
    gm, ana, _ = sit("conan")
    gm("attack amra")
    assert held(gm, "defend") and held(gm, "auto") and held(gm, "roll 1 2 for wolf")
    assert "defend" not in [each.line for each in Offering(gm.table).choices]
    assert Offering(ana.table).default.label == "No reaction"
    enter(ana)
    assert (Offering(ana.table).default, Offering(gm.table).default.label) == (None, "Roll")
    press(gm, "roll 5 6")
    press(gm, "damage 1 1 1")
    assert waits(gm) == {}


def test_each_who_could_react_is_awaited_and_a_defenders_dice_are_their_own(sit):
    gm, ana, ben = sit("conan")
    gm("place bran amra; attack amra")
    assert waits(gm) == {"ana": "reaction", "ben": "reaction"}
    enter(ben)
    assert waits(gm) == {"ana": "reaction"}
    press(ana, "defend")
    assert waits(gm) == {"ana": "dice"} and held(gm, "continue") and held(gm, "roll 1 2 for amra")
    press(gm, "roll 15 16 for wolf")
    press(ana, "roll 2 3")
    assert waits(gm) == {"ana": "spends"} and held(gm, "next")
    enter(ana)
    assert gm["pending"] is None


def test_one_player_cannot_let_a_foe_go_for_another(sit):
    gm, ana, ben = sit("conan")
    gm("zone Yard; place amra wolf; place bran wolf; force move Yard")
    assert waits(gm) == {"ana": "reaction", "ben": "reaction"} and held(ana, "continue")
    enter(ana)
    enter(ben)
    assert waits(gm) == {} and Offering(gm.table).default.label == "Let go"


def test_the_gm_still_rules_while_waiting(sit):
    gm, *_ = sit("conan")
    gm("attack amra")
    for line in ("roll 2d6", "note Rain.", "doom +2", "buy 1 doom for wolf", "hurt wolf 1"):
        press(gm, line)
    assert waits(gm) == {"ana": "reaction"}
    press(gm, "cancel")
    assert gm["pending"] is None


def test_a_player_is_done_spending_before_the_gm_settles_a_complication(sit):
    gm, ana, _ = sit("conan", "amra")
    gm("test amra melee 0; roll 2 20")
    assert (waits(gm), Offering(ana.table).call) == ({"ana": "spends"}, "Your turn")
    enter(ana)
    assert Offering(gm.table).default.label == "Settle the Complication"


def test_a_player_who_is_done_is_not_asked_again_once_the_complication_is_traded(sit):
    gm, ana, _ = sit("conan", "amra")
    gm("test amra melee 0; roll 2 20")
    enter(ana)
    press(gm, "complication")
    assert waits(gm) == {}
    enter(gm)
    assert gm["pending"] is None


def test_taking_over_lasts_one_action(sit):
    gm, *_ = sit("gurps")
    gm("test amra dx")
    assert waits(gm) == {"ana": "dice"}
    gm("take-over; roll 2s; test amra dx")
    assert waits(gm) == {"ana": "dice"}


@pytest.mark.parametrize("system", HITS)
def test_a_script_does_not_wait(sit, system):
    gm, *_ = sit(system)
    gm(HITS[system], "done")
    assert gm["pending"] is None


@pytest.mark.parametrize("system", HITS)
def test_the_table_does_not_wait_for_a_player_who_has_stepped_away(sit, system):
    gm, ana, _ = sit(system)
    ana("step-away")
    gm(HITS[system])
    assert waits(gm) == {} and Offering(gm.table).default
    ana("step-away")
    gm.table.refresh()
    assert waits(gm) == {"ana": "reaction"}


def test_the_gm_passes_over_a_player_until_they_are_back(sit):
    gm, ana, _ = sit("conan")
    assert ana.refused("pass-over Bran").code == "not-yours"
    gm("attack amra; pass-over Amra; cancel; attack amra")
    assert waits(gm) == {}
    ana("step-away")
    assert waits(ana) == {"ana": "reaction"}
