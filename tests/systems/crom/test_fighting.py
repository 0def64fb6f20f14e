from fractions import Fraction

import icepool
import pytest

from encounter_tui.systems.crom.dice import odds
from tests.playing import play_case
from tests.systems.crom.skirmish import FRIEND, GUARDS, HERO, VILLAIN, free, scene

COVERED = """zones = [
  { name = "Road", adjacent = ["Wall", "Hut"] }, { name = "Wall", cover = true }, { name = "Hut", enclosed = true }
]"""
HORROR = 'from = "Elder Horror"'


def test_the_case():
    assert "Snake man 2 is dead" in play_case("crom").table.markdown()


@pytest.mark.parametrize(
    ("faces", "conan", "dealer"),
    [
        ("5 4 vs 4 4", 12, 8),
        ("6 6 vs 4 4", 12, 6),
        ("1 2 vs 4 4", 11, 10),
        ("1 2 vs 6 6", 9, 10),
        ("6 2 vs 4 4", 12, 10),
    ],
)
def test_a_winning_attacker_deals_two_a_defender_one_and_each_six_one_more(faces, conan, dealer):
    game = scene(HERO, VILLAIN)
    game(f"turn conan; attack dealer 2; defend 2; roll {faces}; done")
    assert (game["Conan.dice"], game["Dealer.dice"]) == (conan, dealer)


@pytest.mark.parametrize(("ties", "conan", "dealer"), [("attacker", 12, 8), ("defender", 11, 10)])
def test_a_file_can_give_ties_to_one_side(ties, conan, dealer):
    game = scene(HERO, VILLAIN, top=f'options = {{ ties = "{ties}" }}')
    game("turn conan; attack dealer 1; defend 1; roll 3 vs 3; done")
    assert (game["Conan.dice"], game["Dealer.dice"]) == (conan, dealer)


def test_a_defender_who_says_nothing_uses_no_dice_and_typed_faces_tell_how_many_there_are():
    game = scene(HERO, VILLAIN)
    game("turn conan; attack dealer 1; roll 1; done")
    assert game["Dealer.dice"] == 8
    game("attack dealer; roll 2 2 vs 1 1 1; done")
    assert (game["Dealer.dice"], free(game, "Conan")) == (6, (3, 3, 3))


def test_a_burnt_die_comes_out_of_that_use_and_stays_gone():
    game = scene(HERO, VILLAIN)
    game("turn conan; attack dealer 0 burn 2; defend 2; roll 5 5; done")
    assert (game["Dealer.dice"], game["Conan.burnt"], free(game, "Conan")) == (6, 2, (3, 4, 3))
    game("end-round")
    assert game["Conan.dice"] == 10


def test_whoever_burns_their_last_die_strikes_and_then_falls():
    game = scene('name = "Last", side = "heroes", dice = 1', VILLAIN)
    game("turn last; attack dealer 0 burn 1; defend 0; done")
    assert (game["Dealer.dice"], game["Last.out"]) == (7, True)


def test_dice_that_are_not_there_are_refused_with_the_count():
    game = scene(HERO, VILLAIN)
    game("turn conan; attack dealer 4; defend 6; roll 1 1 1 1 vs 1 1 1 1 1 1; done")
    assert "2 combat dice free, not 3" in game.refused("attack dealer 2 burn 1").message
    game("attack dealer 1")
    assert "1 combat die free, not 2" in game.refused("defend 2").message
    game("defend 1")
    assert "1 die, not 2" in game.refused("roll 1 2 vs 3").message


def test_force_gets_past_a_want_of_dice():
    game = scene(HERO, VILLAIN)
    game("turn conan; force attack dealer 8; roll 1 1 1 1 1 1 1 1; done")
    assert (game["Dealer.dice"], game["Conan.dice"], free(game, "Conan")[1]) == (8, 12, 0)


def test_a_hit_takes_unused_dice_first():
    game = scene(HERO, VILLAIN)
    game("turn conan; attack dealer 6; roll 1 1 1 1 1 1; done; hurt conan 4")
    assert (game["Conan.dice"], game["Conan.used"], sum(free(game, "Conan"))) == (8, 6, 2)
    game("hurt conan 3")
    assert (game["Conan.dice"], game["Conan.used"], sum(free(game, "Conan"))) == (5, 5, 0)


def test_cancel_gives_back_used_and_burnt_dice():
    game = scene(HERO, VILLAIN)
    game("turn conan")
    before = game["combatants"]
    game("attack dealer 2 burn 2; defend 1 burn 1; roll 1 1 vs 1; cancel")
    assert game["combatants"] == before


@pytest.mark.parametrize(
    ("keys", "top", "hits"),
    [("", "", 4), (", hits = 1", "", 1), (", hits = 6", "", 6), ("", "options = { minion-hits = 2 }", 2)],
)
def test_a_minion_takes_as_many_hits_as_it_has_dice_unless_its_file_says_otherwise(keys, top, hits):
    game = scene(HERO, f'name = "Guard", dice = "2/2/0"{keys}', top=top)
    for _ in range(hits):
        assert not game["Guard.out"]
        game("hurt guard 1")
    assert (game["Guard.out"], game["Guard.dice"]) == (True, 0)


def test_a_blow_needs_the_same_zone_and_a_shot_a_line_of_sight():
    game = scene(HERO, f'{VILLAIN}, zone = "Hut"', top=COVERED)
    game("turn conan")
    assert game.refused("attack dealer 1").code == "out-of-reach"
    assert game.refused("shoot dealer 1").code == "no-sight"


def test_a_defender_who_beats_a_shot_deals_no_hits():
    game = scene(HERO, VILLAIN)
    game("turn conan; shoot dealer 1; defend 1; roll 1 vs 6; done")
    assert game["Conan.dice"] == 12
    game("option counter-shots on; shoot dealer 1; defend 1; roll 1 vs 6; done")
    assert game["Conan.dice"] == 10


def test_hard_cover_removes_the_shooters_two_highest_dice():
    game = scene(HERO, f'{VILLAIN}, zone = "Wall"', top=COVERED)
    assert "3 against 2" in game("turn conan; shoot dealer 3 burn 1; defend 1; roll 6 2 1 vs 2; done")
    assert game["Dealer.dice"] == 8


def test_on_a_table_with_no_zones_cover_is_a_condition():
    game = scene(HERO, VILLAIN)
    game("condition dealer in cover; turn conan; shoot dealer 2; defend 1; roll 6 6 vs 1; done")
    assert game["Dealer.dice"] == 10


def test_a_total_may_be_called_out_with_its_sixes():
    game = scene(HERO, VILLAIN)
    game("turn conan; attack dealer 3; defend 2")
    assert "Call its sixes" in game.refused("roll 17t vs 5t").message
    game("roll 17t 2s vs 5t; done")
    assert game["Dealer.dice"] == 6


def test_the_app_never_rolls_unasked_for_real_dice():
    game = scene(f'{HERO}, rolls = "table"', VILLAIN)
    game("turn dealer; attack conan 1; defend 2")
    assert (game.question.default, game.question.typed) == (None, "roll ? vs")
    assert game.refused("done").code == "table-rolls"
    game("roll ? vs 6 6; done")
    assert game["Dealer.dice"] == 7


def test_each_side_of_the_table_gives_its_own_dice():
    game = scene(HERO, FRIEND, VILLAIN)
    conan, sonja = game.seat("one", "Conan"), game.seat("two", "Sonja")
    game("turn conan")
    conan("attack dealer 2")
    assert "7" not in " ".join(conan.question.lines)
    for seat, line in ((conan, "defend 0"), (conan, "roll 6 6"), (conan, "done"), (sonja, "roll 1 1")):
        assert seat.refused(line).code == "not-yours"
    game("defend 1")
    conan("roll 6 6")
    assert conan.refused("roll 1").code == "not-yours"
    game("roll 1")
    conan("done")
    assert (game["Dealer.dice"], conan["Dealer.dice"], conan["Dealer.free"]) == (6, None, None)


def test_a_hero_is_captured_where_the_scene_says_so():
    game = scene(HERO, FRIEND, VILLAIN, top="options = { capture = true }")
    assert "Sonja is captured" in game("hurt sonja 10")
    game.expect("Sonja.out=true, Sonja.away=false, Sonja.conditions has captive")
    game("turn conan; free sonja 2; roll 3 3")
    game.expect("Sonja.out=false, Sonja.dice=1")
    assert game.refused("turn sonja").code == "unable"
    game("end-round; turn sonja")


def test_slavers_leave_with_their_captive_and_her_items():
    game = scene(
        HERO, f'{FRIEND}, items = ["Wine"], now = {{ dice = 2 }}', f'{GUARDS}, captures = "carries-off"', VILLAIN
    )
    game("turn guard1; attack sonja 1; roll 3; done")
    game.expect("Sonja.away=true, Sonja.conditions has captive, Sonja.items has Wine")
    assert list(game["combatants"]) == ["Conan", "Sonja", "Dealer"]


def test_only_the_sword_or_magic_harms_a_ghost():
    game = scene(HERO, 'from = "Ghost"', 'from = "Mako"')
    game("turn conan; attack ghost 1; roll 6; done; grant conan atlantean sword; shoot ghost 1; roll 6; done")
    assert game["Ghost.dice"] == 10
    game("attack ghost 1; roll 1; done; turn mako; cast fire 1 on ghost; roll 6; done")
    game.expect("Ghost.dice=5, Ghost.conditions lacks burning")


def test_the_horror_removes_the_two_highest_dice_of_anyone_without_the_sword():
    game = scene(HERO, HORROR)
    assert "5 against 5" in game("turn conan; attack horror 4; defend 1; roll 6 6 3 2 vs 5; done")
    assert "2 against 0" in game("turn horror; rampage 1; defend 2; roll 2 vs 6 6; done")


def test_against_the_horror_the_swords_dice_are_sixes_and_two_each_burnt_until_it_breaks():
    game = scene(f'{HERO}, items = ["Atlantean sword"]', HORROR)
    game("turn conan; attack horror 4; defend 0; roll 1; done")
    assert (game["Elder Horror.dice"], free(game, "Conan")[1]) == (15, 5)
    game("end-round")
    assert game["Elder Horror.dice"] == 17
    said = game("turn conan; attack horror; burn 3 of sword; commit 0; defend 0; done")
    assert "36 against 0" in said
    assert (game["Elder Horror.dice"], game["Conan.items"], game["Conan.dice"]) == (9, [], 12)


def test_nobody_controls_the_horror_and_it_gains_two_dice_a_victim():
    victims = set()
    for seed in range(12):
        game = scene('name = "Slave", side = "heroes", dice = 1', 'name = "Priest", dice = 1', HORROR, seed=seed)
        game("turn horror")
        assert game.refused("attack slave 1").code == "uncontrolled"
        game("rampage 1; roll 5; done")
        assert game["Elder Horror.dice"] == 22
        victims |= {name for name, who in game["combatants"].items() if who["out"]}
    assert victims == {"Slave", "Priest"}


def test_a_creature_runs_wild_once_its_summoner_is_dead():
    game = scene(HERO, VILLAIN, 'name = "Demon", dice = "0/4/0", summoner = "Dealer"')
    game("turn demon; attack conan 1; roll 1; done")
    assert game.refused("rampage").code == "not-now"
    game("hurt dealer 10")
    assert game.refused("attack conan 1").code == "uncontrolled"
    assert "Demon attacks Conan" in game("rampage 1")


def test_the_odds_are_shown_before_the_roll():
    game = scene(HERO, GUARDS)
    # One die beats one in 15 of 36 ways, and two beat two in 575 of 1296.
    assert "2: 44%" in game("turn conan; attack guard1; odds")
    assert "0: 100%, 1: 42%" in game("commit 1; odds")
    assert "Conan wins 42%. Guard 1 holds 42%." in game("defend 1; odds")


@pytest.mark.parametrize(("rolled", "sure", "drop"), [(3, 0, 0), (4, 1, 2), (5, 0, 2), (2, 3, 2), (6, 1, 4), (1, 0, 2)])
def test_the_odds_agree_with_icepool(rolled, sure, drop):
    def kept(faces):
        every = sorted((*faces, *[6] * sure))[: max(0, rolled + sure - drop)]
        return sum(every), every.count(6)

    theirs = icepool.d6.pool(rolled).expand().map(kept, star=False)
    mine = odds.outcomes(rolled, sure, drop)
    assert {key: Fraction(ways, 6**rolled) for key, ways in mine.items() if ways} == {
        key: theirs.probability(key) for key in theirs.outcomes()
    }
    beats = theirs.map(lambda total, _: total, star=True) > 3 @ icepool.d6
    assert sum(odds.wins(mine, odds.outcomes(3)).values()) == beats.probability(True)
