"""The exact odds equal what the real rules do, over every fall of the dice."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from encounter_tui.systems.conan.damage import prospects
from encounter_tui.systems.conan.dice import chances
from encounter_tui.systems.conan.sheet.skills import ATTRIBUTE_OF, SKILLS
from tests.systems.conan import enumerating
from tests.systems.conan.arena import BOW, SWORD, arena, armed
from tests.systems.conan.test_ships import sea

RATINGS = st.builds("{}/{}".format, st.sampled_from([10, 6, 13, 16, 19, 21]), st.sampled_from([2, 0, 1, 5]))
HELPERS = st.fixed_dictionaries({"helpers": st.sampled_from(["score", "pass"])})
DAMAGE_OPTIONS = st.fixed_dictionaries(
    {"piercing": st.sampled_from(["rating", "effects"]), "intense": st.sampled_from(["harm", "damage"])}
)
SHIELD = {"name": "Shield", "reach": 1, "damage": 2, "qualities": ["Shield 1"]}
HOWL = {"name": "Howl", "kind": "threaten", "range": "close"}


def some(*things, most=2):
    return st.lists(st.sampled_from(things), unique=True, max_size=most)


def mostly(usual, *others):
    return st.sampled_from([usual] * len(others) + list(others))


def weapons(*kinds, most=3):
    """Spread and Fearsome are left out: they strike again, and the odds are for a hit's own damage."""
    qualities = some(
        *("Vicious 1", "Piercing 2", "Intense", "Improvised", "Unforgiving 2", "Cavalry 2"),
        *("Non-lethal", "Blinding", "Knockdown", "Area"),
        most=3,
    )
    return st.builds(
        lambda kind, damage, qualities: {**kind, "damage": damage, "qualities": qualities},
        st.sampled_from(kinds),
        st.sampled_from(range(most, 0, -1)),
        qualities,
    )


@st.composite
def people(draw):
    """Someone with one rating in every skill, and perhaps Harms, conditions and Inhuman attributes."""
    return {
        "skills": dict.fromkeys(SKILLS, draw(RATINGS)),
        "now": draw(mostly({}, {"wounds": 1}, {"trauma": 1}, {"wounds": 2, "treated_trauma": 1})),
        "conditions": draw(mostly([], ["dazed"], ["blind"], ["deaf"], ["sprinting"], ["prone"])),
        "inhuman": draw(mostly({}, dict.fromkeys(ATTRIBUTE_OF.values(), 1), {"agility": 2})),
    }


def bends(who):
    """What can be done for one side before it rolls."""
    lines = ("buy 1 doom", "buy 1 fortune", "adjust dice -1", "adjust successes +1", "adjust successes -1")
    lines += ("adjust difficulty +1", "adjust momentum +1", "adjust momentum -1")
    return some(*(f"{line} for {who}" for line in lines))


def check_the_test(game):
    state = game.table.state
    assert chances.to_win(state, state.frame.efforts) == enumerating.wins(state)


def check_the_blow(game):
    state = game.table.state
    assert prospects.to_harm(state, state.frame.blow) == enumerating.harms(state)


# The enumerators themselves, against sums done from the rules


@pytest.mark.parametrize(
    ("script", "chance"),
    [
        ("test hero lore", 1 - Fraction(1, 2) ** 2),
        # Two successes need a die at or under Focus, or two between 3 and 10.
        ("test hero lore D2", 1 - Fraction(9, 10) ** 2 + Fraction(2, 5) ** 2),
        ("test hero lore; adjust dice -2", 0),
        # The leader's one success stands, so the helper's die decides.
        ("test hero lore D2; assist ally; roll 5 15 for hero", Fraction(1, 2)),
        # The hero has no Momentum, and takes a tie: the foe must not score twice.
        ("test hero lore; oppose foe lore; roll 5 15 for hero", Fraction(9, 10) ** 2 - Fraction(2, 5) ** 2),
    ],
)
def test_enumerating_a_test_gives_the_sum_from_the_rules(script, chance):
    game = arena()
    game(script)
    assert enumerating.wins(game.table.state) == chance


@pytest.mark.parametrize(
    ("foe", "chance"),
    [
        ({}, Fraction(4, 6)),
        # Only a 2 gets past the torso's armor, which 6 faces of the d20 hit.
        ({"armor": {"torso": 1}}, Fraction(6, 20) * Fraction(1, 6) + Fraction(14, 20) * Fraction(4, 6)),
        # A 1 gets past a blank die of Cover, and a 2 past all but a 2.
        ({"attacks": [SHIELD]}, Fraction(3, 6) * Fraction(2, 6) + Fraction(1, 6) * Fraction(5, 6)),
    ],
)
def test_enumerating_a_blow_gives_the_sum_from_the_rules(foe, chance):
    game = armed(weapon={**SWORD, "damage": 1}, foe={**foe, "now": {"vigor": 1}})
    assert enumerating.harms(game.table.state) == chance


# Tests


@settings(max_examples=30)
@given(people(), people(), st.sampled_from(["melee", "insight", "lore"]), st.integers(0, 4), HELPERS, st.data())
def test_a_test(hero, ally, skill, difficulty, options, data):
    game = arena(hero=hero, ally=ally, options=options)
    game(f"test hero {skill} D{difficulty}", *data.draw(bends("hero")))
    game(*data.draw(some("assist ally", "assist other for hero", "buy 1 doom", most=3)))
    check_the_test(game)


@settings(max_examples=25)
@given(people(), people(), st.permutations(["hero", "ally", "foe", "other"]), HELPERS, st.data())
def test_a_struggle_between_any_two(one, other, order, options, data):
    first, second, helper, _ = order
    game = arena(**{first: {**one, "fortune": 1}, second: {**other, "fortune": 1}}, options=options)
    game(f"test {first} insight D{data.draw(st.integers(0, 2))}; oppose {second} melee D{data.draw(st.integers(0, 2))}")
    game(*data.draw(bends(first)), *data.draw(bends(second)))
    game(data.draw(mostly("", f"assist {helper} for {first}", f"assist {helper} for {second}")))
    check_the_test(game)


@pytest.mark.parametrize("pair", ["hero foe", "foe hero", "hero ally", "foe other"])
def test_a_struggle_of_equals_which_often_ties(pair):
    game = arena()
    game("test {} lore; oppose {} lore".format(*pair.split()))
    check_the_test(game)


@settings(max_examples=15)
@given(people(), people(), st.sampled_from(["sword", "bow", "glare", "unarmed"]), st.booleans(), st.data())
def test_an_attack_and_a_defend(hero, foe, weapon, defended, data):
    game = arena(hero=hero, foe=foe)
    game("turn hero", data.draw(mostly("", "exploit foe; roll 9s; bank 3; done; fortune action")))
    game(f"attack foe with {weapon}", data.draw(mostly("", "spend create-obstacle")))
    if defended:
        game("defend", *data.draw(bends("foe")))
    check_the_test(game)


@settings(max_examples=15)
@given(people(), RATINGS, st.integers(1, 3), st.booleans(), st.integers(1, 4), HELPERS, st.booleans())
def test_a_mob_or_a_squad(foe, rating, behind, mob, difficulty, options, opposed):
    band = (
        {"tier": "minion", "mob": behind + 1} if mob else {"followers": {"count": behind, "skills": {"lore": rating}}}
    )
    game = arena(foe={**foe, **band, "now": {}}, options=options)
    game(f"test foe lore D{difficulty}", "oppose hero lore" * opposed)
    check_the_test(game)


@settings(max_examples=8)
@given(HELPERS, st.lists(st.sampled_from([1, 5, 15]), min_size=3, max_size=3), some("hero", "ally", "foe"))
def test_a_struggle_with_some_dice_in(options, faces, rolled):
    game = arena(options=options)
    game("test hero lore D2; oppose foe lore; assist ally")
    lines = {
        "hero": "roll {} {} for hero".format(*faces),
        "ally": f"roll {faces[2]} for ally",
        "foe": "roll 2s for foe",
    }
    game(*(lines[who] for who in rolled))
    check_the_test(game)


# Blows


@st.composite
def hits(draw, weapon, target="foe", aims=(), **changes):
    """Hero has hit the target, perhaps with Exploit, a charge and spends."""
    game = arena(hero={"attacks": [weapon]}, options=draw(DAMAGE_OPTIONS), **changes)
    game("turn hero", draw(mostly("", f"exploit {target}; roll 1s; done; fortune action")))
    game(f"attack {target} with {weapon['name']}", draw(mostly("", "charge")), "roll 12s")
    game(*draw(some("spend bonus-damage 2", "spend penetration", "spend subdue", "adjust damage-dice -1", *aims)))
    return game


@settings(max_examples=25)
@given(weapons(SWORD, BOW), st.data())
def test_a_blow_against_armor(weapon, data):
    foe = {
        "armor": data.draw(st.sampled_from([0, 1, 3, {"head": 3, "torso": 1}, {"legs": 2}])),
        "now": {"vigor": data.draw(st.sampled_from([20, 0, 1, 2, 4, 5])), "wounds": data.draw(mostly(0, 1))},
        "tier": data.draw(st.sampled_from(["nemesis", "toughened"])),
    }
    check_the_blow(data.draw(hits(weapon, aims=("spend called-shot head",), foe=foe)))


@settings(max_examples=15)
@given(weapons(SWORD, BOW, most=2), st.sampled_from([0, 2]), st.booleans(), st.integers(0, 3), st.data())
def test_a_blow_against_cover_and_a_shield(weapon, cover, shield, vigor, data):
    foe = {
        "attacks": [SWORD, SHIELD] if shield or not cover else [SWORD],
        "armor": data.draw(mostly(0, 1)),
        "conditions": data.draw(mostly([], ["prone"])),
        "now": {"vigor": vigor},
    }
    aims = () if foe["conditions"] else ("spend break-guard",)
    check_the_blow(data.draw(hits(weapon, aims=aims, foe=foe, zones={"Gate": {"cover": cover}})))


@settings(max_examples=15)
@given(weapons(HOWL), st.integers(0, 2), st.integers(0, 2), st.sampled_from([2, 0, 4, 20]), st.data())
def test_a_threat_against_courage_and_confidence(weapon, courage, confidence, resolve, data):
    foe = {"armor": 3, "courage": courage, "now": {"resolve": resolve}}
    foe["conditions"] = [f"confident {confidence}"] if confidence else []
    zones = {"Gate": {"cover": 2, "morale": data.draw(mostly(0, 2))}}
    check_the_blow(data.draw(hits(weapon, foe=foe, zones=zones)))


@settings(max_examples=20)
@given(weapons(SWORD, HOWL), st.sampled_from([3, 1, 7]), st.sampled_from(["mob", "squad", "minion"]), st.data())
def test_a_blow_against_a_mob_or_a_squad(weapon, stress, kind, data):
    member = {"vigor": stress, "resolve": stress + 1}
    foe = {
        "mob": {**member, "tier": "minion", "mob": 3},
        "squad": {"vigor": 2, "tier": "toughened", "followers": {**member, "count": 2}},
        "minion": {**member, "tier": "minion"},
    }[kind]
    aims = ("spend called-shot leader",) * (kind != "minion")
    check_the_blow(data.draw(hits(weapon, aims=aims, foe={**foe, "armor": data.draw(mostly(0, 1))})))


@pytest.mark.parametrize("aim", ["", "spend called-shot leader"])
def test_a_blow_against_a_squad_whose_leader_is_tougher(aim):
    game = arena(foe={"followers": {"count": 2, "vigor": 2}})
    game("turn hero; attack foe; roll 3s", aim)
    check_the_blow(game)


@pytest.mark.parametrize("first", ["2 1 3 3", "2 2 2 2"])
def test_a_blow_against_a_mob_whose_foremost_is_hurt(first):
    game = armed(foe={"tier": "minion", "mob": 3, "vigor": 6})
    game(f"damage {first}; done; turn ally; attack foe; roll 1s")
    check_the_blow(game)


@settings(max_examples=15)
@given(weapons(SWORD, BOW), st.integers(0, 2), st.sampled_from([3, 0, 1, 8]), st.data())
def test_a_blow_against_an_object(weapon, soak, structure, data):
    door = {"name": "Door", "structure": 8, "breaks": 2, "soak": soak, "now": {"structure": structure}}
    zones = {"Gate": {"cover": data.draw(mostly(0, 2))}}
    check_the_blow(data.draw(hits(weapon, "door", objects=[door], zones=zones)))


@pytest.mark.parametrize("action", ["arrows", "flaming-arrows", "ram"])
@pytest.mark.parametrize("structure", [2, 12])
def test_a_blow_against_a_ship(action, structure):
    game = sea(theirs={"now": {"structure": structure}})
    game(f"{action} shark; roll 1s")
    check_the_blow(game)
