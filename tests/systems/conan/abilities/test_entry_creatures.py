"""The library's abilities of creatures, and its reminders."""

from encounter_tui.systems.conan.sheet.skills import ATTRIBUTE_OF
from tests.systems.conan.abilities.bearers import (
    BOG,
    FOES_TURN,
    HIT,
    check_idle,
    having,
    hero_with,
    shown,
)
from tests.systems.conan.abilities.marks import entries, entry
from tests.systems.conan.arena import arena, difficulty, lost


@entry("Fear", "Inured to Fear")
def test_fear():
    game = arena(foe=having("Fear 3"), ally=having("Inured to Fear"))
    assert "Inured to Fear" in game.refused("fear ally").message
    game("fear hero")
    assert difficulty(game) == 3


@entries(
    ("name", "skill"), *{each: (f"Inhuman {each.title()} 2", skill) for skill, each in ATTRIBUTE_OF.items()}.values()
)
def test_inhuman(name, skill):
    game = arena(foe=having(name))
    game(f"test foe {skill}; roll 15 15; done")
    assert game["doom"] == 11


@entry("Dread Creature")
def test_dread_creature():
    assert arena(foe=having("Dread Creature 3"))["doom"] == 13


@entries(
    ("name", "condition"),
    ("Inured to Pain", "dazed"),
    ("Inured to Pain", "staggered"),
    ("Inured to Poison", "poisoned"),
)
def test_inured(name, condition):
    game = arena(foe=having(name))
    assert name in game(f"condition foe {condition}; condition foe hindered")
    assert game["Foe.conditions"] == ["hindered"]


@entry("Fast Recovery")
def test_fast_recovery():
    game = arena(foe=having("Fast Recovery 3"))
    game("hurt foe 4", FOES_TURN)
    assert lost(game, "Foe") == 1
    game("end-round", FOES_TURN)
    assert lost(game, "Foe") == 0


@entry("Incorporeal")
def test_incorporeal():
    game = arena(foe=having("Incorporeal 3"))
    game(HIT, "damage 2 2 2 3; cover 2 2 1; done")
    assert lost(game, "Foe") == 1


REMINDERS = (
    ("Inured to Cold", "test hero resistance"),
    ("Inured to Heat", "test hero resistance"),
    ("Inured to Disease", "test hero resistance"),
    ("Night Vision", "test hero observation"),
    *((name, "turn hero; move yard") for name in ("Flight", "Amphibious", "Unliving")),
)


@entries(("name", "script"), *REMINDERS)
def test_a_reminder_is_shown_at_its_roll(name, script):
    game = hero_with(name, zones=BOG)
    check_idle(game, "lore")
    game(script)
    assert f"{name}: " in shown(game)


@entry("Jaded")
def test_jaded_is_a_note_on_the_sheet():
    game = hero_with("Jaded 2")
    lines = dict(line for section in game.table.sheet(game["Hero.id"]) for line in section.lines)
    assert ("Resolve is 2 higher" in lines["Jaded 2"], game["Hero.max_resolve"]) == (True, 20)
