import pytest

from encounter_tui.store.library import Library
from tests.systems.basic.arena import arena, block, fighter

ROUND = "end-round"


def coven(spell, *, bor="", ann=""):
    """Mag's turn: 20 HP, POW 16. Ann is her friend; Bor is a foe in plate. Each has 30 HP and POW 10."""
    mag = block("Mag", "heroes", dex=18, pow=16, con=20, siz=20, more=f"spells = [{spell}]")
    return arena(mag, fighter("Ann", "heroes", dex=12, more=ann), fighter("Bor", more=f'armor = "plate"\n{bor}'))


def knowing(*names, **others):
    return coven(", ".join(f'"{name}"' for name in names), **others)


def chance(game, test):
    return int(game(f"test {test}; odds; cancel").split("Succeeds ")[1].split("%")[0])


COSTS = {
    "Black Cloud of Nergal": ("sight", "1-5", 0),
    "Icy Touch": ("touch", 2, 0),
    "Lightning of Set": ("sight", 3, 0),
    "Chains of Set": ("sight", 5, 0),
    "Serpent's Bite": ("touch", 2, 0),
    "Terror of the Serpent": ("sight", 5, 0),
    "Seduction of Set": ("sight", 5, 0),
    "Darkness of the Serpent God": ("sight", "1-5", 0),
    "Skin of the Serpent": ("touch", 6, 0),
    "Servants of Set": ("sight", 10, 0),
    "Children of Set": ("sight", 10, 1),
    "Blessing": ("touch", "1-3", 0),
    "Cure": ("touch", "1-16", 0),
    "Heal": ("touch", "1-16", 0),
    "Resurrection": ("touch", 0, 1),
    "Fire of Mitra": ("sight", 2, 0),
    "Aura of Mitra": ("touch", 1, 0),
    "Symbol of Mitra": ("touch", 5, 0),
    "Detect Evil": ("sight", 3, 0),
    "Brazier Within": ("sight", 5, 1),
    "Madness of the Ancients": ("sight", 6, 0),
    "Call of the Wild": ("sight", 5, 0),
}


def test_the_library_has_the_twenty_two():
    assert set(Library("basic").entries("spells")) == set(COSTS)


@pytest.mark.parametrize("name", COSTS)
def test_the_range_and_cost_of_each_and_that_it_takes_the_turn(name):
    reach, cost, power = COSTS[name]
    most = int(str(cost).split("-")[-1])
    game = knowing(name)
    game("zone Here; zone Between; zone There; place bor there; condition bor poisoned")
    game("hurt bor 99" if name == "Resurrection" else "")
    on = "mag" if name == "Skin of the Serpent" else "bor"
    line = f'cast "{name}" on {on} for {most}'
    if reach == "touch" and on == "bor":
        assert game.refused(line).code == "out-of-reach"
        game("move bor")
    assert game.refused(f'cast "{name}" on {on} for {most + 1}').code in ("wrong-cost", "mp-short")
    before = game.state
    game(f"{line}; cancel")
    assert game.state == before
    game(f"{line}; done")
    assert (game["Mag.mp"], game["Mag.characteristics"]["pow"]) == (min(16 - most, 16 - power), 16 - power)
    assert game.refused("attack ann").code == "turn-spent"


def test_a_spell_must_be_known_and_paid_for():
    game = knowing("Icy Touch")
    assert game.refused("cast lightning on bor").code == "unknown-spell"
    assert game.refused("cast icy").code == "missing-argument"
    game("set mag mp 1")
    assert "costs 2 MP, and Mag has 1" in game.refused("cast icy on bor").message
    game("learn mag lightning; force cast lightning on bor; damage 1 1")
    game.expect("Mag.mp=0, Bor.hp=28")


def test_force_lets_someone_cast_who_knows_no_spells():
    game = knowing("Heal")
    game("next")
    assert game.refused("cast icy touch on bor").code == "unknown-spell"
    game("force cast icy touch on bor; damage 4; done")
    game.expect("Ann.mp=8, Bor.hp=26")


def test_typing_the_fires_damage_says_that_its_target_is_evil():
    game = knowing("Fire of Mitra")
    assert "Bor is evil." in game("cast fire on bor; damage 3 4; done")
    game.expect("Bor.hp=23")


def test_a_second_cloud_leaves_the_first_where_it_is():
    game = knowing("Black Cloud of Nergal")
    game(f"cast cloud; inside bor; done; {ROUND}; next; cast cloud; inside ann; done")
    game.expect("Bor.conditions has choking, Ann.conditions has choking")
    game('dispel "black cloud of nergal 2"')
    game.expect("Bor.conditions has choking, Ann.conditions lacks choking")


# Set


def test_black_cloud_hurts_those_in_it_who_fail_for_five_rounds():
    game = knowing("Black Cloud of Nergal", bor='rolls = "table"')
    game("cast black cloud for 3; inside bor; done")
    game.expect("Bor.hp=30, Mag.mp=13, Ann.conditions lacks choking")
    game(f"{ROUND}; roll 30")
    game.expect("Bor.hp=30, pending=null")
    for _ in range(4):
        game(f"{ROUND}; roll 31; damage 4")
    game.expect("Bor.hp=14, Bor.conditions lacks choking")
    game(ROUND)
    game.expect("pending=null")
    assert game.refused("dispel cloud").code == "unknown-name"


def test_people_walk_in_and_out_of_a_cloud_until_it_is_blown_away():
    game = knowing("Black Cloud of Nergal")
    game(f"set ann con 0; cast black on bor; done; {ROUND}; area cloud ann; {ROUND}")
    game.expect("Bor.conditions lacks choking, Ann.conditions has choking, pending=null")
    assert game.table.state.combatants["c2"].condition("choking").rounds == 3
    game("dispel cloud")
    game.expect("Ann.conditions lacks choking")


def test_the_app_rolls_a_cloud_before_the_next_round_begins():
    game = knowing("Black Cloud of Nergal")
    said = game("set ann con 0; cast black on ann; done; end-round")
    assert said.index("from Black Cloud") < said.index("Round 2")
    assert 26 <= game["Ann.hp"] <= 29


def test_cancelling_a_round_end_roll_leaves_the_round_ended():
    game = knowing("Black Cloud of Nergal", bor='rolls = "table"')
    game("cast black on bor; done; next; next; next; cancel")
    game.expect("round=2, turn=null, Bor.hp=30")


def test_icy_touch_ignores_armor():
    game = knowing("Icy Touch")
    game("cast icy touch on bor; damage 6; done")
    game.expect("Bor.hp=24")


@pytest.mark.parametrize(
    ("answer", "hp", "defences"),
    [("dodge; roll 50; damage 4", 26, 1), ("dodge; roll 51; damage 6 6", 18, 1), ("damage 6 5", 19, 0)],
)
def test_lightning_does_less_if_dodged(answer, hp, defences):
    game = knowing("Lightning of Set")
    game("cast lightning on bor")
    assert game.refused("parry").code == "no-parry"
    game(f"{answer}; done")
    game.expect(f"Bor.hp={hp}, Bor.defences={defences}")


def test_chains_hold_for_five_rounds():
    game = knowing("Chains of Set")
    game("cast chains on bor; next; attack bor; roll 50")
    assert game.refused("dodge").code == "held"
    game("next")
    assert game.refused("attack ann").code == "held"
    game(*[ROUND] * 4)
    game.expect("Bor.conditions has held")
    game(ROUND)
    game.expect("Bor.conditions lacks held")


def test_a_struggle_is_str_against_the_casters_pow():
    game = knowing("Chains of Set")
    game("cast chains on bor; next; next; struggle; damage 4; roll 21; done")
    game.expect("Bor.hp=26, Bor.conditions has held, Mag.mp=11")
    game("undo; undo; roll 20; damage 3; done")
    game.expect("Bor.hp=26, Bor.conditions lacks held, Mag.mp=8, Mag.hp=19")
    assert game.refused("attack ann").code == "turn-spent"


def test_serpents_bite_poisons_until_dead():
    game = knowing("Serpent's Bite")
    game(f"set bor hp 5; cast serpent on bor; damage 3; {ROUND}")
    game.expect("Bor.hp=1, Bor.conditions has poisoned")
    game(ROUND)
    game.expect("Bor.hp=0, Bor.dead=true, Bor.out=true")


def test_terror_lasts_for_days():
    game = knowing("Terror of the Serpent")
    assert "Bor resists" in game("cast terror on bor; roll 81")
    game("undo; roll 80; damage 7; sunrise 6")
    game.expect("Bor.conditions has mad")
    game("sunrise")
    game.expect("Bor.conditions lacks mad")


def test_seduction_can_be_tried_again_and_lasts_five_rounds():
    game = knowing("Seduction of Set")
    game(f"cast seduction on bor; roll 81; {ROUND}; next; cast seduction on bor; roll 80", *[ROUND] * 4)
    game.expect("Bor.conditions has seduced, Mag.mp=6")
    game(ROUND)
    game.expect("Bor.conditions lacks seduced")


def test_darkness_hampers_the_enemies_in_it():
    game = knowing("Darkness of the Serpent God")
    game("set bor alertness 50; set bor command 50; cast darkness for 2; done")
    assert [chance(game, f"bor {skill}") for skill in ("alertness", "command", "climb", "long sword")] == [
        30,
        50,
        30,
        40,
    ]
    assert chance(game, "ann climb") == 50
    game(*[ROUND] * 5)
    assert chance(game, "bor alertness") == 50


def test_skin_of_the_serpent_takes_its_time_and_lasts_a_day():
    game = knowing("Skin of the Serpent")
    game("cast skin; postpone")
    assert game["Mag.characteristics"]["dex"] == 18
    game("complete; end-round; turn mag")
    assert game["Mag.characteristics"]["dex"] == 23
    assert "with bite" in game("set bor armor 0; attack bor; roll 50; damage 6; end-round")
    game.expect("Bor.hp=23, Bor.conditions has poisoned")
    game("sunrise")
    assert game["Mag.characteristics"]["dex"] == 18


def test_servants_join_the_order_until_sunrise():
    game = knowing("Servants of Set")
    game("set bor dex 9; set bor armor 0; cast servants; next; next")
    game.expect("turn=Bor, Servant of Set 1.side=heroes, Servant of Set 2.hp=10")
    assert chance(game, '"servant of set 1" alertness') == 65
    assert "misses" in game("next; attack bor; roll 41")
    game(f"undo; roll 40; damage 6; {ROUND}; next; next; next")
    game.expect("turn=Servant of Set 1, Bor.hp=24")
    game("sunrise")
    assert list(game["combatants"]) == ["Mag", "Ann", "Bor"]


@pytest.mark.parametrize(("roll", "side"), [(45, "heroes"), (46, "neutral")])
def test_a_child_of_set_obeys_only_after_pow_against_pow(roll, side):
    game = knowing("Children of Set")
    game(f"cast children; roll {roll}; done; sunrise")
    game.expect(f"Child of Set.side={side}, Child of Set.hp=20, Mag.max_mp=15")


def test_its_venom_kills_in_five_rounds_however_often_it_strikes():
    game = knowing("Children of Set")
    claw = "force turn child; attack ann; roll 70; damage 1 1"
    game(f"cast children; roll 1; {claw}; end-round; {claw}", *[ROUND] * 3)
    game.expect("Ann.hp=26, Ann.conditions has envenomed, round=5")
    game(ROUND)
    game.expect("Ann.dead=true, Ann.hp=0")


# Mitra


@pytest.mark.parametrize("points", [1, 2, 3])
def test_blessing_helps_all_skills_for_a_day_or_until_lifted(points):
    game = knowing("Blessing")
    game(f"cast blessing on ann for {points}; done")
    assert [chance(game, f"ann {test}") for test in ("climb", "alchemy", "luck")] == [50 + 5 * points, 5 * points, 50]
    for ending in ("lift ann blessed", "undo action; sunrise"):
        game(ending)
        game.expect("Ann.conditions lacks blessed")


@pytest.mark.parametrize(("ailment", "needs"), [("poisoned", 70), ("diseased 18", 40), ("envenomed", 70)])
def test_cure_is_pow_against_the_virulence(ailment, needs):
    game = knowing("Cure")
    assert game.refused("cast cure on ann").code == "nothing-to-cure"
    game(f"condition ann {ailment}; cast cure on ann; roll {needs + 1}")
    assert game["Ann.conditions"]
    game(f"undo; roll {needs}")
    assert not game["Ann.conditions"]


def test_heal_stops_at_the_maximum_and_raises_the_fallen_but_not_the_dead():
    game = knowing("Heal")
    game(f"hurt ann 3; cast heal on ann for 5; {ROUND}; next")
    game.expect("Ann.hp=30, Mag.mp=11")
    game(f"hurt ann 99; cast heal on ann for 2; {ROUND}; next")
    game.expect("Ann.hp=2, Ann.out=false")
    game("set ann dead true")
    assert game.refused("cast heal on ann").code == "dead"


def test_resurrection_has_its_price():
    game = knowing("Resurrection")
    assert game.refused("cast resurrection on ann").code == "not-dead"
    game("set ann dodge 30; set ann swim 15; set ann dead true; cast resurrection on ann; done")
    game.expect("Ann.hp=1, Ann.mp=1, Ann.out=false, Ann.dead=false")
    assert game["Ann.characteristics"] == {"str": 9, "con": 9, "siz": 10, "dex": 11, "app": 9, "int": 10, "pow": 10}
    assert game["Ann.skills"] == {"long sword": 40, "shield": 40, "dodge": 22, "climb": 30, "swim": 0}


@pytest.mark.parametrize(
    ("tags", "answer", "hp"),
    [('"evil"', "damage 6 5", 19), ('"not evil"', "", 30), ("", "evil yes; damage 6 5", 19), ("", "evil no", 30)],
)
def test_fire_burns_only_the_evil_and_asks_only_once(tags, answer, hp):
    game = knowing("Fire of Mitra", bor=f"tags = [{tags}]")
    game(f"cast fire on bor; {answer}; done")
    game.expect(f"Bor.hp={hp}")
    game("force cast fire on bor")
    assert "evil yes" not in game.choices


def test_aura_strikes_the_first_evil_creature_that_the_weapon_touches():
    game = knowing("Aura of Mitra", bor='tags = ["evil"]')
    game("set mag evil false; cast aura on ann; next; touch mag; done")
    game.expect("Mag.hp=20, Ann.conditions has hallowed")
    game("attack bor; roll 50; damage 1 1; damage 3; done")
    game.expect("Bor.hp=27, Bor.mp=9, Ann.conditions lacks hallowed, pending=null")


def test_symbol_burns_whenever_evil_comes_near():
    game = knowing("Symbol of Mitra", bor='tags = ["evil"]')
    game("cast symbol on bor; damage 6; damage 3; next; next; attack mag")
    game.expect("Bor.hp=24, Bor.mp=7, Mag.conditions has warded")
    (near,) = (line for line in game.choices if line.startswith("touch"))
    game(f"{near}; damage 2; damage 1; done; roll 90")
    game.expect("Bor.hp=22, Bor.mp=6")


def test_detect_evil_reveals_the_tagged_and_whoever_else_the_gm_names():
    game = knowing("Detect Evil", bor='tags = ["evil"]\nhidden = true')
    assert "senses evil in Bor." in game("cast detect; done")
    game.expect("Bor.hidden=false")
    assert "senses no evil" in game("undo; inside")
    assert "senses evil in Ann and Bor" in game("undo; inside ann, bor")


# Southern sorcery


def test_nothing_counters_the_brazier():
    game = knowing("Brazier Within", "Cure")
    game(f"cast brazier on bor; {ROUND}; next")
    game.expect("Bor.hp=25")
    assert game.refused("cast cure on bor").code == "nothing-to-cure"
    game(*[ROUND] * 5)
    game.expect("Bor.dead=true")


def test_madness_lasts_the_casters_pow_in_rounds_and_turns_on_friends():
    game = knowing("Madness of the Ancients")
    assert "resists" in game("cast madness on ann; roll 81")
    game("undo; roll 80; next")
    assert game.table.guide().prompt("attack").choices[0].label == "Mag"
    game(*[ROUND] * 15)
    game.expect("Ann.conditions has maddened")
    game(ROUND)
    game.expect("Ann.conditions lacks maddened")


def test_the_wild_beast_acts_by_its_dex_from_the_next_round():
    game = knowing("Call of the Wild")
    game(f"set bor armor 0; cast call; {ROUND}; next; next")
    game.expect("turn=Wild Beast, Wild Beast.hp=13, Wild Beast.side=heroes")
    assert "misses" in game("attack bor; roll 51")
    game("undo; roll 50; damage 8; sunrise")
    assert (game["Bor.hp"], game["turn"], "Wild Beast" in game["combatants"]) == (22, None, False)
