"""BaSIC's tactics, live and simulated."""

from math import sqrt

import pytest

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.autoplay import tactics_of
from encounter_tui.engine.dice.faces import StreamDice
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import for_gm
from encounter_tui.prep.simulation import Simulation, figures
from encounter_tui.systems.basic import SYSTEM
from tests.playing import scene_of
from tests.systems.basic.arena import HEAD, arena, block, duel, fighter

ROAD = "".join(
    f'[[zones]]\nname = "{name}"\nadjacent = [{to}]\n'
    for name, to in (("Yard", '"Hall"'), ("Hall", '"Gate"'), ("Gate", ""))
)
ANN = fighter("Ann", "heroes", dex=5)


def auto(*blocks, first=""):
    """What the quickest foe does with its turn."""
    game = arena(*blocks, start=first)
    return game, game("auto")


def answered(game):
    """What the tactics say for the foes, with no GM."""
    step = Step(SYSTEM, game.table.state, StreamDice(1))
    assert tactics_of(step).answer(step)
    return for_gm("\n".join(text for _, text in step.entries))


def caster(*spells, more=""):
    return block("Bor", dex=15, pow=18, more=f"spells = [{', '.join(spells)}]\n{more}")


def played(fights, *blocks):
    return Simulation(scene_of(HEAD + "".join(blocks)), fights, 1).run(1)


def near(hits, trials, chance):
    return abs(hits - trials * chance) <= 3.5 * sqrt(trials * chance * (1 - chance))


def test_hits_and_wins_agree_with_the_exact_odds():
    def glass(name, side, dex, chance, dodge):
        weapon = f'{{ name = "maul", damage = "5", chance = {chance}, parries = false }}'
        return block(name, side, dex=dex, more=f"hp = 1\nweapons = [{weapon}]\nskills = {{ dodge = {dodge} }}")

    # A dodge of 4% has no criticals, so there are no ripostes.
    tally = played(500, glass("Ann", "heroes", 15, 60, 4), glass("Bor", "foes", 10, 100, 0))
    ann, bor = 0.6, 0.95 * 0.96
    for name, chance in (("Ann", ann), ("Bor", bor)):
        row = figures(tally)["combatants"][name]
        assert near(row["hits"], row["attacks"], chance)
    assert near(tally.winners["heroes"], 500, ann / (1 - (1 - ann) * (1 - bor)))


def test_hits_agree_with_the_odds_past_a_parry():
    post = block("Bor", more='hp = 40\nweapons = [{ name = "rod", damage = "0", chance = 50 }]\nskills = { dodge = 0 }')
    tally = played(25, block("Ann", "heroes", dex=15, more='weapons = ["bow"]\nskills = { bow = 80, dodge = 0 }'), post)
    row = figures(tally)["combatants"]["Ann"]
    assert row["attacks"] > 300
    assert near(row["hits"], row["attacks"], 0.8 * 0.5)


@pytest.mark.parametrize(("name", "fights"), [("duel-of-champions", 40), ("temple-of-the-coil", 15)])
def test_a_bundled_fight_is_both_won_and_lost(name, fights):
    tally = Simulation(scene_of(name), fights, 1).run(1)
    assert tally.winners["heroes"] and tally.winners["foes"]
    assert tally.winners["nobody"] < 0.05 * fights


def test_the_weapon_is_the_one_that_gets_past_the_armor():
    arms = 'weapons = ["dagger", "war axe"]\nskills = { dagger = 70, war_axe = 40 }'
    _, said = auto(fighter("Ann", "heroes", dex=5, more='armor = "scale"'), block("Bor", more=arms))
    assert "Bor attacks Ann with war axe" in said


def test_the_target_is_the_one_who_can_be_felled():
    _, said = auto(ANN, fighter("Cid", "heroes", dex=4), fighter("Bor"), first="set cid hp 2")
    assert "Bor attacks Cid" in said


def test_a_blade_closes_by_one_zone_a_turn_and_a_bow_shoots():
    game, said = auto(ROAD, ANN, fighter("Bor", more='zone = "Gate"'))
    assert (game["Bor.zone"], "attacks" in said) == ("Hall", False)
    game, said = auto(ROAD, ANN, fighter("Bor", weapon="bow", more='zone = "Gate"'))
    assert (game["Bor.zone"], "attacks Ann with bow" in said) == ("Gate", True)


def test_it_stops_for_a_heros_defence_unless_orders_stand():
    game, _ = auto(ANN, fighter("Bor", skill=500))
    assert "dodge" in game.choices
    game, said = auto(ANN, fighter("Bor", skill=500), first="orders ann never")
    assert "Ann makes no defence" in said
    assert (game.question, game["turn"]) == (None, None)


def test_a_foe_defends_and_ripostes_in_a_heros_turn():
    game = duel(bor='shield = "small"')
    game("set bor shield 500; attack bor; roll 50")
    assert "Bor ripostes against Ann" in answered(game)


@pytest.mark.parametrize(
    ("spell", "deed"),
    [
        ('"Call of the Wild"', "Bor casts Call of the Wild"),
        ('{ name = "Zap", cost = 2, damage = "3d6" }', "Bor casts Zap on Ann"),
        ('{ name = "Rot", cost = 1, effect = { name = "rotting", each_round = "2" } }', "Bor casts Rot on Ann"),
        ('"Black Cloud of Nergal"', "Ann is Choking"),
    ],
)
def test_a_spell_is_cast_by_what_its_keys_promise(spell, deed):
    assert deed in auto(fighter("Ann", "heroes", dex=5, more="now = { hp = 9 }"), caster('"Detect Evil"', spell))[1]


def test_no_spell_is_cast_that_cannot_work_or_be_paid_for():
    game, _ = auto(ANN, caster('"Fire of Mitra"', '"Call of the Wild"', more="now = { mp = 4 }"))
    assert game["Bor.mp"] == 4


def test_a_foe_with_no_con_holds_up_no_cloud():
    witch = block("Ann", "heroes", dex=18, more='spells = ["Black Cloud of Nergal"]')
    game = arena(witch, '[[combatants]]\nfrom = "Servant of Set"\n')
    game("cast black cloud on servant; done; end-round")
    assert "CON × 3 at 50%" in answered(game)


def test_a_healer_raises_the_fallen():
    game, _ = auto(ANN, caster('"Heal"'), fighter("Cid"), first="hurt cid 30")
    assert game["Cid.hp"] > 0


def test_the_maddened_fight_their_friends_and_the_seduced_do_nothing():
    for spell, attacks in (("Madness of the Ancients", True), ("Seduction of Set", False)):
        witch = block("Ann", "heroes", dex=18, more=f'spells = ["{spell}"]')
        _, said = auto(
            witch, fighter("Bor", dex=12), fighter("Cid"), first=f"next; cast {spell} on bor; roll success; done"
        )
        assert ("Bor attacks Cid" in said, "attacks Ann" in said) == (attacks, False)


def test_the_held_struggle():
    witch = block("Ann", "heroes", dex=18, more='spells = ["Chains of Set"]')
    assert "Bor struggles" in auto(witch, fighter("Bor"), first="next; cast chains on bor; done")[1]


def test_one_whose_morale_has_broken_only_flees():
    _, said = auto(ANN, fighter("Bor", more="morale = 10"), first="morale bor flees")
    assert "Bor has fled" in said and "attacks" not in said


def test_the_hidden_wait_for_someone_to_come_near():
    lurker = fighter("Bor", dex=15, more='zone = "Hall"\nhidden = true')
    assert "attacks" not in auto(ROAD, ANN, lurker, fighter("Cid"))[1]
    assert "Bor appears" in auto(ROAD, ANN, lurker, fighter("Cid"), first="place ann hall")[1]


@pytest.mark.parametrize(
    "goal",
    ['when = "enters"\nwho = "heroes"\nzone = "Gate"', 'if = ["all heroes in Gate"]', 'when = "falls"\nwho = "Cid"'],
)
def test_a_side_pursues_the_scenes_goal_and_wins_by_it(goal):
    wall = block("Bor", more='hp = 900\nweapons = [{ name = "rod", damage = "1", chance = 5 }]')
    ann, cid = fighter("Ann", "heroes", dex=15, skill=95), block("Cid", more="hp = 12\nskills = { dodge = 0 }")
    tally = played(5, ROAD, ann, wall, cid, f'[[triggers]]\n{goal}\ndo = ["conclude"]\n')
    assert tally.winners["heroes"] == 5


def test_a_simulation_guesses_no_figure():
    with pytest.raises(Refusal, match="Amra has no HP, DEX or chance and damage for a weapon"):
        Simulation(scene_of(HEAD + 'heroes = ["Amra"]\n' + fighter("Bor")))
