from collections import Counter

import pytest

from tests.systems.crom.skirmish import FRIEND, GUARDS, HERO, VILLAIN, free, scene


def turns_of_a_round(game):
    names, number = [], game["round"]
    while game["round"] == number:
        game("next")
        names.append(game["turn"])
        game("end")
    return names


def test_a_split_that_exceeds_the_pool_is_refused_with_the_count():
    game = scene(HERO, GUARDS)
    assert "13 dice, and Conan has 12" in game.refused("allocate conan 3 10 0").message
    assert game.refused("allocate conan 3 8 1 2").code == "dice-short"
    assert game.refused("allocate conan 3 8").code == "bad-split"
    assert game.refused("allocate guard1 0 4 0").code == "no-pool"
    game("turn conan")
    assert game.refused("allocate conan 0 12 0").code == "round-begun"


def test_last_rounds_split_is_offered_again_less_what_was_lost():
    game = scene(HERO, VILLAIN)
    game("allocate conan 4/7/1; turn conan; attack dealer 7; roll 1 1 1 1 1 1 1; done; hurt conan 2; end-round")
    (offer,) = game.table.guide().offers()
    row = offer.form.rows[0]
    assert (row.label, row.total, row.figures) == ("Conan", 10, (2, 7, 1, 0))
    assert free(game, "Conan") == (2, 7, 1)
    game("heal conan full")
    assert free(game, "Conan") == (4, 7, 1)


def test_a_hero_who_is_only_named_has_the_pool_of_their_first_split():
    game = scene(GUARDS, top='heroes = ["Amra"]')
    assert game["Amra.dice"] is None
    game("allocate amra 4 8 2")
    assert game["Amra.dice"] == 14


def test_loose_dice_serve_any_use():
    game = scene(HERO, 'name = "Thug", minion = true, dice = 3')
    game("turn thug; move 1; roll 4; test simple 1; roll 6; attack conan 1; roll 1; done")
    assert game.refused("move 1").code == "dice-short"


def test_a_player_splits_their_own_pool_and_reads_no_foes():
    game = scene(HERO, FRIEND, VILLAIN)
    player = game.seat("one", "Conan")
    player("allocate conan 0 12 0")
    assert player.refused("allocate sonja 0 10 0").code == "not-yours"
    game("allocate dealer 1 8 1")
    assert "1/8/1" not in str(player.table.board()) + player.table.markdown()
    assert "Dealer" not in str(player.table.guide().offers())


def test_those_who_bid_act_first_highest_total_first():
    game = scene(HERO, FRIEND, VILLAIN, GUARDS)
    game("bid conan 2; roll 1 2; bid sonja 0 burn 1")
    assert (free(game, "Conan")[2], game["Sonja.dice"]) == (1, 9)
    assert game.refused("turn conan").code == game.refused("turn dealer").code == "out-of-order"
    assert turns_of_a_round(game)[:2] == ["Sonja", "Conan"]
    assert game["Conan.initiative"] is None


def test_a_bid_made_with_the_split_is_rolled_before_the_first_card():
    game = scene(HERO, f'{FRIEND}, rolls = "table"', VILLAIN)
    game("allocate conan 3 6 3 1; allocate sonja 3 5 2 bid 2; next")
    assert (game["turn"], game["pending"]["owner"]) == (None, "Sonja")
    game("roll 4 3; next")
    assert (game["turn"], game["Sonja.initiative"], game["Conan.used"]) == ("Sonja", 7, 1)


@pytest.mark.parametrize(("setting", "firsts"), [("card", {"Conan", "Sonja"}), ("file", {"Conan"})])
def test_equal_bids_go_by_card(setting, firsts):
    games = [scene(HERO, FRIEND, top=f'options = {{ bid-ties = "{setting}" }}', seed=seed) for seed in range(8)]
    for game in games:
        game("bid conan 1; roll 4; bid sonja 1; roll 4; next")
    assert {game["turn"] for game in games} == firsts


def test_the_deck_is_shuffled_each_round_and_a_group_shares_one_card():
    game = scene(HERO, 'name = "Guard", count = 3, dice = "2/2/0"')
    rounds = Counter(tuple(turns_of_a_round(game)) for _ in range(30))
    guards = ("Guard 1", "Guard 2", "Guard 3")
    assert set(rounds) == {("Conan", *guards), (*guards, "Conan")}
    assert min(rounds.values()) >= 8


def test_undo_draws_the_same_card():
    game = scene(HERO, FRIEND, VILLAIN, GUARDS)
    drawn = {game("next") + game("undo") for _ in range(5)}
    assert len(drawn) == 1


def test_the_rest_of_a_card_can_be_passed_over():
    game = scene(HERO, GUARDS)
    game("turn guard1; next-card")
    assert game["turn"] == "Conan"
    game("end")
    assert game["round"] == 2


def test_a_newcomer_only_defends_with_its_whole_pool_until_next_round():
    game = scene(HERO, VILLAIN)
    game("turn conan; add guard")
    assert game.refused("turn guard").code == "unable"
    game("attack guard 1; defend 4; roll 1 vs 1 1 1 1; done; turn dealer; end")
    assert (game["round"], free(game, "Guard")) == (2, (2, 2, 0))
    game("turn guard")


def test_a_garrison_waits_until_entered_attacked_or_alerted():
    zones = 'zones = [{ name = "Yard", adjacent = ["Hall"] }, { name = "Hall" }]'
    for alarm in ("move hall 1; roll 6", "shoot guard2 1; roll 1; done", "alert guard1"):
        game = scene(HERO, f'{GUARDS}, zone = "Hall", conditions = ["waiting"]', top=zones)
        assert turns_of_a_round(game) == ["Conan"]
        game(f"turn conan; {alarm}; end")
        assert sorted(turns_of_a_round(game)) == ["Conan", "Guard 1", "Guard 2"]


@pytest.mark.parametrize(("condition", "card"), [("poisoned", "poison"), ("burning", "fire")])
def test_poison_and_fire_deal_a_hit_when_their_card_is_drawn_from_next_round(condition, card):
    game = scene(HERO, VILLAIN, top="options = { rest-dice = 0 }")
    game(f"turn conan; condition conan {condition}; turn dealer; end")
    assert game["Conan.dice"] == 12
    game(f"turn {card}")
    assert game["Conan.dice"] == 11
    assert game.refused(f"turn {card}").code == "already-acted"
    for left in (11, 10, 9, 8):
        turns_of_a_round(game)
        assert game["Conan.dice"] == left


def test_a_card_that_fells_the_last_to_act_stands():
    game = scene(
        'name = "Last", side = "heroes", dice = 1, conditions = ["poisoned"]', top="options = { rest-dice = 0 }"
    )
    while not game["Last.out"]:
        game("end" if game["turn"] else "next")
    assert game.refused("next").code == "nobody-waiting"


def test_a_simple_action_puts_out_a_fire():
    game = scene(HERO, f'{FRIEND}, conditions = ["burning"]')
    game("turn conan; douse sonja 1; roll 5")
    game.expect("Sonja.conditions has burning")
    game("douse sonja 2; roll 5 1")
    game.expect("Sonja.conditions lacks burning")


ROOMS = 'zones = [{ name = "Hall", adjacent = ["Loft"] }, { name = "Loft" }]'


def test_a_blaze_burns_spreads_and_is_put_out_zone_by_zone():
    blaze = '[[scenery]]\nname = "Blaze"\nzones = ["Hall"]\nhits = 1\nfire = true\nspreads = true'
    game = scene(HERO, f'{FRIEND}, zone = "Loft"', f'{VILLAIN}, immune = ["fire"]', top=ROOMS, rest=blaze)
    game("turn blaze")
    game.expect("Conan.dice=11, Sonja.dice=10, Dealer.dice=10")
    game("turn conan; douse blaze 1; roll 6; end-round; turn blaze")
    game.expect("Conan.dice=11, Sonja.dice=9")


def test_a_door_falls_once_after_its_delay():
    door = '[[scenery]]\nname = "Slab"\nzones = ["Hall"]\nhits = 3\ndelay = 1\nonce = true\ndo = ["door Loft barred"]'
    game = scene(HERO, top=ROOMS, rest=door)
    for left in (12, 9, 9):
        game("end-round")
        assert game["Conan.dice"] == left
    game("turn conan")
    assert "barred" in game.refused("move loft 3").message


def test_a_round_spent_doing_nothing_gives_back_one_die():
    game = scene(HERO, FRIEND, VILLAIN)
    game("hurt conan 3; hurt sonja 3; hurt dealer 3; turn conan; rest; turn sonja; rest")
    game("turn dealer; attack sonja 1; defend 1; roll 1 vs 1; end")
    game.expect("round=2, Conan.dice=10, Sonja.dice=7, Dealer.dice=7")


@pytest.mark.parametrize(
    ("top", "amount", "pool"),
    [("", "partial", 7), ("", "full", 11), ("", "2", 3), ('options = { heal-rounding = "down" }', "partial", 6)],
)
def test_a_partial_heal_is_half_the_starting_dice_rounded_up(top, amount, pool):
    game = scene('from = "Mako", now = { dice = 1, burnt = 7 }', top=top)
    game(f"heal mako {amount}")
    assert game["Mako.dice"] == pool


def test_the_pane_shows_free_used_burnt_and_locked_dice():
    game = scene('from = "Mako"', VILLAIN)
    game("turn mako; move 1 burn 1; roll 1; cast fire 3 on dealer; roll 1 1 1; done")
    pane = next(pane for pane in game.table.board().panes if pane.title == "Pools")
    assert [cell.text for cell in pane.rows[0].cells] == ["Mako", "0/3/3 free", "1 used, 1 burnt, 3 in magic"]


def test_rulings_set_any_part_of_a_pool():
    game = scene(HERO, VILLAIN)
    game("turn conan; set conan dice 0")
    assert game["Conan.out"]
    game("set conan dice 5; set conan combat 4")
    game.expect("Conan.out=false, Conan.dice=5, Conan.max_dice=12")
    assert free(game, "Conan")[1] == 4
    game("set conan dice 14; set dealer max-dice +2")
    game.expect("Conan.max_dice=14, Conan.lost=0, Dealer.dice=12")


def test_a_healed_hero_is_offered_movement_again():
    game = scene(FRIEND, VILLAIN)
    game("hurt sonja 4; split; end-round")
    assert free(game, "Sonja") == (0, 5, 1)
    game("heal sonja full; end-round")
    assert free(game, "Sonja") == (3, 5, 2)


@pytest.mark.parametrize("taken", ["split", "allocate conan 0 4 0"])
def test_taking_a_shrunken_offer_keeps_the_split_that_was_chosen(taken):
    game = scene(HERO, VILLAIN)
    game("allocate conan 1 6 5; hurt conan 8; end-round", taken, "end-round; heal conan full")
    assert free(game, "Conan") == (1, 6, 5)


def test_a_split_chosen_while_hurt_is_kept_and_fills_out_to_the_usual_shares():
    game = scene(FRIEND, VILLAIN)
    game("hurt sonja 7; allocate sonja 2 1 0; end-round")
    assert free(game, "Sonja") == (2, 1, 0)
    game("heal sonja full")
    assert free(game, "Sonja") == (3, 5, 2)


def test_dice_back_from_magic_are_special_again_after_a_new_split():
    game = scene(HERO, 'name = "Seer", dice = 10, now = { magic = 6 }')
    game("allocate seer 0 4 0; end-round; split; end-round")
    assert free(game, "Seer") == (0, 4, 2)


def test_a_forced_attack_with_no_dice_says_so_in_place_of_odds():
    game = scene(HERO, VILLAIN)
    game("allocate conan 12 0 0; turn conan; force attack dealer")
    assert game.table.guide().odds() == ("Conan has no dice to roll, unless some are burnt.",)


def test_split_takes_several_pools_or_none_of_them():
    game = scene(HERO, 'name = "Dealer", count = 2, dice = 10')
    assert game.refused("split conan 1 1 1 dealer 2 9 9 9").code == "split-too-big"
    assert game.refused("split conan 1 1").code == "bad-split"
    assert game.seat("one", "Conan").refused("split conan 1 1 1 dealer1 1 1 1").code == "not-yours"
    assert free(game, "Conan") == (3, 6, 3)
    game("split conan 2/8/2 bid 1 dealer 2 1 9 0")
    assert (free(game, "Conan"), free(game, "Dealer 2")) == ((2, 8, 2), (1, 9, 0))
