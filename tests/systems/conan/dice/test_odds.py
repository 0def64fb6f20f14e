from hypothesis import given, settings
from hypothesis import strategies as st

from encounter_tui.systems.conan.damage import prospects
from encounter_tui.systems.conan.dice import chances
from tests.systems.conan import yardstick
from tests.systems.conan.arena import SWORD, arena, armed

RATINGS = st.tuples(st.integers(6, 18), st.integers(0, 5))


@settings(max_examples=25)
@given(RATINGS, RATINGS, st.integers(0, 3), st.integers(0, 4), st.integers(0, 4), st.booleans())
def test_the_chance_to_win_a_struggle_agrees_with_icepool(mine, theirs, bought, difficulty, helpers, hero_first):
    followers = {"count": helpers, "skills": {"lore": "{}/{}".format(*theirs)}} if helpers else None
    game = arena(
        hero={"skills": {"lore": "{}/{}".format(*mine)}},
        foe={
            "skills": {"lore": "{}/{}".format(*theirs)},
            "followers": followers,
            "inhuman": {"intelligence": 1} if bought == 1 else {},
        },
    )
    hero, foe = f"hero lore D{difficulty}", "foe lore D1"
    game(
        f"test {hero}; oppose {foe}" if hero_first else f"test {foe}; oppose {hero}", *["buy 1 doom for hero"] * bought
    )
    sides = yardstick.momentum(2 + bought, *mine, difficulty), yardstick.momentum(2, *theirs, 1, helpers, bought == 1)
    state = game.table.state
    assert chances.to_win(state, state.frame.efforts) == yardstick.wins(*sides[:: 1 if hero_first else -1], hero_first)


@settings(max_examples=25)
@given(st.integers(1, 8), *[st.integers(0, 3)] * 4, st.sampled_from([0, 2, 4]), st.integers(0, 7), st.booleans())
def test_the_chance_of_harm_agrees_with_icepool(dice, head, torso, vicious, piercing, cover, vigor, improvised):
    qualities = [f"Vicious {vicious}", f"Piercing {piercing}", *["Improvised"] * improvised]
    foe = {"armor": {"head": head, "torso": torso}, "now": {"vigor": vigor}}
    state = armed(*qualities, weapon={**SWORD, "damage": dice}, foe=foe, zones={"Gate": {"cover": cover}}).table.state
    armor, enough = ((head, 2), (torso, 6), (0, 12)), max(1, min(5, vigor))
    expected = yardstick.harms(
        dice, armor=armor, cover=cover, vicious=vicious, piercing=piercing, improvised=improvised, enough=enough
    )
    assert prospects.to_harm(state, state.frame.blow) == expected


def test_the_odds_say_what_a_die_or_a_defend_would_do():
    game = arena(hero={"attacks": [{**SWORD, "damage": 1}]}, foe={"now": {"vigor": 1}})
    game("turn hero; attack foe")
    # Each d20 scores half the time, and one combat die deals damage two times in three.
    defended = yardstick.wins(*[yardstick.momentum(2, 10, 2, 1)] * 2, True)
    assert (
        game("odds")
        == f"Hit 75%, Harm 50%.  +1d20: 88%, 58%.  Defended: {float(defended):.0%}, {float(defended * 2 / 3):.0%}."
    )


def test_players_get_only_their_own_chance_to_pass():
    game = arena()
    player = game.seat("ana", "Hero").table
    game("turn hero; attack foe; defend")
    assert player.guide().odds() == ("Pass 75%.  +1d20: 88%.",)
    game("cancel; interrupt foe; attack hero")
    assert player.guide().odds() == ()


def test_no_odds_are_given_while_a_skill_is_being_asked_for():
    game = arena(hero={"skills": None})
    game("turn hero; attack foe; roll 1 2")
    assert game.table.guide().odds() == ()


def test_a_player_has_odds_against_fear_without_seeing_its_attack():
    game = arena(foe={"fear": 1})
    game("fear hero")
    assert game.seat("ana", "Hero").table.guide().odds() == ("Pass 75%.  +1d20: 88%.",)
