"""Standing orders, and a foe's reaction to dice that are face down."""

import pytest

from encounter_tui.prep.party import party_of
from encounter_tui.table.awaiting import Awaiting
from tests.playing import Game, problems_in
from tests.table.test_onward import fight, press


def conan(**more):
    game = fight("conan", **more)
    game("doom 10")
    return game


def test_a_foe_defends_while_the_price_is_within_its_orders():
    game = conan(turn="amra")
    game("orders foes defend 1")
    ana, ben = game.seat("ana", "Amra"), game.seat("ben", "Bran")
    press(ana, "attack wolf")
    assert game["doom"] == 9
    press(ana, "roll 15 16")
    assert game["pending"] is None
    game("turn bran")
    doom = game["doom"]
    press(ben, "attack wolf")
    press(ben, "roll 2 3")
    assert (game["doom"], ben.question.default.label) == (doom, "Roll damage")


def test_a_heros_orders_answer_a_foes_attack_and_one_undo_takes_both_back():
    game = conan()
    game.seat("ana", "Amra")("orders amra defend 1")
    press(game, "attack amra")
    assert game["doom"] == 11
    game("undo")
    assert (game["doom"], game["pending"]) == (10, None)


def awaited(game, *players):
    waits = Awaiting(game.table.guide(), [each.table.seat for each in players]).waits
    return [(wait.seat.name, wait.what) for wait in waits]


def test_a_player_is_not_waited_for_once_their_orders_decline():
    game = conan()
    ana = game.seat("ana", "Amra")
    press(game, "attack amra")
    assert awaited(game, ana) == [("ana", "reaction")]
    ana("orders amra defend 0")
    assert awaited(game, ana) == []


def test_a_nameless_station_waits_only_for_a_player_who_may_roll_for_it():
    game = Game("sea-fight")
    game("create Amra side=heroes; station lookout Amra; create Odo side=heroes; station commander Odo")
    ana, cy = game.seat("ana", "Amra"), game.seat("cy", "Odo")
    game("turn promise; sail Shallows")
    assert awaited(game, ana, cy) == [("cy", "dice")]
    cy("roll 3s")
    assert awaited(game, ana, cy) == [("cy", "spends")]


def test_the_tactics_heed_a_heros_orders():
    game = conan()
    game("orders heroes defend")
    assert "Defends" in game("auto-foes")


def test_a_ship_evades_by_its_orders():
    game = Game("sea-fight")
    game("orders fury defend; turn promise")
    press(game, "arrows fury")
    assert game["doom"] == 14


def test_a_script_answers_for_itself():
    game = conan()
    game("orders amra defend; attack amra; roll 15 16; done")
    assert game["doom"] == 10


@pytest.mark.parametrize(("order", "defends"), [("defend 40", True), ("defend 60", False), ("never", False)])
def test_in_basic_the_limit_is_a_chance(order, defends):
    game = fight("basic", amra='rolls = "table", ')
    game(f"set amra dodge 50; orders amra {order}; attack amra")
    assert ("Amra makes no defence." not in press(game, "roll 40").log) == defends


@pytest.mark.parametrize(("order", "dice"), [("defend", 2), ("defend 1", 1), ("never", 0)])
def test_in_crom_the_limit_is_of_dice(order, dice):
    game = fight("crom", wolf='rolls = "table", ')
    game(f"orders amra {order}")
    press(game, "attack amra 2")
    assert game.table.state.frame.stakes[1].committed and game.table.state.frame.stakes[1].dice == dice


def test_a_player_orders_only_their_own_hero_and_never_reads_a_foes_orders():
    game = conan()
    ana = game.seat("ana", "Amra")
    assert {ana.refused(f"orders {name} never").code for name in ("wolf", "bran")} == {"not-yours"}
    assert "is no order" in ana.refused("orders amra flee").message
    game("orders wolf never")
    assert "Orders" not in ana.table.markdown()
    assert "Never" not in str(ana.table.guide().prompt("orders"))


def test_the_pick_lists_give_whole_orders_and_ask_takes_them_away():
    game = conan(turn="amra")
    first = game.table.guide().prompt("orders Wolf").choices[0]
    assert first.label == "Defend while it costs at most 1 Doom"
    game(first.line, "orders wolf ask")
    press(game, "attack wolf")
    assert game["doom"] == 10


def test_a_hero_keeps_their_orders_in_the_next_scene():
    game = conan()
    game("orders amra never; scene")
    assert game.refused("orders amra never").code == "no-change"


def test_the_gm_settles_a_reaction_without_seeing_the_heros_dice():
    def shown(faces, *lines):
        game = conan(turn="amra")
        game.seat("ana", "Amra")(f"attack wolf; roll {faces}")
        game(*lines)
        asked = game.question
        return asked.lines, asked.choices, game.table.guide().odds(), game("why"), game.table.markdown()

    assert shown("1 1") == shown("18 19")
    assert shown("1 1", "defend") == shown("18 19", "defend")
    assert shown("1 1", "continue") != shown("18 19", "continue")


def leaving(orders):
    """Amra's player moves her out of the Wolf's Reach."""
    game = conan(turn="amra", wolf=f'orders = "{orders}", ')
    game("zone Here; zone There; place heroes Here; place foes Here; place amra wolf")
    press(game.seat("ana", "Amra"), "move There")
    return game


@pytest.mark.parametrize("orders", ["retaliate", "react 1"])
def test_a_foe_retaliates_as_its_file_orders(orders):
    game = leaving(orders)
    assert game["doom"] == 9 and game.question.title.startswith("Wolf attacks Amra")


@pytest.mark.parametrize(("orders", "asked"), [("never retaliate", False), ("retaliate 0", False), ("defend", True)])
def test_a_move_waits_only_for_one_with_no_orders_about_it(orders, asked):
    game = leaving(orders)
    assert (game["doom"], game["Amra.zone"], bool(game["pending"])) == (10, "Here" if asked else "There", asked)


CASTER = 'spells = ["Grave Chill"], '


@pytest.mark.parametrize(("orders", "doom"), [("counter 1", 9), ("never counter", 10)])
def test_a_caster_counters_or_declines_as_ordered(orders, doom):
    game = conan(turn="amra", amra=CASTER, wolf=CASTER)
    game(f"orders wolf {orders}; set wolf sorcery 10/1; set amra sorcery 10/1; set bear discipline 9/1")
    ana = game.seat("ana", "Amra")
    press(ana, 'cast "Grave Chill" on bear')
    assert game["doom"] == doom
    press(ana, "roll 2 3")
    assert "face down" not in str(game.question)


def test_one_order_leaves_the_others_and_a_party_file_keeps_them():
    game = conan(amra='orders = "Never Counter", ')
    said = game("orders amra defend 2")
    assert said == "Orders for Amra: Defend while it costs at most 2 Doom; never counter."
    party = party_of(game.table.system, game.table.state, game.table.shelf)
    assert party["combatants"][0]["orders"] == "defend 2, never counter"


def test_an_order_that_means_nothing_is_refused_in_a_file_or_in_another_game():
    assert '"flee" is no order' in str(problems_in('combatants = [{ name = "Amra", orders = "defend, flee" }]'))
    assert "no order in this game" in fight("basic").refused("orders amra retaliate").message


@pytest.mark.parametrize("system", ["basic", "crom", "gurps"])
@pytest.mark.parametrize(("orders", "named"), [("retaliate", "retaliate"), ("defend, Never Counter", "counter")])
def test_a_file_is_refused_a_reaction_that_its_game_lacks(system, orders, named):
    text = f'system = "{system}"\ncombatants = [{{ name = "Amra", orders = "{orders}" }}]'
    assert f'"{named}" is no order in this game' in str(problems_in(text))


def test_a_reaction_that_the_game_lacks_does_not_slip_in_beside_another():
    game = fight("basic", amra='orders = "react 40", ')
    assert [who.orders for who in game.table.state.present() if who.name == "Amra"] == ["defend 40"]
    assert '"retaliate" is no order' in game.refused("orders amra defend, retaliate").message
