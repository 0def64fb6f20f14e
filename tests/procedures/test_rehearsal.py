"""A file's commands are read through before play."""

import json

import pytest

from encounter_tui.engine.play import perform
from encounter_tui.systems.crom import SYSTEM
from tests.playing import Game, problems_in, scene_of

CROM = """title = "Yard"
system = "crom"
zones = [{ name = "Road", adjacent = ["Yard"] }, { name = "Yard" }]
combatants = [{ from = "Conan" }, { from = "Guard", count = 2 }]
"""


def text_of(*lines, top=CROM):
    return f'{top}[[triggers]]\nwhen = "turn-start"\ndo = {json.dumps(lines)}\n'


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("grant {who} Hrose", 'no item "Hrose". Did you mean "Horse"?'),
        ("grant Cnan Horse", 'Did you mean "Conan"?'),
        ("place Conan Yrad", 'Did you mean "Yard"?'),
        ("add Guard 2 in Yrad", 'Did you mean "Yard"?'),
        ("each heros heal full", 'Did you mean "heroes"?'),
        ("each heroes heal fll", '"fll" is not partial, full'),
        ("set Conan dcie +1", 'Did you mean "dice"?'),
        ("hurt Conan", "needs AMOUNT"),
        ("option ties both", "nobody, attacker or defender"),
        ("door Yard ajar", '"ajar"'),
        ("create Bob from=Gaurd", 'Did you mean "Guard"?'),
        ("table Wether", 'Did you mean "Weather"?'),
        ("condition Conan wet for a while", "no rating or end"),
        ("timer Bell 2 then hurt Cnan 2", 'Did you mean "Conan"?'),
    ],
)
def test_a_mistake_in_a_commands_arguments_is_found_with_its_line(line, words):
    (problem,) = problems_in(text_of(line))
    assert problem.startswith("test.toml:7: ")
    assert words in problem


@pytest.mark.parametrize(
    "lines",
    [
        ["add Guard 3", "hurt Guard 5 2", "hurt guard5 2"],
        ["zone Roof beside Yard", "zone Old well", "place {who} Roof", "place Conan Old well"],
        ["create Bob from=Ogre", "hurt Bob 1", "rename Bob Sir Robert", 'set "Sir Robert" dice 3'],
        ["lift Conan poisoned", "drop Conan Wine", "unflag alarm", "set Conan dice -100"],
        ["add Ogre 1 in {zone}", "each cursed heal 1", "condition {who} guardd", "each guardd hurt 1"],
        ["table-new Omens owl, crow", "table Omens"],
        ["note {nothing} is read here"],
    ],
)
def test_what_play_may_bring_about_is_no_mistake(lines):
    assert scene_of(text_of(*lines)).title == "Yard"


def test_a_scene_with_no_heroes_may_name_those_who_will_be_carried_in():
    assert scene_of(text_of("hurt Amra 2", top=CROM.replace('{ from = "Conan" }, ', ""))).title == "Yard"


def test_the_commands_of_markers_and_of_a_creatures_powers_are_read_too():
    assert "Horse" in problems_in(CROM + 'markers = [{ name = "Stall", do = ["grant {who} Hrose"] }]')[0]
    power = '{ name = "Glare", do = ["hurt {target} 2 mentle"] }'
    (problem,) = problems_in(f'heroes = ["Amra"]\ncombatants = [{{ name = "Seer", vigor = 5, powers = [{power}] }}]')
    assert 'Did you mean "mental"?' in problem


def test_the_scene_keeps_what_its_commands_need_of_the_library():
    state = Game(text_of("table Weather", "create Witch from=Priestess")).table.state
    step = perform(SYSTEM, state, "turn Conan")
    witch = next(who for who in step.state.present() if who.name == "Witch")
    assert (witch.pool, [power.name for power in witch.powers]) == (8, ["Fire bolt"])
    assert any("Weather: " in text for _, text in step.entries)
