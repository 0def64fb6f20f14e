"""What a step tells, whom it tells, and the short ways that it takes."""

from itertools import combinations

import pytest

from encounter_tui.engine import zones
from encounter_tui.engine.dice.faces import SeededDice
from encounter_tui.engine.edges.events import RoundEnded
from encounter_tui.engine.play import run_line
from encounter_tui.engine.state import State, Zone
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import gm_only
from encounter_tui.engine.turns import Delays
from encounter_tui.systems.conan import SYSTEM
from tests.engine.test_declaring import game
from tests.systems.conan.arena import arena

EMPTY = State(system="toy")


def test_a_listener_that_is_given_a_part_hears_nothing_until_the_scene_has_it():
    rules, heard = Chapter(), []
    rules.on(RoundEnded, given=Delays)(lambda *_: heard.append("before"))
    rules.on(RoundEnded)(lambda step, _: step.put(Delays()))
    rules.on(RoundEnded, given=Delays)(lambda *_: heard.append("after"))
    step = Step(game(rules), EMPTY, SeededDice())
    step.emit(RoundEnded())
    assert heard == ["after"]
    step.emit(RoundEnded())
    assert heard == ["after", "before", "after"]


def test_a_sentence_that_is_put_off_takes_its_place_and_keeps_its_secret():
    step = Step(game(), EMPTY, SeededDice())
    step.say("Last.")
    step.tell("{} lurks.".format, "secret", "Ape", at=0)
    assert step.entries == [("secret", gm_only("Ape lurks.")), ("result", "Last.")]


@pytest.mark.parametrize("unread", [False, True])
def test_a_ruling_holds_whether_or_not_it_is_read(unread):
    step = Step(SYSTEM, arena().table.state, SeededDice(), unread=unread)
    run_line(step, "condition Foe dazed")
    assert [who.name for who in step.state.present() if who.condition("dazed")] == ["Foe"]
    assert [kind for kind, _ in step.entries] == ([] if unread else ["ruling"])


def test_the_way_between_two_zones_is_the_one_that_a_full_search_finds_on_every_map_of_five():
    names = "ABCDE"
    borders = list(combinations(names, 2))
    for bits in range(2 ** len(borders)):
        state = EMPTY.but(zones={name: Zone(name=name) for name in names})
        for border in (each for at, each in enumerate(borders) if bits >> at & 1):
            state = zones.linked(state, *border)
        ways = zones.ways_from(state, "C")
        assert [zones.way(state, "C", goal) for goal in names] == [ways.get(goal) for goal in names]
