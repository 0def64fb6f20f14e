import pytest

from encounter_tui.engine.text import for_gm, for_players, plural, unseen
from tests.playing import Game

SCENE = """title = "T"
system = "{system}"
combatants = [{{ name = "{name}"{more} }}]
"""
MOB = ', tier = "minion", mob = 3'


@pytest.mark.parametrize(
    ("system", "name", "more", "verb"),
    [
        *(("conan", name, MOB, "are") for name in ("Slingers", "Spearmen", "Sons of Set", "Living shadows 2")),
        *(("conan", name, MOB, "is") for name in ("Jackal pack", "Watch", "Nemos", "Host of snakes")),
        *(("conan", name, "", "is") for name in ("Marcus", "Anders", "Snake priestess", "Man with two knives")),
        *((system, "Giant rats", "", "are") for system in ("conan", "basic", "crom", "gurps")),
    ],
)
def test_a_name_has_its_number(system, name, more, verb):
    game = Game(SCENE.format(system=system, name=name, more=more))
    assert game(f'away "{name}"') == f"{name} {verb} away."


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("{} tries, but misses. Odo waits, and wins.", "Rats try, but miss. Odo waits, and wins."),
        ("{} no longer has rope.", "Rats no longer have rope."),
        ("{} is Fleeing, and is gone.", "Rats are Fleeing, and are gone."),
        ("Odo passes, and {} dies.", "Odo passes, and Rats die."),
        ("The leader of {} is down.", "The leader of Rats is down."),
        ("Odo and {} pass.", "Odo and Rats pass."),
        ("{}'s armor holds.", "Rats' armor holds."),
    ],
)
def test_only_a_plural_subjects_verbs_agree(written, read):
    assert for_gm(written.format(plural("Rats"))) == read


def test_players_cannot_tell_that_someone_unseen_is_several():
    assert for_players(f"{unseen(plural('Rats'))} attacks.") == "someone unseen attacks."


def test_a_question_agrees_too():
    game = Game("mob.toml")
    game("interrupt shades; attack amra")
    assert game.question.title.startswith("Shades attack Amra")


def test_an_offer_gives_a_plural_name_its_apostrophe():
    game = Game('system = "basic"\ncombatants = [{ name = "Giant rats", hp = 9 }]')
    assert "Give Giant rats' DEX" in [choice.label for choice in game.table.guide().offers()]
