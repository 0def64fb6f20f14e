import pytest

from tests.systems.crom.skirmish import HERO, VILLAIN, WIZARD, free, scene

PRIEST = 'from = "Snake priest"'


@pytest.mark.parametrize(
    ("faces", "left", "alight"), [("5 4 vs 3", 8, False), ("6 1 vs 3", 7, True), ("6 1 vs 6 6", 10, False)]
)
def test_a_fire_bolt_deals_two_and_any_six_sets_the_target_on_fire(faces, left, alight):
    game = scene(WIZARD, VILLAIN)
    game(f"turn mako; cast fire bolt 2 on dealer; roll {faces}; done")
    assert (game["Dealer.dice"], "burning" in game["Dealer.conditions"], game["Mako.lost"]) == (left, alight, 0)


def test_a_fire_bolt_is_resisted_with_any_dice_and_a_poison_bolt_with_combat_dice():
    game = scene(HERO, 'from = "Priestess"', PRIEST)
    game("turn snake; cast poison 1 on conan")
    assert game.refused("defend 7").code == "dice-short"
    game("cancel; turn priestess; cast fire 1 on conan; defend 12")
    assert free(game, "Conan") == (0, 0, 0)


@pytest.mark.parametrize(("faces", "left", "poisoned"), [("5 5", 11, False), ("6 6", 9, True)])
def test_a_poison_bolt_deals_one_and_any_six_poisons(faces, left, poisoned):
    game = scene(HERO, PRIEST)
    game(f"turn priest; cast poison 2 on conan; roll {faces}; done")
    assert (game["Conan.dice"], "poisoned" in game["Conan.conditions"]) == (left, poisoned)


def test_dice_spent_on_magic_return_one_a_round():
    game = scene(HERO, PRIEST)
    game("turn priest; cast poison 3 on conan; roll 1 1 1; done")
    game.expect("Snake priest.dice=5, Snake priest.magic=3")
    for special in (2, 3, 4, 4):
        game("end-round")
        assert free(game, "Snake priest") == (2, 2, special)


def test_a_caster_must_keep_one_die():
    game = scene(WIZARD, VILLAIN)
    game("allocate mako 0 0 11; turn mako")
    assert (
        game.refused("cast fire 11 on dealer").code == game.refused("cast fire 10 on dealer burn 1").code == "last-die"
    )
    game("cast fire on dealer")
    assert game.question.default.line == "commit 10"


def test_a_file_can_have_spells_take_other_dice():
    game = scene(HERO, PRIEST, top='options = { spell-dice = "any" }')
    game("turn priest; cast poison 7 on conan")
    assert game["Snake priest.magic"] == 7


def test_a_shield_gives_a_defence_die_per_six_points_and_these_are_lost_first():
    game = scene(HERO, WIZARD, VILLAIN)
    game("turn mako")
    assert game.refused("cast shield 1 on mako").code == "bad-target"
    game("cast shield 4 on conan; roll 5 5 4 3; turn dealer; attack conan 2")
    assert game.refused("defend 9").code == "dice-short"
    game("defend 1; roll 6 1 vs 1; done")
    game.expect("Conan.shield=0, Conan.dice=11")
    assert free(game, "Conan")[1] == 6


def test_heal_gives_a_die_back_per_two_spent():
    game = scene(HERO, WIZARD)
    game("hurt conan 5; turn mako")
    assert game.refused("cast heal 1 on conan").code == "dice-short"
    game("cast heal 6 on conan")
    game.expect("Conan.dice=10, Mako.magic=6, pending=null")


def test_curing_poison_is_a_difficult_action_beside_the_victim():
    zones = 'zones = [{ name = "A", adjacent = ["B"] }, { name = "B" }]'
    game = scene(f'{HERO}, zone = "B", conditions = ["poisoned"]', WIZARD, top=zones)
    game("turn mako")
    assert game.refused("cast cure 3 on conan").code == "out-of-reach"
    game("place mako b; cast cure 3 on conan; roll 4 4 3")
    game.expect("Conan.conditions has poisoned")
    game("cast cure 3 on conan; roll 4 4 4")
    game.expect("Conan.conditions lacks poisoned, Mako.magic=6")


def test_the_gaze_marks_a_die_used_per_six_points_and_is_not_magic():
    game = scene(HERO, 'from = "Fish man"')
    game("turn fish; cast gaze 4 on conan")
    assert game.refused("defend 4").code == "dice-short"
    game("defend 1; roll 6 5 4 2 vs 3; done")
    game.expect("Conan.dice=12, Conan.used=3, Fish man.magic=0, Fish man.used=4")
    game("end-round")
    game.expect("Conan.used=0, Fish man.used=0")


def test_a_file_can_have_a_power_of_its_own():
    frost = 'powers = [{ name = "Frost", effect = "bolt", hits = 3, condition = "asleep" }]'
    game = scene(HERO, 'name = "Witch", dice = "0/0/5", powers = ["Frost"]', top=frost)
    game("turn witch; cast frost 1 on conan; roll 6; done")
    game.expect("Conan.dice=8, Conan.conditions has asleep")


RITE = """[summoning]
creature = "Elder Horror"
summoners = { "Thoth Amon" = 2, "High priest" = 3, "Snake priest" = 4 }
martyrs = ["Snake priest"]
victim = "Zenobia"
sacrificer = "Thoth Amon"
"""


@pytest.fixture
def ritual():
    queen = 'name = "Zenobia", side = "heroes", dice = 2, conditions = ["captive"]'
    return scene(HERO, queen, 'from = "Thoth Amon"', 'from = "High priest"', PRIEST, rest=RITE)


def test_each_summoner_pays_their_own_price_for_a_point_as_magic(ritual):
    ritual("turn thoth; summon 3; turn high; summon 2; turn snake; summon 1")
    ritual.expect("summoning=6, Thoth Amon.magic=6, High priest.magic=6, Snake priest.magic=4")
    assert "0 special dice free, not 4" in ritual.refused("summon 1").message
    ritual("martyr")
    ritual.expect("summoning=7, Snake priest.out=true")


def test_the_clock_and_the_fear_are_in_everyones_view(ritual):
    ritual("end-round; summoning +4")
    meters = ritual.seat("one", "Conan").table.board().meters
    assert [(meter.label, meter.value, meter.maximum) for meter in meters] == [("Summoning", 4, 20), ("Fear", 2, None)]


def test_the_sacrifice_is_worth_three_and_her_fear(ritual):
    ritual("end-round; end-round; turn high")
    assert ritual.refused("sacrifice").code == "not-now"
    ritual("turn thoth; sacrifice 1; roll 5; sacrifice 2; roll 3 3")
    ritual.expect("summoning=6, Zenobia.out=true, Zenobia.dice=0, Zenobia.conditions lacks captive")


def test_a_freed_victim_cannot_be_sacrificed(ritual):
    ritual("turn conan; free zenobia 1; roll 6; turn thoth")
    assert ritual.refused("sacrifice").code == "not-now"


def test_at_twenty_the_horror_arrives_and_its_summoners_flee(ritual):
    ritual("summoning 18; turn thoth; summon 2")
    assert list(ritual["combatants"]) == ["Conan", "Zenobia", "Elder Horror"]
    ritual("next")
    ritual.expect("summoning=20, Elder Horror.dice=20, turn=Conan")


def test_heal_asks_for_dice_to_spend():
    game = scene(HERO, WIZARD)
    game("hurt conan 2; turn mako; cast heal on conan")
    assert game.table.guide().question().lines[-1].startswith("How many dice does Mako spend?")
