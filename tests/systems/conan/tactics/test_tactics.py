"""The tactics, seen through `auto` in a live game."""

import pytest

from tests.playing import Game

SKILLS = 'melee = "{tn}", parry = "10/1", ranged_weapons = "{tn}", acrobatics = "10/1", athletics = "20/0"'
SWORD = '{ name = "Sword", reach = 2, damage = 4 }'
BOW = '{ name = "Bow", range = "medium", damage = 4 }'
SURE = "20/0"
"""Every die is one success, so 2d20 pass D1 with 1 Momentum."""


def person(name, zone="A", *more, tn=SURE, attacks=SWORD, vigor=12):
    side = "heroes" if name in ("Amra", "Belit") else "foes"
    return (
        f'[[combatants]]\nname = "{name}"\nside = "{side}"\nzone = "{zone}"\nvigor = {vigor}\nresolve = 9\n'
        f"skills = {{ {SKILLS.format(tn=tn)} }}\nattacks = [{attacks}]\n" + "".join(f"{line}\n" for line in more)
    )


def game_of(*people, doom=0, seed=1):
    """Zones A to E lie in a row. The heroes have had their turns."""
    row = "".join(f'[[zones]]\nname = "{a}"\nadjacent = ["{b}"]\n' for a, b in zip("ABCD", "BCDE", strict=True))
    game = Game(f'system = "conan"\ndoom = {doom}\n{row}[[zones]]\nname = "E"\n{"".join(people)}', seed=seed)
    for who in game.table.state.able():
        if who.hero:
            game(f"turn {who.name}")
    return game


def test_a_foe_closes_attacks_and_stops_for_the_heros_reaction():
    game = game_of(person("Amra"), person("Guard", "B"))
    said = game("auto")
    assert "Guard moves into Reach of Amra" in said
    assert "Guard attacks Amra with Sword" in said
    assert "defend" in game.choices
    assert (game["turn"], game["Amra.vigor"]) == ("Guard", 12)


def test_given_again_it_goes_on_and_ends_the_turn():
    game = game_of(person("Amra"), person("Guard"), person("Thug"))
    assert "Guard hits Amra" in game("auto; auto")
    assert (game["turn"], game["pending"], game["round"]) == (None, None, 1)
    assert "Thug attacks Amra" in game("auto")


def test_it_does_not_stop_for_someone_who_has_no_choice():
    game = game_of(person("Amra", "A", 'tier = "minion"'), person("Guard"))
    assert "Guard hits Amra" in game("auto")
    assert game["pending"] is None


def test_one_undo_takes_back_a_press_and_one_undo_action_the_turn():
    game = game_of(person("Amra"), person("Guard", "B"), doom=5)
    before = game.table.state
    game("auto; undo")
    assert game.table.state == before
    game("auto; defend; auto")
    while game["pending"]:
        game("auto")
    game("undo action")
    assert game.table.state == before


def test_cancel_refunds_the_attack_and_leaves_the_move():
    game = game_of(person("Amra"), person("Guard", "B"), doom=5)
    game("auto")
    assert game["doom"] == 4
    game("cancel")
    assert (game["doom"], game["turn"], game["Guard.zone"]) == (5, "Guard", "A")


def test_it_never_plays_a_hero_and_no_player_may_give_it():
    game = Game("first-fight")
    assert "Brenna is next" in game.refused("auto").message
    game("next; next; next")
    assert game.seat("ana", "Brenna").refused("auto").code == "not-yours"


def test_it_waits_for_real_dice():
    game = game_of(person("Amra", "A", 'rolls = "table"'), person("Guard"))
    game("auto; defend; auto")
    assert game.refused("auto").code == "table-rolls"
    assert "Guard hits Amra" in game("roll vs 0s; auto")


def test_it_stops_where_armor_could_be_given_up():
    game = game_of(person("Amra", "A", "armor = 1"), person("Guard"))
    game("auto; roll 5 5; damage 1 1 2 1")
    # 5 damage less 1 Armor is one short of a Wound, and the test left 1 Momentum.
    assert "Bonus Damage" in game("auto")
    assert "sacrifice armor" in game.choices
    game("sacrifice armor; auto")
    assert (game["Amra.vigor"], game["Amra.wounds"]) == (7, 0)


@pytest.mark.parametrize(
    ("armor", "faces", "doom", "vigor", "left"),
    [
        (0, "2 2 1 3", 0, 7, 1),  # a Wound already, so the Momentum is banked
        (2, "2 2 1 3", 0, 7, 0),  # Penetration gives 2 for 1
        (0, "1 1 3 3", 5, 7, 2),  # one die, then 1 Momentum and 2 Doom for the 3 that are missing
    ],
)
def test_momentum_is_spent_only_to_reach_a_harm(armor, faces, doom, vigor, left):
    game = game_of(person("Amra", "A", f"armor = {armor}"), person("Guard"), doom=doom)
    game("auto; roll 2s", f"damage {faces}")
    while game["pending"]:
        game("auto")
    assert (game["Amra.vigor"], game["doom"]) == (vigor, left)


@pytest.mark.parametrize(
    ("tier", "doom", "left"), [("minion", 9, 9), ("toughened", 9, 8), ("nemesis", 9, 7), ("nemesis", 3, 2)]
)
def test_dice_are_bought_by_tier_and_two_doom_are_kept(tier, doom, left):
    game = game_of(person("Amra"), person("Guard", "A", f'tier = "{tier}"'), doom=doom)
    game("auto")
    assert game["doom"] == left


@pytest.mark.parametrize(
    ("attacks", "zone", "ends_in", "weapon"),
    [
        (SWORD, "C", "A", None),
        (SWORD, "D", "A", None),
        (SWORD, "E", "B", None),
        (BOW, "B", "B", "Bow"),
        (BOW, "C", "B", "Bow"),
        (f"{BOW}, {SWORD}", "A", "A", "Sword"),
    ],
)
def test_range_decides_the_move_and_the_weapon(attacks, zone, ends_in, weapon):
    game = game_of(person("Amra"), person("Guard", zone, attacks=attacks, tn="12/1"))
    said = game("auto")
    assert game["Guard.zone"] == ends_in
    assert f"with {weapon}" in said if weapon else "attacks" not in said


def test_the_target_is_the_nearest_and_then_the_most_harmed():
    hurt = person("Belit", "A", "now = { wounds = 1 }")
    assert "attacks Belit" in game_of(person("Amra"), hurt, person("Guard"))("auto")
    assert "attacks Amra" in game_of(person("Amra", "B"), hurt, person("Guard", "B"))("auto")


def test_equal_targets_are_drawn_by_lot():
    people = person("Amra"), person("Belit"), person("Guard")
    assert {"attacks Amra" in game_of(*people, seed=seed)("auto") for seed in range(12)} == {True, False}


def test_a_prone_foe_stands_and_a_grappled_one_struggles():
    game = game_of(person("Amra"), person("Guard"))
    assert "Guard is no longer Prone" in game("condition Guard prone; auto")
    game("done; next; condition Guard grappled 1; auto")
    assert "retaliate Amra" in game.choices
    assert "Guard is no longer Grappled" in game("auto")


def test_a_staggered_foe_with_no_doom_loses_its_action():
    game = game_of(person("Amra"), person("Guard"))
    assert "Guard holds back" in game("condition Guard staggered; auto")


def test_a_hidden_foe_lies_in_wait_unseen_and_is_revealed_by_attacking():
    game = game_of(person("Amra"), person("Lurker", "D", "hidden = true"), person("Guard", "E"))
    assert "Lurker lies in wait" in game("auto")
    assert "Lurker" not in game.table.markdown(players=True)
    game("auto; next; place Amra D; auto")
    assert "Lurker attacks Amra" in game.table.markdown(players=True)


def test_a_made_up_foe_attacks_and_the_missing_skill_is_asked_for():
    game = game_of(person("Amra"))
    assert "Bravo attacks Amra with Weapon" in game("create Bravo damage=4; auto")
    assert game.refused("auto").code == "unknown-stat"


def ship(name, side, zone, marines, *more):
    return (
        f'[[ships]]\nname = "{name}"\nside = "{side}"\nzone = "{zone}"\nstructure = 30\nbreaks = 9\ncrew = 20\n'
        f'skills = {{ command = "{SURE}", sailing = "{SURE}", observation = "{SURE}", ranged_weapons = "{SURE}" }}\n'
        'stations = [{ role = "helmsman" }, { role = "lookout" }, '
        f'{{ role = "marines", support = {marines} }}]\n' + "".join(f"{line}\n" for line in more)
    )


@pytest.mark.parametrize(
    ("zone", "marines", "more", "deed", "answer"),
    [
        ("C", 3, "", "Raider boards Cog", None),
        ("C", 1, "", "at Cog: Flaming arrows", "evade"),
        ("A", 1, 'qualities = ["Ram"]', "Raider rams Cog", "evade"),
        ("D", 1, 'engines = [{ name = "Ballista", range = "medium", damage = 5 }]', "at Cog: Ballista", "evade"),
    ],
)
def test_a_ship_banks_closes_and_attacks(zone, marines, more, deed, answer):
    game = game_of(ship("Cog", "heroes", "A", 1), ship("Raider", "foes", zone, marines, more))
    said = game("auto")
    assert "calls a heading" in said
    assert deed in said
    assert game["Raider.zone"] == ("B" if zone == "D" else "A")
    assert answer in game.choices if answer else "buy 1 doom for Cog" in game.choices


def test_a_ships_turn_is_one_action_however_often_it_stops():
    game = game_of(ship("Cog", "heroes", "A", 1), ship("Raider", "foes", "A", 1, 'qualities = ["Ram"]'))
    before = game.table.state
    assert "Flaming arrows" in game("auto; auto")
    game("auto; undo action")
    assert game.table.state == before
