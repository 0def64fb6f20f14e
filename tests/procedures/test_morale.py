import pytest

from tests.playing import Game, problems_in


def fight(*foes, top=""):
    tables = "".join(f"[[combatants]]\n{foe}\n" for foe in foes)
    return Game(f'system = "gurps"\nheroes = ["Ann"]\n{top}\n{tables}')


def ogre(more="", hp=29):
    return fight(f'name = "Ogre"\nhp = {hp}\n{more}')


def orcs(count):
    return fight(f'name = "Orc"\ncount = {count}')


def due(game, commands):
    """Whether the commands open a check, which is then passed."""
    game(commands)
    asked = game.question is not None
    if asked:
        game("roll 1 1 1")
    return asked


def test_a_lone_creature_checks_on_the_first_blow_of_a_tenth_and_at_half():
    game = ogre()
    blows = [1, 1, 2, 9, 1, 1, 1]  # a tenth of 29 is 2, and half is lost at 14
    assert [due(game, f"hurt ogre {blow}") for blow in blows] == [False, False, True, False, False, True, False]


def test_a_tenth_is_at_least_1():
    game = ogre("dr = 1", hp=9)
    assert [due(game, "hurt ogre 1"), due(game, "hurt ogre 2")] == [False, True]


def test_exactly_half_is_half():
    game = ogre(hp=20)
    assert [due(game, f"hurt ogre {blow}") for blow in (2, 7, 1)] == [True, False, True]


def test_one_blow_makes_one_check_and_a_felling_one_none():
    game = ogre()
    game("hurt ogre 15")
    assert "the first hard blow and half its strength is gone" in game.question.title
    game("roll 5")
    assert game.question is None
    assert not due(game, "hurt ogre 5")
    assert not due(ogre(), "hurt ogre 29")


@pytest.mark.parametrize(("count", "checks"), [(2, [True]), (4, [True, True, False]), (5, [True, False, True, False])])
def test_a_group_checks_at_its_first_loss_and_at_half(count, checks):
    game = orcs(count)
    assert not due(game, "hurt orc1 9")
    assert [due(game, f"hurt orc{number} 10") for number in range(1, count)] == checks


def test_clearing_the_fallen_away_does_not_shrink_the_group():
    game = orcs(4)
    assert due(game, "hurt orc1 10")
    assert due(game, "remove orc1; hurt orc2 10")


@pytest.mark.parametrize(
    ("trait", "target"),
    [
        ("Combat Reflexes", 12),
        ("Combat Paralysis", 8),
        ("Fearlessness 3", 13),
        ("Fearlessness 4", 13),
        ("Fearfulness 2", 8),
        ("Cowardice", 9),
        ("Cowardice -4", 6),
        ("Daredevil", 11),
    ],
)
def test_traits_and_the_cap(trait, target):
    for total, conditions in ((target, []), (target + 1, ["fleeing"])):
        game = ogre(f'traits = ["{trait}"]')
        game(f"morale ogre; roll {total}")
        assert game["Ogre.conditions"] == conditions


def test_the_cap_comes_after_the_modifiers_and_the_gms_are_kept():
    game = ogre("will = 16")
    assert "at 13 (Will 16, numbers -2, capped at 13)" in game("morale ogre; tick numbers -2; roll 4 4 5")
    assert "at 12 (Will 16, numbers -2, Cowardice -2)" in game("morale ogre; tick cowardice 2; roll 4 4 4")
    game("morale ogre")
    assert game.refused("tick cowardice 5").code == "out-of-range"


@pytest.mark.parametrize(
    ("total", "conditions", "away"), [(10, [], False), (16, ["fleeing"], False), (17, ["surrendered"], True)]
)
def test_the_group_follows_the_roll(total, conditions, away):
    game = orcs(3)
    game(f"hurt orc1 10; roll {total}")
    assert [(game[f"Orc {n}.conditions"], game[f"Orc {n}.away"]) for n in (2, 3)] == [(conditions, away)] * 2


def test_who_flees_is_gone_after_a_turn_unless_stopped():
    game = orcs(3)
    game("hurt orc1 10; roll 15; next; next")
    assert (game["turn"], game["Orc 2.away"]) == ("Orc 2", False)
    assert "Orc 2 has fled." in game("next; lift orc3 fleeing; next")
    assert (game["Orc 2.conditions"], game["Orc 2.away"], game["Orc 3.away"]) == (["fled"], True, False)


def test_the_gm_overrules_before_or_after_the_dice():
    game = orcs(3)
    game("hurt orc1 10; morale orc surrenders")
    assert (game.question, game["Orc 3.away"]) == (None, True)
    game("morale orc2 fights")
    assert (game["Orc 3.away"], game["Orc 3.conditions"]) == (False, [])


@pytest.mark.parametrize(
    ("stats", "told"),
    [("iq = 0", False), ('traits = ["Unfazeable"]', True), ('iq = 4\ntraits = ["Unfazeable"]', False)],
)
def test_some_never_roll(stats, told):
    game = ogre(stats)
    assert ("would be due" in game("hurt ogre 5")) == told
    assert game.question is None
    assert game.refused("morale ogre").forceable
    assert due(ogre("iq = 1"), "hurt ogre 5")


def test_a_mixed_group_rolls_on_its_boldest():
    top = 'groups = [{ name = "Raiders", members = ["Orc", "Chief"] }]'
    game = fight('name = "Orc"\ncount = 3', 'name = "Chief"\nwill = 12', top=top)
    assert "Raiders (the first has fallen), at 12" in game("hurt orc1 10; roll 12")
    assert "Raiders (half have fallen), at 10" in game("hurt chief 10; roll 10")
    assert "Chef" in problems_in(f'system = "gurps"\n{top.replace("Chief", "Chef")}\nheroes = ["Orc"]')[0]


def test_a_check_never_holds_up_the_next_turn_and_can_be_undone_or_switched_off():
    game = ogre()
    assert "Morale check for Ogre" in game("hurt ogre 5; next")
    game("undo; undo")
    assert due(game, "hurt ogre 5")
    assert not due(ogre(), "option morale-checks off; hurt ogre 5")
    assert not due(ogre(), "set ann hp 10; hurt ann 5")


def test_players_see_the_flight_and_no_figure():
    game = ogre()
    game("hurt ogre 5; roll 5 5 5")
    told = game.seat("ann", "Ann").table.markdown()
    assert "Ogre flees." in told
    assert "Will" not in told


def test_a_conan_foe_checks_on_vigor_and_a_mob_on_its_members():
    foes = '[[combatants]]\nname = "Chief"\nvigor = 20\n[[combatants]]\nname = "Rats"\nmob = 4\nvigor = 3\n'
    assert not due(Game(foes), "hurt chief 4")
    game = Game(foes.replace("vigor", "morale = 11\nvigor"))
    assert [due(game, f"hurt chief {blow}") for blow in (1, 2, 4, 3)] == [False, True, False, True]
    assert [due(game, f"hurt rats {blow}") for blow in (2, 1)] == [False, True]
    assert "at 11 (Morale 11): 12, failure by 1.\nRats flee." in game("hurt rats 3; roll 12")


@pytest.mark.parametrize(("system", "stats"), [("basic", "hp = 12"), ("crom", "dice = 12")])
def test_other_games_switch_on_morale_and_reaction(system, stats):
    game = Game(
        f'system = "{system}"\nheroes = ["Ann"]\n[[combatants]]\nname = "Orc"\n{stats}\nmorale = 11\nreaction = -2'
    )
    assert "Reaction of Orc: Poor" in game("reaction orc; roll 11")
    assert [due(game, f"hurt orc {blow}") for blow in (1, 4, 1)] == [True, False, True]


def test_the_potential_combat_rolls_modifiers_come_along_turned_round():
    game = ogre("will = 11")
    game("potential-combat ogre; tick numbers +3; tick territory -1; roll 3")
    assert "at 9 (Will 11, numbers -3, territory +1): 10, failure" in game("hurt ogre 2; roll 10")
    assert "at 12 (Will 11, territory +1)" in game("morale ogre fights; morale ogre; tick numbers 0; roll 10")
    assert "at 12 (Will 11, territory +1)" in game("morale ogre; roll 10")
    game("potential-combat ogre; tick size +2; roll 3")
    assert "at 10 (Will 11, territory +1, size -2)" in game("morale ogre; roll 10")
