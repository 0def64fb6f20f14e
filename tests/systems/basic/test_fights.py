import pytest

from encounter_tui.engine.showing.board import board
from tests.playing import Game
from tests.systems.basic.arena import HEAD, arena, block, duel, fighter

HIT = "attack bor; roll 50"
CRITICAL = "attack bor; roll 12"


def pane(game, title):
    (found,) = (each for each in game.table.board().panes if each.title == title)
    return [[cell.text for cell in row.cells] for row in found.rows]


# Turns


def test_the_highest_dex_acts_first_and_equals_in_any_order():
    game = arena(fighter("Slow", dex=8), fighter("Ann", dex=12), fighter("Bor", dex=12), fighter("Fast", dex=16))
    game.expect("turn=Fast")
    assert game.refused("turn slow").code == "out-of-order"
    game("turn bor; next")
    game.expect("turn=Ann")


@pytest.mark.parametrize(("dex", "turn", "round"), [(15, "Bor", 1), (14, "Ann", 2)])
def test_someone_felled_by_an_equal_still_takes_that_rounds_turn(dex, turn, round):
    game = duel(dex=dex)
    game(f"set bor hp 2; {HIT}; damage 1 1; next")
    game.expect(f"Bor.out=true, turn={turn}, round={round}")


def test_equals_can_fell_each_other_but_only_in_that_round():
    game = duel(dex=15)
    game(f"set bor hp 2; set ann hp 2; {HIT}; damage 1 1; next; attack ann; roll 50; damage 1 1; end")
    game.expect("Ann.out=true, Bor.out=true, round=2")
    assert game.refused("next").code == "nobody-waiting"


def test_one_attack_a_turn_unless_forced_or_cancelled():
    game = duel()
    game("attack bor; cancel; attack bor; roll 90; done")
    assert game.refused("attack bor").code == "turn-spent"
    game("force attack bor")
    assert game["pending"]["owner"] == "Ann"


def test_an_ally_may_be_attacked():
    game = arena(fighter("Ann", "heroes", dex=15), fighter("Bor", "heroes"))
    game(f"{HIT}; damage 2 2")
    game.expect("Bor.hp=26")


ROAD = 'zones = [{ name = "Near" }, { name = "Mid", adjacent = ["Near", "Far"] }, { name = "Far" }]\n'


def test_a_blow_steps_into_the_next_zone_and_cancel_steps_back():
    far, mid = fighter("Cid", more='zone = "Far"'), fighter("Bor", more='zone = "Mid"')
    game = arena(ROAD, fighter("Ann", "heroes", dex=15), fighter("Pal", "heroes"), far, mid)
    assert [each.label for each in game.table.guide().prompt("attack").choices] == ["Bor", "Pal", "Cid"]
    assert "Ann moves to Mid." in game("attack bor")
    assert (game["Ann.zone"], game["Ann.reach"]) == ("Mid", ["Bor"])
    game("cancel")
    assert game["Ann.zone"] == "Near"


def test_only_a_missile_reaches_a_zone_further_off():
    game = arena(ROAD, fighter("Ann", dex=15), fighter("Bor", weapon="bow", more='zone = "Far"'))
    assert game.refused("attack bor").code == "out-of-reach"
    assert "riposte" not in game("next; attack ann; roll 50; dodge; roll 1; done")
    game(f"next; move bor; {HIT}")
    assert game.refused("parry").code == "no-parry"


# Tables


@pytest.mark.parametrize(
    ("weapon", "faces", "structure"),
    [
        ("dagger", [4], 15),
        ("short sword", [6], 15),
        ("curved sabre", [10], 15),
        ("long sword", [6, 6], 20),
        ("club", [6], 5),
        ("staff", [6], 5),
        ("war axe", [6, 6], 15),
        ("war hammer", [6, 6], 15),
        ("lance", [6], 10),
        ("spear", [10], 12),
        ("pike", [10], 12),
        ("trident", [10], 15),
    ],
)
def test_each_weapon(weapon, faces, structure):
    game = arena(fighter("Ann", weapon=weapon, dex=15, str=18), fighter("Bor"))
    game(HIT)
    assert game.refused(f"damage {' '.join(str(face + 1) for face in faces)}").code == "bad-face"
    game(f"damage {' '.join(map(str, faces))}")
    assert (game["Bor.hp"], game["Ann.structure"]) == (30 - sum(faces), {weapon: structure})


@pytest.mark.parametrize(("size", "bonus", "structure"), [("small", 5, 20), ("medium", 10, 25), ("great", 15, 30)])
def test_each_shield(size, bonus, structure):
    game = duel(bor=f'shield = "{size}"')
    assert game["Bor.structure"][f"{size} shield"] == structure
    assert "a failure" in game(f"{HIT}; parry with shield; roll {61 + bonus}")
    assert "Bor parries" in game(f"undo; roll {60 + bonus}")


@pytest.mark.parametrize(
    ("armor", "stops"),
    [
        ("soft leather", 1),
        ("rigid leather", 2),
        ("studded leather", 4),
        ("scale", 5),
        ("cuirass", 6),
        ("mail", 7),
        ("plate", 8),
    ],
)
def test_each_armor(armor, stops):
    game = duel(bor=f'armor = "{armor}"')
    game(f"{HIT}; damage 5 5")
    game.expect(f"Bor.hp={20 + stops}, Bor.armor={stops}")


@pytest.mark.parametrize(
    ("face", "place"), list(enumerate(["head", "left arm", "right arm", "trunk", "left leg", "right leg"], 1))
)
def test_each_location(face, place):
    assert f"2 damage in the {place}" in duel()(f"{HIT}; location {face}; damage 1 1")


@pytest.mark.parametrize(("place", "chance"), [("head", 40), ("vital", 40), ("left arm", 50), ("trunk", 60)])
def test_aiming(place, chance):
    game = duel()
    assert "misses" in game(f"attack bor at {place}; roll {chance + 1}")
    assert f"in the {place}" in game(f"undo action; attack bor; aim {place}; roll {chance}; damage 1 1")


# Damage and wear


def test_a_critical_doubles_and_then_takes_a_point_of_armor():
    game = duel(bor='armor = "scale"')
    game(f"{CRITICAL}; damage 3 4")
    game.expect("Bor.hp=21, Bor.armor=4")


def test_armor_never_heals_and_hit_points_stop_at_nothing():
    game = duel(bor='armor = "plate"')
    game(f"{HIT}; damage 1 1; done")
    game.expect("Bor.hp=30")
    game("hurt bor 10; hurt bor 3 direct")
    game.expect("Bor.hp=25")
    game("hurt bor 99")
    game.expect("Bor.hp=0, Bor.out=true")
    game("set bor hp 4")
    game.expect("Bor.out=false")


@pytest.mark.parametrize(
    ("lines", "sword", "shield"),
    [
        (f"{CRITICAL}; parry; roll 50", 19, 25),
        (f"{CRITICAL}; parry with shield; roll 50", 20, 24),
        (f"{CRITICAL}; dodge; roll 50", 20, 25),
        (f"{HIT}; parry; roll 50", 20, 25),
    ],
)
def test_a_critical_wears_what_parries_it(lines, sword, shield):
    game = duel(bor='shield = "medium"\narmor = "scale"')
    game(f"{lines}; done")
    assert game["Bor.structure"] == {"long sword": sword, "medium shield": shield}
    game.expect("Bor.hp=30, Bor.armor=5")


def test_a_weapon_breaks_at_nothing_and_leaves_fists():
    game = duel()
    assert "long sword breaks" in game(f"set bor long sword structure 1; {CRITICAL}; parry; roll 50; next")
    assert game.refused("attack ann with sword").code == "broken"
    assert "with fists" in game("attack ann; roll 90; next; attack bor; roll 50")
    assert game.refused("parry").code == "broken"
    assert "parries with dagger" in game("equip bor dagger; set bor dagger 50; parry; roll 50")


def test_a_wrong_count_of_dice_is_refused_and_a_total_may_be_called():
    game = duel()
    game(CRITICAL)
    assert "2 dice (2d6), not 1" in game.refused("damage 7").message
    game("damage 7d")
    game.expect("Bor.hp=16")


def test_cancel_takes_back_the_blow_and_the_defence():
    game = duel(bor='armor = "scale"')
    before = game.state
    game(f"{CRITICAL}; dodge; roll 90; damage 6 6; cancel")
    assert game.state == before


# Defences and ripostes


def test_each_later_defence_is_thirty_lower_until_the_round_ends():
    game = duel(skill=90)
    for shown, defence, chance in (("0", "parry", 90), ("-30", "dodge", 30), ("-60", "parry", 30)):
        assert pane(game, "Reactions")[1][:2] == ["Bor", shown]
        assert "a failure" in game(f"force {HIT}; {defence}; roll {chance + 1}")
        assert "a success" in game(f"undo; roll {chance}; done")
    assert pane(game, "Reactions")[1] == ["Bor", "-90", "0%", "0%"]
    game("end-round")
    assert pane(game, "Reactions")[1] == ["Bor", "0", "90%", "60%"]


def test_one_defence_an_attack_and_only_after_a_hit():
    game = duel()
    game("attack bor")
    assert game.refused("dodge").code == "not-now"
    game("roll 50; parry; roll 90")
    assert "One defence" in game.refused("dodge").message


def test_no_defence_keeps_the_next_at_full_chance():
    game = duel()
    game(f"{HIT}; no-defence; damage 1 1")
    game.expect("Bor.defences=0")


def test_enter_takes_the_best_defence():
    game = duel(skill=40, bor='shield = "great"')
    game(HIT)
    assert game.question.default.label == "Shield and roll"
    assert "parries with great shield" in game("roll 75")


@pytest.mark.parametrize(
    ("shield", "option", "defence", "earned"),
    [
        ("small", "small", "dodge; roll 12", True),
        ("small", "small", "dodge; roll 13", False),
        ("small", "small", "parry; roll 12", True),
        ("small", "any", "parry; roll 13", False),
        ("small", "small", "parry with shield; roll 65", True),
        ("small", "small", "parry with shield; roll 66", False),
        ("medium", "small", "parry with shield; roll 14", True),
        ("medium", "small", "parry with shield; roll 15", False),
        ("medium", "any", "parry with shield; roll 15", True),
    ],
)
def test_what_earns_a_riposte(shield, option, defence, earned):
    game = duel(bor=f'shield = "{shield}"')
    game(f"option shield_riposte {option}; {HIT}; {defence}; done")
    if earned:
        assert game.table.guide().offers()[0].line == "riposte"
        assert "Bor ripostes against Ann" in game("riposte")
    else:
        assert game.refused("riposte").code == "no-riposte"


def test_ripostes_chain_and_cannot_be_parried():
    game = duel()
    game(f"{HIT}; dodge; roll 1; riposte; roll 50")
    assert game.refused("parry").code == "no-parry"
    game("dodge; roll 1; riposte; roll 50; dodge; roll 31; damage 2 2; done")
    game.expect("Bor.hp=26, Bor.defences=2, Ann.defences=1, turn=Ann")
    assert game.refused("riposte").code == "no-riposte"
    assert "Bor attacks" in game("next; attack ann")


def test_a_riposte_lapses_with_the_turn():
    game = duel()
    game(f"{HIT}; dodge; roll 1; next")
    assert game.refused("riposte").code == "not-now"


def test_the_odds_of_a_blow():
    # 60% x 40% lands. A fifth of those double 1d4: 0.24 x (0.8 x 2.5 + 0.2 x 5) = 0.72; 8 fells, 0.048 / 4.
    game = arena(fighter("Ann", weapon="dagger", dex=15), fighter("Bor"))
    assert "it lands 24%: 0.7 damage on average, and fells 1%." in game("set bor hp 8; attack bor; odds")


@pytest.mark.parametrize("name", ["duel-of-champions", "temple-of-the-coil"])
def test_enter_alone_carries_a_bundled_fight_to_its_end(name):
    game = Game(name)
    for _ in range(300):
        able = game.table.state.able()
        if len({who.side for who in able}) < 2:
            return
        game("next")
        acting = game.table.state.acting
        enemy = next((who for who in game.table.state.able() if who.side != acting.side), acting)
        game(f"force attack {enemy.ref}")
        while game.question:
            game(game.question.default.line)
    pytest.fail("nobody won")


def test_a_fumble_is_left_to_the_gm():
    game = duel()
    assert "Ann fumbles" in game("attack bor; roll 96; done; drop ann sword")
    assert game["Ann.structure"] == {}


def test_a_renamed_weapon_keeps_its_skill():
    own = 'skills = { longsword = 70 }\nweapons = [{ name = "Grief", from = "long sword", structure = 40 }]'
    game = Game(HEAD + block("Ann", dex=15, more=own) + block("Bor"))
    assert "Succeeds 70%" in game("next; attack bor with grief; odds")


def test_leaving_calls_off_a_blow_unless_it_has_landed():
    game = duel()
    assert "-20% head" in game("attack bor at head; why")
    game("roll 30; away bor")
    assert game["pending"] is None
    game(f"back bor; {HIT}; damage 3 3; away bor")
    assert game["Bor.hp"] == 24


def test_the_fight_is_not_called_over_before_the_felled_has_struck_back():
    game = duel(dex=15)
    game(f"set bor hp 2; {HIT}; damage 1 1; done")
    for line in ("next", "attack ann; roll 90; done; end"):
        assert not board(game.table.system, game.table.state, gm=True).decided
        game(line)
    assert board(game.table.system, game.table.state, gm=True).decided
