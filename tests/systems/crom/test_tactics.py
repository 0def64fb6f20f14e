"""The foes' turns, played by the tactics in a live game."""

import pytest

from tests.playing import problems_in
from tests.systems.crom.skirmish import FRIEND, GUARDS, HERO, VILLAIN, scene, toml_of

ROAD = 'zones = [{ name = "Gate", inches = { Yard = 2 } }, { name = "Yard", inches = { Keep = 2 } }, { name = "Keep" }]'
RITE = '[summoning]\ncreature = "Elder Horror"\nneeds = {}\nsummoners = {{ Priest = 2 }}\n{}'
PRIEST = 'name = "Priest", dice = "0/0/6", minion = false'


def through(game, who):
    """Plays that foe's turn, and passes over the heroes' questions. Returns all that was said."""
    said = game(f'turn "{who}"; auto')
    while game.table.state.stack:
        said += "\n" + game("auto")
    return said


def test_a_group_closes_and_attacks_at_once_and_stops_for_the_heros_defence():
    game = scene(HERO, f'{GUARDS}, zone = "Yard"', top=ROAD)
    said = game("turn guard1; auto")
    assert "Guard 1 and 2 move for Gate" in said
    assert "Guard 1 and 2 attack Conan, with 2 dice each" in said
    assert game.question.default.line.startswith("defend")
    assert game("defend 0; auto").count("wins") == 2
    assert game["Conan.lost"] >= 4


def test_all_the_foes_play_and_only_their_pools_are_split():
    game = scene(f'{HERO}, zone = "Gate", conditions = ["waiting"]', f'{VILLAIN}, zone = "Keep"', top=ROAD)
    said = game("auto-foes")
    assert "Dealer splits" in said
    assert "Conan splits" not in said
    assert game["Dealer.zone"] == "Gate"


def test_they_stop_at_the_rounds_end_for_the_heroes_to_split():
    game = scene(HERO, VILLAIN)
    game("turn dealer; turn conan; auto-foes")
    game.expect("round=2, turn=null")


def test_standing_orders_defend_a_hero_unasked():
    game = scene(HERO, GUARDS)
    assert "Conan defends with 2 dice each" in game("orders conan defend; turn guard1; auto")
    assert not game.table.state.stack


def test_a_namesakes_number_is_not_taken_for_dice():
    game = scene(HERO, 'from = "Ghost", zone = "Yard"', top=ROAD)
    game("add ghost 3 in Yard")
    said = game("auto")
    for ghost in ("Ghost", "Ghost 2", "Ghost 3", "Ghost 4"):
        assert said.count(f"{ghost} splits") == 1


def test_the_split_form_tells_a_figure_from_its_numbered_namesake():
    game = scene(HERO, 'from = "Ghost"')
    game("add ghost")
    form = next(offer.form for offer in game.table.guide().offers() if offer.form)
    assert "Ghost splits 2/8/0" in game(f"split {form.rows[1].word} 2 8 0 0")


def test_loose_dice_are_not_all_spent_on_the_way():
    game = scene(HERO, 'name = "Cultist", dice = 6, minion = true, count = 2, zone = "Yard"', top=ROAD)
    assert "attack Conan" in through(game, "Cultist 1")


@pytest.mark.parametrize(
    ("power", "friend", "words"),
    [
        ("Fire bolt", "", "casts Fire bolt at Conan"),
        ("Poison bolt", "", "casts Poison bolt at Conan"),
        ("Mesmerizing gaze", "", "turns Mesmerizing gaze on Conan"),
        ("Shield", "", "casts Shield on Dealer"),
        ("Heal", ", now = { dice = 2 }", "casts Heal on Dealer"),
        ("Cure poison", ', conditions = ["poisoned"]', "cast Cure poison on Dealer"),
    ],
)
def test_every_power_is_used(power, friend, words):
    assert words in through(scene(HERO, f'{PRIEST}, powers = ["{power}"]', VILLAIN + friend), "Priest")


def test_an_archer_shoots_from_where_it_stands():
    game = scene(HERO, f'{VILLAIN}, zone = "Keep", items = ["Bow"]', top=ROAD)
    assert "Dealer shoots at Conan" in through(game, "Dealer")
    assert game["Dealer.zone"] == "Keep"


def test_a_foe_drinks_and_puts_out_a_fire():
    game = scene(HERO, f'{PRIEST}, items = ["Wine"], now = {{ dice = 2 }}, conditions = ["burning"]')
    game("set priest special 2")
    said = through(game, "Priest")
    assert "uses the Wine" in said
    assert "tries to put out the fire on Priest" in said


def test_a_summoner_chants_and_keeps_a_third_of_the_pool():
    game = scene(HERO, PRIEST, rest=RITE.format(20, ""))
    through(game, "Priest")
    game.expect("summoning=2, Priest.dice=2")


@pytest.mark.parametrize(("needs", "offered"), [(20, False), (4, True)])
def test_the_victim_is_kept_until_their_death_would_finish_the_summoning(needs, offered):
    victim = 'name = "Ana", side = "heroes", dice = "2/0/0", conditions = ["captive"]'
    game = scene(HERO, PRIEST, victim, rest=RITE.format(needs, 'victim = "Ana"'))
    assert ("tries to sacrifice Ana" in through(game, "Priest")) == offered


def test_the_horror_is_played_though_it_is_neutral_and_strikes_at_random():
    game = scene(HERO, FRIEND, 'from = "Elder Horror"')
    assert "picked at random from 2" in through(game, "Elder Horror")


def test_a_beast_hunts_only_the_side_that_found_it():
    marker = 'markers = [{ figure = "Owlbear" }]'
    game = scene(HERO, f"{VILLAIN}", top=marker)
    game("allocate dealer 0 7 3; turn dealer; take a 0 burn 1; end-round")
    said = through(game, "Owlbear")
    assert "Owlbear attacks Dealer" in said
    assert "attacks Conan" not in said


def test_one_who_holds_a_zone_stays_there():
    aims = 'aims = [{ to = "hold", zone = "Keep", by = "Dealer" }]'
    game = scene(HERO, f'{VILLAIN}, zone = "Keep"', top=f"{ROAD}\n{aims}")
    through(game, "Dealer")
    assert game["Dealer.zone"] == "Keep"


@pytest.mark.parametrize(
    ("aim", "words"),
    [
        ('to = "slay"', 'needs who = "..."'),
        ('to = "free", who = "Nobody"', '"Nobody"'),
        ('to = "reach", zone = "Moon"', '"Moon"'),
        ('to = "fetch", item = "Grail"', '"Grail"'),
        ('to = "search", by = "Nobody"', '"Nobody"'),
    ],
)
def test_a_bad_aim_is_named(aim, words):
    (problem,) = problems_in(toml_of(HERO, VILLAIN, top=f"{ROAD}\naims = [{{ {aim} }}]"))
    assert words in problem
