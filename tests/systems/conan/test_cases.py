import pytest

from tests.playing import Game, play_case


@pytest.mark.parametrize("name", ["well-reactions", "well-turns", "well-qualities", "improvised", "mob", "sea-fight"])
def test_a_worked_case_holds_and_undoes_to_its_start(name):
    game = play_case(name)
    opening = game.table.save.plain_at(1)
    while game.table.save.head > 1:
        game("undo action")
    assert game.table.save.plain == opening


def test_the_bundled_sea_fight_is_the_worked_one():
    bundled, worked = Game("sea-fight").state, Game("sea-fight.toml").state
    assert bundled == worked


def test_the_library_has_creatures_of_every_tier():
    game = Game('title = "Empty"')
    library = game.table.shelf.entries("combatants")
    for name in library:
        game(f'add "{name}"')
    foes = [who for who in game.table.state.present() if not who.hero]
    assert len(foes) >= 15
    assert {who.tier for who in foes} == {"minion", "toughened", "nemesis"}
    for who in foes:
        for power in who.powers:
            assert power.name in game(f'force power "{who.name}" "{power.name}" on Brenna')


def test_living_shadows_are_frail_strike_first_and_hurt_body_and_mind():
    game = Game('title = "Crypt"\ndoom = 0\n[[combatants]]\nname = "Amra"\nside = "heroes"\nvigor = 10\nresolve = 10')
    game("add living shadows; interrupt living; attack amra; roll 1s; damage 2 5 3; done")
    assert (game["Amra.vigor"], game["Amra.resolve"], game["doom"]) == (7, 8, 0)
    game("hurt living 6")
    assert game["Living shadows.members"] == 2
