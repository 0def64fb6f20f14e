"""Whole fights, with the tactics on every side."""

from fractions import Fraction
from math import sqrt

import pytest

from encounter_tui import systems
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import StreamDice
from encounter_tui.prep.simulation import Simulation
from encounter_tui.prep.simulation.reaching import reaching
from encounter_tui.procedures.tactics.playing import Fight
from encounter_tui.systems.crom.actions.contests import Contest
from encounter_tui.systems.crom.dice import odds
from encounter_tui.systems.crom.scenario.markers import Markers
from encounter_tui.systems.crom.tactics import planning
from tests.playing import Game, scene_of
from tests.systems.crom.skirmish import HERO, VILLAIN, toml_of

TACTICS = systems.load("crom").tactics()
ZONES = """zones = [
{ name = "Gate" }, { name = "Wall", climb = { Gate = 12 } }, { name = "Vault", inches = { Wall = 4 }, door = "locked" }
]"""
SCENES = ("desert-town", "prison", "caravan", "makos-hut", "before-the-tomb", "in-the-tomb", "jungle", "citadel")


def tally_of(source, fights):
    return Simulation(scene_of(source), fights, seed=1).run(1)


def test_hits_agree_with_the_exact_odds_of_each_attack(monkeypatch):
    chances, resolve = [], Contest.resolve

    def noting(contest, step):
        attack, defence = (odds.outcomes(stake.dice, stake.sure, stake.drop) for stake in contest.stakes)
        chances.append(sum(odds.wins(attack, defence).values(), Fraction()))
        resolve(contest, step)

    monkeypatch.setattr(Contest, "resolve", noting)
    tally = tally_of("snake-cult-raid", 60)
    assert len(chances) == sum(made.total() for made in tally.attacks.values()) > 500
    spread = sqrt(sum(chance * (1 - chance) for chance in chances))
    assert spread > 4
    assert abs(tally.hits.total() - sum(chances)) < 3.5 * spread


@pytest.mark.parametrize("name", SCENES)
def test_a_bundled_scene_is_played_to_an_end(name):
    tally = tally_of(f"dark-citadel/{name}", 2)
    assert not tally.winners["nobody"]
    assert not tally.unused()


def test_heroes_climb_break_a_lock_fetch_an_item_and_win_by_their_aims_with_no_foe_there():
    top = f"""{ZONES}
markers = [{{ zone = "Vault", item = "Riches" }}]
aims = [{{ to = "fetch", item = "Riches" }}, {{ to = "reach", zone = "Gate" }}]"""
    fight = Fight(TACTICS, TACTICS.staged(scene_of(toml_of(HERO, top=top))), StreamDice(1))
    assert fight.play().winner == "heroes"
    (conan,) = fight.step.state.present()
    assert (conan.zone, [held.name for held in conan.items]) == ("Gate", ["Riches"])


def test_the_key_to_a_barrier_is_thrown_back_until_all_are_in():
    top = """zones = [{ name = "Steps", inches = { Tomb = 4 } }, { name = "Tomb", needs = "Snake crown" }]
aims = [{ to = "reach", zone = "Tomb" }]"""
    heroes = ('from = "Conan", items = ["Snake crown"]', 'from = "Valeria"', 'from = "Subotai"')
    assert tally_of(toml_of(*heroes, top=top), 3).winners == {"heroes": 3}


@pytest.mark.parametrize(
    ("ruling", "winner"),
    [("conclude", "heroes"), ("concede", "foes"), ("ending won", "heroes"), ("ending lost", "foes")],
)
def test_the_scenes_own_verdict_decides_while_both_sides_stand(ruling, winner):
    trigger = f'[[triggers]]\nwhen = "scene-start"\ndo = ["{ruling}"]'
    assert tally_of(toml_of(HERO, VILLAIN, rest=trigger), 2).winners == {winner: 2}


def test_heroes_do_not_look_under_a_marker():
    scene = scene_of("dark-citadel/makos-hut")
    scene = scene.but(combatants={id: who for id, who in scene.combatants.items() if who.hero})
    markers = scene.part(Markers)
    plans = {
        (planning.split(state, who), *planning.deeds(state, who))
        for other in markers.lying
        for state in [scene.with_part(markers.swapped(markers.lying[-1], other))]
        for who in state.present()[:1]
    }
    assert len(plans) == 1


def test_an_item_that_lies_with_the_dead_does_not_decide_a_scene():
    trigger = '[[triggers]]\nif = ["no heroes have Riches"]\ndo = ["flag lost"]'
    game = Game(toml_of(f'{HERO}, items = ["Riches"]', 'from = "Valeria"', VILLAIN, rest=trigger))
    assert game["flags"] == []
    game("hurt conan 13")
    assert game["flags"] == ["lost"]


def campaign(tmp_path):
    rat = 'name = "Rat", dice = "1/0/0"'
    for name, prize in (("first", "Riches"), ("second", "Horse")):
        trigger = f'[[triggers]]\nif = ["no foes are standing"]\ndo = ["grant Conan {prize}"]'
        (tmp_path / f"{name}.toml").write_text(toml_of(HERO, rat, rest=trigger))
    (path := tmp_path / "all.toml").write_text('system = "crom"\nscenes = ["first", "second", "first"]')
    return scene_of(path)


def test_a_later_scene_is_fought_by_those_who_won_their_way_to_it(tmp_path):
    parties = reaching(campaign(tmp_path), 3, seed=1, begun=False, parties=2)
    assert [[held.name for held in party.present()[0].items] for party in parties] == [["Riches", "Horse"]] * 2
    assert Simulation(campaign(tmp_path), 4, later=2).run(1).winners == {"heroes": 4}


def test_a_scene_that_is_not_there_is_refused(tmp_path):
    with pytest.raises(Refusal, match="has scenes 1 to 3"):
        Simulation(campaign(tmp_path), later=4)
    with pytest.raises(Refusal, match="is no campaign"):
        Simulation(scene_of("snake-cult-raid"), later=2)
