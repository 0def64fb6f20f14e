"""What is remembered from fight to fight, or passed over, must be what working it out would give."""

import pytest

from encounter_tui.engine.dice.faces import SeededDice
from encounter_tui.engine.state import Condition
from encounter_tui.engine.step import Step
from encounter_tui.prep.simulation import Simulation
from encounter_tui.store import encounters
from encounter_tui.systems.conan import SYSTEM
from encounter_tui.systems.conan.figures import bearing
from encounter_tui.systems.conan.figures.people import Followers, Track
from encounter_tui.systems.conan.sheet.conditions import CONDITIONS
from encounter_tui.systems.conan.sheet.skills import Skill
from encounter_tui.systems.conan.sheet.weapons import Weapon
from encounter_tui.systems.conan.tactics import arms, worth
from tests.systems.conan.arena import BOW, SWORD, arena

WEIGH = worth.weigh
FLASK = {"name": "Flask", "range": "close", "damage": 3, "qualities": ["Area", "Piercing 2"]}
PIKE, TARGE = {**SWORD, "name": "Pike", "reach": 3}, {**SWORD, "name": "Targe", "qualities": ["Shield 2"]}
HOWL = {"name": "Howl", "kind": "threaten", "damage": 5}


def in_full(monkeypatch, *terms):
    with monkeypatch.context() as patch:
        patch.setattr(bearing, "served", lambda *_: True)
        return WEIGH(*terms)


@pytest.mark.parametrize("name", ["first-fight", "skirmish", "drowned-shrine", "grapples-at-dawn"])
def test_weapons_weigh_the_same_apart_as_in_the_whole_scene(name, monkeypatch):
    weighed = []

    def both_ways(*terms):
        weighed.append((WEIGH(*terms), in_full(monkeypatch, *terms)))
        return weighed[-1][0]

    monkeypatch.setattr(worth, "weigh", both_ways)
    Simulation(encounters.load(encounters.find(name)), 5).run(1)
    assert weighed
    assert [pair for pair in weighed if pair[0] != pair[1]] == []


def band(count, vigor):
    return Followers(count=count, of=3, mob=True, body=Track(stress=vigor, full=6), mind=Track.of(6))


CHANGES = [
    {"tier": "minion"},
    {"inhuman": {"agility": 1, "coordination": 1, "personality": 1}},
    {"skills": dict.fromkeys(("melee", "ranged-weapons", "persuade"), Skill(tn=15, focus=4))},
    *({track: Track(stress=9, full=20, harms=2, ignored=it)} for track in ("body", "mind") for it in (False, True)),
    *({"followers": band(count, vigor)} for count, vigor in ((0, 6), (1, 6), (3, 6), (3, 2))),
    *({"conditions": (Condition(name=name, rating=rating),)} for name in CONDITIONS for rating in (1, 3)),
    {"attacks": (Weapon(name="Sword", damage=2), Weapon(name="Targe", damage=2))},
    *({"armor": 2}, {"armor_at": {"torso": 3}}, {"courage": 2}, {"out": True}, {"zone": "Yard"}),
]


@pytest.mark.parametrize("weapon", [SWORD, BOW, FLASK, HOWL], ids=lambda weapon: weapon["name"])
@pytest.mark.parametrize("whose", [0, 1], ids=["the striker's", "the target's"])
def test_a_weapon_is_weighed_again_when_a_stat_changes(weapon, whose, monkeypatch):
    hero, foe = {"attacks": [weapon]}, {"attacks": [PIKE, TARGE]}
    scene = arena(hero=hero, foe=foe, zones={"Yard": {"cover": 2, "morale": 2}}).table.state
    ids, found = [who.id for who in scene.present() if who.name in ("Hero", "Foe")], set()
    for change in ({}, *CHANGES):
        step = Step(SYSTEM, scene, SeededDice())
        step.update(scene.combatants[ids[whose]], **change)
        who, target = (step.state.combatants[id] for id in ids)
        terms = step.state, who, target, arms.against(step, who, target), 1
        assert WEIGH(*terms) == in_full(monkeypatch, *terms), change
        found.add(WEIGH(*terms))
    assert len(found) > 2, "at least two of the changes must count"


@pytest.mark.parametrize(("keys", "served"), [({}, ["Hero"]), ({"allies": "close"}, ["Hero", "Ally"])])
def test_an_ability_is_in_play_for_those_whom_it_may_serve(keys, served):
    state = arena(hero={"abilities": [{"name": "Keen", "on": "attack", "dice": 1, **keys}]}).table.state
    assert [who.name for who in state.able() if bearing.in_play(state, who)] == served
