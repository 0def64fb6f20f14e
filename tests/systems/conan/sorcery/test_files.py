"""Spells in a file, and the library's."""

import pytest

from tests.playing import problems_in
from tests.systems.conan.sorcery.barrow import barrow, begun, lying, next_round, sheet, spell


def test_a_files_own_spell_is_named_and_may_draw_on_the_library():
    own = '[[spells]]\nname = "Tomb Breath"\nfrom = "Grave Chill"\ncost = 3'
    game = begun('"tomb breath", { from = "Grave Chill", name = "Nip", damage = 1, cost = 0 }', more=own)
    spells = sheet(game, "Ilvane")["Spells"]
    assert spells["Tomb Breath"].startswith("D1, 3 Resolve, Medium, 4 cd, Piercing 1. Colder (1 Momentum): +1 cd.")
    assert spells["Nip"].startswith("D1, 0 Resolve, Medium, 1 cd")


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ('"Grave Chil"', 'Did you mean "Grave Chill"?'),
        ('"Grave Chill", "grave chill"', "listed twice"),
        ("{ difficulty = 1, cost = 1 }", "needs a name"),
        ('{ name = "Hex", cost = 1 }', "Add difficulty = 1"),
        ('{ name = "Hex", difficulty = 1 }', "Add cost = 1"),
        (spell("damge = 3"), 'Did you mean "damage"?'),
        (spell('range = "medum"'), 'Did you mean "medium"?'),
        (spell('resist = "disipline"'), 'Did you mean "discipline"?'),
        (spell('lasts = "a while"'), 'Write "3 rounds"'),
        (spell("lasts = 0"), 'Write "3 rounds"'),
        (spell('qualities = ["Stun"]'), "Add damage"),
        (spell('range = "self", damage = 1'), "cast on another"),
        (spell("grants = [{ armor = 1 }]"), "Add lasts"),
        (spell('lasts = 1, grants = [{ on = "melee", armor = 1 }]'), 'Write on = "hit"'),
        (spell('spends = [{ name = "More", damage_dice = 1 }]'), "needs a spell that deals damage"),
        (spell('lasts = 1, spends = [{ name = "More", armor = 1 }]'), "put it in grants"),
        (spell('spends = [{ name = "More", against = "prone", text = "x" }]'), "Say it in words"),
        (spell('spends = [{ name = "More", cost = "1 momentm" }]'), "is not a cost"),
        (spell('spends = [{ name = "More" }, { name = "more" }]'), "Rename one"),
        (spell("alternatives = [{ difficulty = 2 }]"), "alternative needs a name"),
        ('{ from = "Black Whisper", grants = [{ armor = 1 }] }', "Add lasts"),
    ],
)
def test_a_mistake_gets_its_line_and_its_mend(written, said):
    text = barrow(written)
    line = next(number for number, each in enumerate(text.split("\n"), 1) if each.startswith("spells ="))
    (problem,) = problems_in(text)
    assert said in problem and f":{line}:" in problem


def cast(name, script, **parts):
    game = begun(f'"{name}"', **parts)
    game(script)
    return game


def test_grave_chill():
    game = cast("Grave Chill", "cast grave chill on wight; roll 1 4; spend colder; spend numbing; damage 1 1 3 3 5")
    game("done")
    game.expect("Wight.vigor=17, Wight.conditions has staggered, Ilvane.resolve=11, momentum=0")


def test_rime():
    game = cast("Grave Chill", "cast rime on wight; roll 4 5 vs 15 16; done")
    game.expect("Wight.conditions has hindered, Wight.vigor=20")
    next_round(game)
    next_round(game)
    game("turn ilvane")
    assert game["Wight.conditions"] == []


def test_black_whisper():
    game = cast(
        "Black Whisper", "cast black on wight; roll 1 2 vs 15 16; damage 2 2 2 3; spend louder; spend true name"
    )
    game("done")
    game.expect("Wight.resolve=10, Wight.trauma=2, Ilvane.resolve=11, momentum=0")


def test_ember_swarm():
    game = cast("Ember Swarm", "place rat door; cast ember on wight; roll 1 4; spend hungrier; damage 1 1 3 3 6; done")
    game.expect("Wight.vigor=18, Rat.vigor=3, Wight.conditions has burning, Ilvane.resolve=9")


def test_lantern():
    game = cast("Ember Swarm", "cast lantern; roll 15 16; done")
    assert (lying(game), game["Ilvane.resolve"]) == ([("Ember Swarm: Lantern", "Ilvane")], 11)


def test_hide_of_bronze():
    game = cast("Hide of Bronze", "cast hide on bran; roll 1 2; spend thicker; spend abiding; done", top="momentum = 1")
    game("hurt bran 5")
    game.expect("Bran.vigor=10, Ilvane.resolve=10, momentum=0")
    assert game["spells"][0]["ends"] == "scene"


def test_serpent_bonds():
    game = cast("Serpent Bonds", "cast serpent on wight; roll 1 4 vs 15 16; spend topple; done; force turn wight")
    assert game.refused("attack bran").code == "grappled"
    game("dispel serpent")
    assert game["Wight.conditions"] == ["prone"]


def test_crows_curse():
    game = cast("Crow's Curse", "cast crow on wight; roll 1 2 vs 15 16; spend undying; done", top="momentum = 1")
    assert (game["spells"][0]["ends"], game["Ilvane.resolve"], game["momentum"]) == ("until ended", 8, 0)
    assert "misses" in game("force turn wight; attack bran; roll 4 15; done")


def test_wolfs_blood():
    game = cast("Wolf's Blood", "cast wolf on bran; roll 4 5; spend fangs; done; hurt bran 3 mental")
    game("turn bran; attack wight; roll 4 15; damage 1 1 3 3 5; done")
    game.expect("Wight.vigor=17, Bran.resolve=6")


def test_borrowed_breath():
    game = cast("Borrowed Breath", "hurt bran 4; cast borrowed on bran; roll 4 15; done; turn bran")
    assert game["Bran.vigor"] == 10


def test_veil_of_dust():
    game = cast("Veil of Dust", "cast veil; roll 4 15; done; force turn wight; attack ilvane with dart")
    assert "at D3" in game.question.lines[0]
    game("with claws")
    assert "at D1" in game.question.lines[0]


def test_ask_the_bones():
    game = cast("Ask the Bones", "cast ask; roll 1 4; spend another 2")
    said = game("done")
    assert "The GM answers one question" in said and "One more question" in said and game["momentum"] == 0


def test_omen():
    cast("Ask the Bones", "cast omen; roll 1 4; done").expect("doom=4, Ilvane.resolve=10")
