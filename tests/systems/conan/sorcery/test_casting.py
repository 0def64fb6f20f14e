"""Casting a spell, with typed dice."""

from fractions import Fraction
from itertools import product

import pytest

from encounter_tui.systems.conan.dice import chances
from tests.systems.conan import enumerating
from tests.systems.conan.sorcery.barrow import BOLT, begun, complications, sheet, spell

CASTER = f"spells = [{BOLT}]"
DEEPER = '{ name = "Deeper", cost = 1, repeatable = true, damage_dice = 1 }'
WITHER = spell(f'damage = 3, spends = [{DEEPER}, {{ name = "Bitter", cost = 2, damage = 2 }}]', "Wither")
FEAR = spell('resist = "discipline", damage = 3, mental = true', "Fear")


@pytest.mark.parametrize("dice", ["4 5", "15 16"])
def test_the_cost_is_paid_on_declaring_and_courage_does_not_soak_it(dice):
    game = begun()
    game("cast bolt on wight")
    assert game["Ilvane.resolve"] == 10
    game(f"roll {dice}; done")
    game.expect("Ilvane.resolve=10, Ilvane.trauma=0")
    assert game.refused("cast bolt on wight").code == "no-action"


def test_the_last_resolve_may_be_spent_with_no_harm_but_no_more_than_that():
    game = begun(ilvane="now = { resolve = 1 }")
    assert game.refused("cast bolt on wight").code == "stress-short"
    game("set ilvane resolve 2; cast bolt on wight")
    game.expect("Ilvane.resolve=0, Ilvane.trauma=0")


def test_cancel_gives_back_the_cost_the_focus_and_the_actions():
    game = begun()
    before = game.table.state.acting
    game("focus-cast bolt on wight; cancel")
    assert game.table.state.acting == before


def test_difficulty():
    game = begun('{ name = "Hard", difficulty = 3, cost = 0 }')
    assert "Hard fails" in game("cast hard; roll 4 5; done")
    game("undo; undo; roll 1 2; done")
    game.expect("momentum=1, Ilvane.resolve=12")


@pytest.mark.parametrize(
    ("dice", "focused", "unfocused"),
    [("4 14", 0, 0), ("4 15", 1, 1), ("15 18", 2, 2), ("4 19", 1, 2), ("4 20", 2, 2), ("19 20", 3, 4), ("2s 1c", 1, 1)],
)
def test_a_die_that_scores_nothing_is_a_complication_and_the_range_is_wider_without_focus(dice, focused, unfocused):
    for first, expected in (("focus", focused), ("", unfocused)):
        game = begun()
        game(first, f"cast bolt on wight; roll {dice}")
        assert complications(game) == expected


def test_only_the_casters_own_blank_dice_count_and_only_in_casting():
    game = begun()
    game("focus; cast bolt on wight; assist bran; roll 4 5 + 16")
    assert complications(game) == 0
    game("cancel; test ilvane sorcery; roll 15 19")
    assert complications(game) == 0


def test_complications_follow_a_reroll_and_a_new_verdict():
    game = begun(ilvane='abilities = [{ name = "Adept", on = "cast", reroll = 1 }]')
    game("cast bolt on wight; roll 16 19")
    assert complications(game) == 3
    game("ability adept 19 to 5")
    assert complications(game) == 1
    game("adjust difficulty +1")
    assert complications(game) == 1 and not game.table.state.frame.won


def test_focus_is_a_minor_action_and_holds_for_its_turn_alone():
    game = begun()
    game("focus")
    assert game.refused("focus").code == "no-change"
    game("cast bolt on wight; roll 1 2; spend swift-action; damage 3 3 3; done; cast bolt on wight; roll 1 19")
    assert complications(game) == 1
    game("done; end; force turn ilvane; cast bolt on wight; roll 1 19")
    assert complications(game) == 2


def test_the_keys_take_focus_only_when_the_minor_action_is_there():
    game = begun()
    assert "takes Focus" in game("focus-cast bolt on wight")
    game("cancel; move hall")
    assert "takes Focus" not in game("focus-cast bolt on wight")
    assert "No Focus." in game.question.lines


@pytest.mark.parametrize(
    ("reach", "zones"),
    [("touch", ["door"]), ("close", ["door"]), ("medium", ["door", "hall"]), ("long", ["door", "hall", "tomb"])],
)
def test_range(reach, zones):
    for zone in ("door", "hall", "tomb"):
        game = begun(spell(f'range = "{reach}", damage = 1'))
        game(f"place wight {zone}")
        if zone in zones:
            game("cast hex on wight")
            assert "at D1" in game.question.lines[0]
            assert game["Ilvane.reach"] == ["Wight"] * (reach == "touch")
        else:
            assert game.refused("cast hex on wight").code == "out-of-range"


def test_whom_a_spell_may_be_cast_on():
    more = '[[objects]]\nname = "Urn"\nzone = "Door"\nstructure = 5'
    game = begun(f"{BOLT}, {FEAR}, " + spell('range = "self"'), more=more)
    assert game.refused("cast bolt").code == "missing-argument"
    assert game.refused("cast bolt on ilvane").code == "bad-target"
    assert game.refused("cast hex on bran").code == "bad-target"
    assert game.refused("cast fear on urn").code == "cannot-hurt"
    game("cast bolt on urn; roll 4 15; damage 1 1 3; done; turn bran")
    assert game["Urn.structure"] == 3
    assert game.refused("cast bolt on wight").code == "unknown-spell"


def test_damage_meets_armor_and_qualities_count():
    game = begun(spell('damage = 3, qualities = ["Vicious 2"]'))
    game("cast hex on wight; roll 4 5; damage 2 2 5; done")
    game.expect("Wight.vigor=14, Wight.wounds=1, momentum=1")  # 5, and 2 for the Effect, less 1


def test_mental_damage_meets_courage():
    game = begun(spell("damage = 3, mental = true"))
    game("cast hex on wight; roll 4 5; damage 2 2 1; done")
    game.expect("Wight.resolve=12, Wight.vigor=20")


@pytest.mark.parametrize(("dice", "works"), [("4 15", True), ("15 16", False)])
def test_do_and_text_come_only_of_a_spell_that_works(dice, works):
    game = begun(spell('do = ["condition {target} dazed", "hurt {self} 1"], text = "The lamps gutter."'))
    said = game(f"cast hex on wight; roll {dice}; done")
    assert (game["Wight.conditions"], game["Ilvane.vigor"]) == ((["dazed"], 9) if works else ([], 10))
    assert ("The lamps gutter." in said) == works


def test_resisting_is_a_free_struggle():
    game = begun(FEAR)
    game("cast fear on wight")
    assert "Wight: Discipline 10/1 at D1" in game.question.lines[1]
    assert "Wight resists Fear" in game("roll 4 15 vs 2 3; done")
    game.expect("Wight.resolve=15, doom=7")  # its 1 Momentum, and nothing paid
    assert [who.reactions for who in game.table.state.present()] == [0, 0, 0, 0]
    game("undo; undo; roll 1 2 vs 2 3; damage 2 2 2; done")
    game.expect("Wight.resolve=11, momentum=2")


def test_abilities_for_resisting_and_against_spells_apply():
    charm = '{ name = "Charm", on = "hit", with = "spell", soak = 2 }'
    game = begun(f"{FEAR}, {BOLT}", wight=f'abilities = ["Protective Superstitions 2", {charm}]')
    assert "Wight resists" in game("cast fear on wight; roll 4 5 vs 5 15; done")
    game("undo; undo; undo; cast bolt on wight; roll 4 15; damage 2 2 2; done")
    assert game["Wight.vigor"] == 17
    game("turn bran; attack wight; roll 4 15; damage 2 2 2; done")
    assert game["Wight.vigor"] == 12


def test_an_ability_for_casting_bears_on_the_test_and_the_blow():
    game = begun(ilvane='abilities = [{ name = "Fell", on = "cast", difficulty = -1, damage_dice = 1 }]')
    game("cast bolt on wight; roll 15 16; damage 1 1 1 1; done")
    assert game["Wight.vigor"] == 17


def test_spends_are_paid_from_the_test_and_then_the_pool():
    game = begun(WITHER, top="momentum = 3")
    game("cast wither on wight")
    assert game.refused("spend deeper").code == "not-passed"
    game("roll 1 4; spend deeper 2; damage 1 1 1 1 1")
    assert game.refused("spend deeper").code == "too-late"
    game("spend bitter")
    assert game.refused("spend bitter").code == "too-many"
    game("done")
    game.expect("Wight.vigor=14, momentum=1")


def test_a_spends_commands_run_although_nobody_has_an_ability():
    game = begun(spell('spends = [{ name = "Trip", do = ["condition {target} prone"] }]'))
    game("cast hex on wight; roll 4 5; spend trip; done")
    game.expect("Wight.conditions has prone, momentum=0")


def test_a_foe_pays_for_spends_with_doom():
    game = begun(wight=f"spells = [{WITHER}]")
    game("force turn wight; cast wither on bran; roll 4 15; spend deeper; damage 1 1 1 1; done")
    game.expect("Bran.vigor=8, doom=5, Wight.resolve=14")


@pytest.mark.parametrize("name", ["hex blight", "blight", '"Hex: Blight"', "bli"])
def test_an_alternative_has_its_own_difficulty_and_effects_and_the_spells_cost(name):
    other = '{ name = "Blight", difficulty = 2, do = ["condition {target} poisoned"] }'
    game = begun(spell(f'range = "close", damage = 3, alternatives = [{other}]'))
    assert game.refused(f"cast {name} on rat").code == "out-of-range"
    game(f"cast {name} on wight; roll 4 5; done")
    game.expect("Wight.conditions has poisoned, Wight.vigor=20, momentum=0, Ilvane.resolve=11")


def test_countering_is_a_reaction_and_a_struggle_of_sorcery():
    game = begun(wight=CASTER)
    game("cast bolt on rat")
    assert ("d", "counter Wight") in [(choice.key, choice.line) for choice in game.question.choices]
    assert game.refused("counter bran").code == "unknown-spell"
    game("counter")
    assert game.refused("counter wight").code == "already-opposed"
    game.expect("doom=5, Wight.resolve=15")
    game("roll 4 15 vs 1 19")
    assert game.table.state.frame.efforts[1].complications == 0
    assert "Wight counters Bolt" in game("done")
    game.expect("Rat.vigor=6, Ilvane.resolve=10")


def test_a_counter_that_loses_leaves_the_spell_on_its_own_target():
    game = begun(wight=CASTER)
    game("cast bolt on rat; counter; roll 1 4 vs 5 6; damage 1 1 3; done")
    game.expect("Rat.vigor=4, Wight.vigor=20, momentum=1")


def test_a_counter_takes_the_place_of_resisting_until_the_target_has_bought_dice():
    game = begun(wight=f"spells = [{FEAR}]")
    game("force turn wight; cast fear on bran; buy 1 doom for bran")
    assert game.refused("counter ilvane").code == "already-opposed"
    game("undo")
    game.seat("Ann", "Ilvane")("counter")
    assert "Ilvane: Sorcery 14/3 at D1" in game.question.lines[1] and game["doom"] == 7


def test_a_players_roll_waits_while_a_foe_could_counter():
    game = begun(wight=CASTER)
    game.seat("Ann", "Ilvane")("cast bolt on wight; roll 4 5")
    game.table.refresh()
    assert game.question.default.label == "No reaction"
    game("counter; roll 1 2")
    assert game.table.state.frame.winner == 1


def test_for_consequences_the_spends_add_to_the_difficulty_and_each_success_short_is_a_complication():
    game = begun(WITHER, top="momentum = 2")
    game("focus; cast wither on wight; consequences; spend deeper 2; spend bitter")
    assert "at D5" in game.question.lines[0]
    game("roll 9 16")
    assert complications(game) == 5  # the 16, and 4 short
    assert game.refused("spend deeper").code == "too-late"
    game("damage 1 1 1 1 1; done")
    game.expect("Wight.vigor=14, momentum=2")


def test_for_consequences_a_surplus_is_momentum_and_nobody_opposes():
    game = begun(FEAR, wight=CASTER)
    game("cast fear on wight; consequences")
    assert game.refused("counter").code == "already-opposed"
    game("roll 1 4; damage 2 2 2; done")
    game.expect("Wight.resolve=11, momentum=2")


def test_consequences_need_the_gms_leave_and_come_before_the_roll():
    game = begun()
    game("cast bolt on wight")
    assert game.seat("Ann", "Ilvane").refused("consequences").code == "not-yours"
    game("roll 15 16")
    assert game.refused("consequences").code == "too-late"
    game = begun(top="options = { consequences = true }")
    assert "for consequences" in game.seat("Ann", "Ilvane")("cast bolt on wight; consequences")


def test_a_retaliate_comes_first_and_may_stop_the_spell():
    game = begun(ilvane="now = { wounds = 3 }")
    game("place wight ilvane; cast bolt on rat; retaliate wight; roll 1 2; damage 2 2 2; done")
    game.expect("Ilvane.out=true, Ilvane.resolve=10, Rat.vigor=6, pending=null")


def test_a_spell_lapses_if_its_target_gets_out_of_range():
    game = begun(spell('range = "close", damage = 3'))
    game("force turn wight; ready flee; force turn ilvane; cast hex on wight")
    assert "never finishes it: it is now out of range" in game("readied wight move hall")
    game.expect("Ilvane.resolve=11, Wight.vigor=20, pending=null")


def test_a_readied_spell_interrupts_and_has_no_focus():
    game = begun()
    game("ready it stirs; force turn wight; attack bran")
    assert 'cast "Bolt" on Wight' in [each.label for each in game.table.guide().prompt("readied ilvane").choices]
    game("readied ilvane cast bolt on wight; roll 4 19")
    assert complications(game) == 2
    game("damage 1 1 1; done")
    game.expect("Wight.vigor=18, turn=Wight")
    assert "attacks Bran" in game.question.title


def test_the_odds_are_shown():
    game = begun()
    game("focus-cast bolt on wight")
    # 1 - (6/20)², and 1 - (14/20)².
    assert "Hit 91%" in game.table.guide().odds()[0] and "Complication 51%" in game.table.guide().odds()[0]


@pytest.mark.parametrize(
    "script",
    [
        "cast wither on wight",
        "set ilvane sorcery 19/2; cast wither on wight",
        "set ilvane sorcery 19/2; focus; cast wither on wight",
        "cast wither on wight; consequences; spend bitter",
    ],
)
def test_the_odds_equal_what_every_fall_of_the_dice_gives(script):
    game = begun(WITHER)
    game(script)
    state, falls = game.table.state, list(product(range(1, 21), repeat=2))
    frames = [enumerating._played(state, f"roll {one} {two}").frame for one, two in falls]
    assert chances.to_win(state, state.frame.efforts) == Fraction(sum(frame.won for frame in frames), 400)
    complicated = sum(frame.efforts[0].complications > 0 for frame in frames)
    assert chances.to_complicate(state, state.frame.efforts[0]) == Fraction(complicated, 400)


@pytest.mark.parametrize("script", ["cast fear on wight", "cast bolt on rat; counter"])
def test_the_odds_of_a_struggle_equal_the_rules(script):
    game = begun(f"{FEAR}, {BOLT}", wight=CASTER)
    game(script)
    state = game.table.state
    assert state.frame.chance(state, state.frame.efforts) == enumerating.wins(state)


def test_a_foes_spells_are_secret_from_players():
    secret = spell('lasts = "scene", text = "It draws the hounds.", grants = [{ armor = -1 }]', "Mark")
    game = begun(wight=f"spells = [{secret}, {FEAR}]")
    game("force turn wight")
    player = game.seat("Ann", "Ilvane")
    assert "Spells" in sheet(game, "Wight") and "Spells" not in sheet(player, "Wight")
    assert player.table.guide().offers() == () and player.table.guide().complete("cast ") == []
    assert "Fear" not in player.refused("cast fea on bran").message
    game("cast mark on bran; roll 4 5; done")
    player.table.refresh()
    seen = player.table.markdown(players=True) + str(sheet(player, "Bran"))
    assert "casts Mark on Bran" in seen and "hounds" not in seen and "15 → 14" not in seen
    assert "hounds" in sheet(game, "Bran")["Under spells"]["Mark"]


def test_a_hidden_casters_name_and_spell_are_not_told():
    game = begun(wight=f"{CASTER}\nhidden = true")
    game("force turn wight; cast bolt on bran; roll 4 15; damage 1 1 1; done")
    seen = game.table.markdown(players=True)
    assert "Someone unseen casts a spell on Bran" in seen and "Wight" not in seen and "Bolt" not in seen


def test_learn_and_forget():
    game = begun()
    game("learn bran grave chill; turn bran")
    assert game.refused("learn bran grave chill").code == "no-change"
    assert "4 cd" in sheet(game, "Bran")["Spells"]["Grave Chill"]
    game("forget bran grave chill")
    assert game.refused("cast grave chill on wight").code == "unknown-spell"
