"""What is remembered from fight to fight, or passed over, must be what working it out would give."""

import pytest

from encounter_tui.prep.simulation import Simulation
from encounter_tui.store import encounters
from encounter_tui.systems.conan.figures import bearing
from encounter_tui.systems.conan.tactics import arms
from tests.systems.conan.arena import arena


@pytest.mark.parametrize("name", ["first-fight", "skirmish", "drowned-shrine"])
def test_weapons_weigh_the_same_apart_as_in_the_whole_scene(name, monkeypatch):
    weigh, weighed = arms.weigh, []

    def both_ways(state, who, target, usable, farthest, edge=None):
        found = weigh(state, who, target, usable, farthest, edge)
        with monkeypatch.context() as patch:
            patch.setattr(bearing, "served", lambda *_: True)
            weighed.append((found, weigh(state, who, target, usable, farthest, edge)))
        return found

    monkeypatch.setattr(arms, "weigh", both_ways)
    Simulation(encounters.load(encounters.find(name)), 5).run(1)
    assert weighed
    assert [pair for pair in weighed if pair[0] != pair[1]] == []


@pytest.mark.parametrize(("keys", "served"), [({}, ["Hero"]), ({"allies": "close"}, ["Hero", "Ally"])])
def test_an_ability_is_in_play_for_those_whom_it_may_serve(keys, served):
    state = arena(hero={"abilities": [{"name": "Keen", "on": "attack", "dice": 1, **keys}]}).table.state
    assert [who.name for who in state.able() if bearing.in_play(state, who)] == served
