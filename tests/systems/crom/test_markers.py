import pytest

from tests.systems.crom.skirmish import FRIEND, HERO, VILLAIN, free, scene


def marked(*markers, top="", seed=1):
    return scene(
        HERO, FRIEND, VILLAIN, top=f"{top}\nmarkers = [{', '.join(f'{{ {each} }}' for each in markers)}]", seed=seed
    )


def test_taking_a_marker_is_a_simple_action_in_its_zone():
    game = marked('item = "Wine", zone = "B"', top='zones = [{ name = "A", adjacent = ["B"] }, { name = "B" }]')
    game("turn conan")
    assert game.refused("take a 1").code == "out-of-reach"
    game("place conan b; take a 1; roll 5")
    assert game["markers"] == 1
    game("take marker a 2; roll 5 1")
    game.expect("markers=0, Conan.items has Wine")


def test_players_see_where_a_marker_lies_and_not_what_it_is():
    game = marked('figure = "Owlbear"', 'item = "Wine", face_up = true')
    player = game.seat("one", "Conan")
    game("turn conan")
    guide = player.table.guide()
    seen = (
        player.state,
        player.table.board(),
        guide.prompt("take"),
        guide.complete("take a 1 as "),
        player.refused("take a 1 as x").message,
    )
    assert "Owlbear" not in str(seen)
    assert "Wine" in str(player.table.board())
    assert "Owlbear" in str(game.table.board())


def test_shuffled_markers_fall_every_way_and_the_one_held_back_is_found_last():
    firsts = set()
    for seed in range(10):
        game = marked(
            'name = "Lever", last = true',
            'item = "Wine"',
            'item = "Fruit"',
            top="options = { shuffle-markers = true }",
            seed=seed,
        )
        game("turn conan")
        finds = [game(f"take {letter} 1; roll 6").rpartition("finds: ")[2] for letter in "abc"]
        assert (sorted(finds), finds[2]) == (["Fruit.", "Lever.", "Wine."], "Lever.")
        firsts.add(finds[0])
    assert len(firsts) == 2


def test_a_real_marker_is_named_as_it_is_turned():
    game = marked('item = "Wine"', 'item = "Horse"')
    game("turn conan; take a 1 as horse; roll 6")
    assert (game["Conan.items"], game["lying"]) == (["Horse"], {"Marker B": {"zone": None, "find": "Wine"}})


def test_a_wandering_beast_attacks_the_side_that_found_it():
    game = marked('figure = "Owlbear"', 'figure = "Grey ape", count = 2')
    game("allocate dealer 0 9 1; turn conan; take a 1; roll 6; turn dealer; take b 1; roll 6; end-round; turn owlbear")
    assert game.refused("attack dealer 1").code == "bad-target"
    game("attack conan 1; cancel; turn ape2")
    assert game.refused("attack conan 1").code == "bad-target"
    assert "Grey ape 2 attacks Dealer" in game("attack dealer 1")


@pytest.mark.parametrize("trap", ["Scorpion", "Snake"])
def test_a_trap_deals_a_hit_and_poisons(trap):
    game = marked(f'item = "{trap}"')
    game("turn conan; take a 1; roll 6")
    game.expect("Conan.dice=11, Conan.conditions has poisoned, Conan.items=[]")


def test_the_lotus_finder_sleeps_until_woken():
    game = marked('item = "Black lotus"')
    game("turn conan; take a 1; roll 6")
    assert game.refused("move 1").code == "unable"
    game("end-round; turn dealer; attack conan 1")
    assert game.refused("defend 1").code == "unable"
    game("cancel")
    assert game.refused("turn conan").code == "unable"
    game("turn sonja; wake conan 2; roll 3 3; turn conan")


@pytest.mark.parametrize("item", ["Wine", "Fruit"])
def test_wine_gives_four_dice_back_once_for_nothing_and_they_can_be_used_at_once(item):
    game = scene(f'{HERO}, items = ["{item}"], now = {{ dice = 7 }}', VILLAIN)
    game("allocate conan 0 7 0")
    assert game.refused(f"use {item}").code in ("not-now", "unknown-name")
    game(f"turn conan; use {item}; attack dealer 11")
    game.expect("Conan.dice=11, Conan.items=[]")


@pytest.mark.parametrize(
    ("item", "most", "too_many"),
    [
        ("Horse", "move 5", "move 6"),
        ("Atlantean sword", "attack dealer 9", "attack dealer 10"),
        ("Riches", "attack dealer 7", "attack dealer 8"),
    ],
)
def test_an_items_dice_can_be_used_at_once(item, most, too_many):
    game = scene(HERO, VILLAIN)
    game(f"turn conan; grant conan {item}")
    assert game.refused(too_many).code == "dice-short"
    game(most)


def test_mail_adds_two_dice_in_defence_only():
    game = scene(f'{HERO}, items = ["Ancient mail"]', VILLAIN)
    game("turn conan")
    assert game.refused("attack dealer 7").code == "dice-short"
    game("turn dealer; attack conan 1; defend 3")
    assert free(game, "Conan")[1] == 5


def test_a_file_can_change_an_items_numbers():
    game = scene(f'{HERO}, items = ["Wine"]', top='items = [{ name = "Wine", from = "Wine", heals = 2 }]')
    game("hurt conan 5; turn conan; use wine")
    assert game["Conan.dice"] == 9


def test_only_one_hero_holds_the_favour():
    game = scene(HERO, FRIEND)
    game("grant sonja favour; grant conan wine")
    game.expect("Sonja.dice=11")
    assert game.refused("give favour to conan by sonja").code == "item-bound"
    game("hurt sonja 10; grant conan favour")
    game.expect("Sonja.dice=1, Sonja.items=[], Conan.dice=13")


def test_a_sword_that_changes_hands_has_only_its_unused_dice():
    game = scene(f'{HERO}, items = ["Atlantean sword"]', FRIEND, VILLAIN)
    game("turn conan; attack dealer 2; roll 1 1; give sword to sonja; turn sonja")
    assert "6 combat dice free" in game.refused("attack dealer 7").message


def test_taking_an_item_from_the_dead_is_a_simple_action():
    game = scene(HERO, f'{VILLAIN}, items = ["Horse"]')
    game("turn conan")
    assert game.refused("loot dealer horse 1").code == "not-now"
    game("hurt dealer 10; loot dealer horse 1; roll 6")
    assert (game["Conan.items"], game["Dealer.items"]) == (["Horse"], [])


def test_a_real_marker_cannot_turn_out_to_be_one_that_lies_face_up():
    lying = 'markers = [{ item = "Wine" }, { item = "Horse" }, { item = "Bow", face_up = true }]'
    game = scene(HERO, top=lying)
    game("turn conan")
    assert [each.label for each in game.table.guide().prompt("take a").choices] == ["Horse", "Wine"]
    assert game.refused("take a 1 as Bow").code == game.refused("take c 1 as Wine").code == "unknown-name"
    assert "finds: Bow" in game("take c 1 as Bow; roll 6")


def test_a_foe_cannot_name_what_only_a_hero_finds():
    lying = 'markers = [{ item = "Wine" }, { name = "Lever", last = true, heroes_only = true }]'
    game = scene(HERO, 'name = "Ogre", dice = "2/2/2"', top=lying)
    game("turn ogre")
    assert game.refused("take a 1 as Lever").code == "bad-target"
