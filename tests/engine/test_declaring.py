"""Mistakes in declaring a game are errors as it loads, and the engine's imports run one way."""

from graphlib import TopologicalSorter

import grimp
import pytest

from encounter_tui.engine.base.records import TAGGED, Record
from encounter_tui.engine.state import Zone
from encounter_tui.engine.system import Chapter, System

NEEDED = {
    "name": "toy",
    "title": "Toy",
    "casts": {},
    **dict.fromkeys(("stats", "set_stat", "hurt", "written"), lambda *_: None),
}


def game(*chapters, without=""):
    return type("Toy", (System,), {name: value for name, value in NEEDED.items() if name != without})(*chapters)


def chapter(name, **traits):
    rules = Chapter()
    rules.command(name, **traits)(lambda step: None)
    return rules


def test_a_tag_that_is_taken_is_an_error_and_stays_with_its_owner():
    with pytest.raises(TypeError, match=r'The tag "zone" of Room is taken by encounter_tui\.engine\.state\.Zone'):

        class Room(Record, tag="zone"):
            pass

    assert TAGGED["zone"] is Zone


@pytest.mark.parametrize("again", ["war-cry", "warcry", "War_Cry"])
def test_a_command_may_not_replace_another_unsaid(again):
    with pytest.raises(TypeError, match=f"`{again}` is declared twice, and does not say replaces=True"):
        game(chapter("war-cry"), chapter(again))


def test_a_command_that_says_so_replaces_the_earlier_one():
    later = chapter("taunt", replaces=True)
    assert game(chapter("taunt"), later).commands == {"taunt": later.commands[0]}


def test_a_command_may_not_claim_to_replace_nothing():
    with pytest.raises(TypeError, match="`taunt` replaces nothing"):
        game(chapter("jeer"), chapter("taunt", replaces=True))


@pytest.mark.parametrize("missing", NEEDED)
def test_a_game_with_a_part_missing_is_an_error_that_names_it(missing):
    with pytest.raises(TypeError, match=rf"Toy.*\b{missing}\b"):
        game(without=missing)


def test_no_modules_of_the_engine_form_a_circle():
    graph = grimp.build_graph("encounter_tui", exclude_type_checking_imports=False, cache_dir=None)
    engine = graph.find_descendants("encounter_tui.engine")
    imports = {module: graph.find_modules_directly_imported_by(module) & engine for module in engine}
    # A circle raises CycleError, which lists it.
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("encounter_tui.engine.state") < order.index("encounter_tui.engine.step")
